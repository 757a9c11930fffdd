import { InputError } from './errors.js';
import type { Game } from './game.js';
import type { Coords } from './notation.js';
import { otherPlayer, type Player } from './players.js';
import type { Move, Opening, Side } from './types.js';

/** The side to take, or Swap2's third way: add two stones and let the opener choose. */
export type SwapChoice = Side | 'add';

/** What a round waits for. */
export type Task =
  /** Stones of both colours, before anyone has a colour. `stones` counts those still to place. */
  | { readonly kind: 'place'; readonly player: Player; readonly stones: number }
  | { readonly kind: 'choose'; readonly player: Player; readonly choices: readonly SwapChoice[] }
  | { readonly kind: 'move'; readonly player: Player }
  | { readonly kind: 'over' };

/** How many stones the opener places before the other player chooses. */
export const PROPOSED_STONES: Readonly<Record<Opening['swap'], number>> = { none: 0, swap2: 3, d: 4 };
export const ADDED_STONES = 2;

/** A game between two players, with the opening dialogue that gives them their colours. It never changes. */
export class Round {
  private constructor(
    readonly game: Game,
    readonly opener: Player,
    /** The choices made so far, in order. */
    readonly choices: readonly SwapChoice[],
    /** Who has the first side's colour, once that is settled. */
    private readonly firstPlayer: Player | null,
    /** The round before its last stone or choice. */
    readonly previous: Round | null,
  ) {}

  /** From a position past the opening stones there is no dialogue, and the opener has the first side. */
  static start(game: Game, opener: Player): Round {
    const { swap } = game.rule.opening;
    const hasDialogue = swap !== 'none' && !game.setup && game.moveCount <= PROPOSED_STONES[swap];
    return new Round(game, opener, [], hasDialogue ? null : opener, null);
  }

  get task(): Task {
    const { game, opener } = this;
    if (game.result) return { kind: 'over' };
    const mover = this.playerOf(game.toMove);
    if (mover !== null) return { kind: 'move', player: mover };

    const { swap } = game.rule.opening;
    const hasAdded = this.choices.includes('add');
    const placer = hasAdded ? otherPlayer(opener) : opener;
    const stones = PROPOSED_STONES[swap] + (hasAdded ? ADDED_STONES : 0) - game.moveCount;
    if (stones > 0) return { kind: 'place', player: placer, stones };
    const mayAdd = swap === 'swap2' && !hasAdded;
    return {
      kind: 'choose',
      player: otherPlayer(placer),
      choices: mayAdd ? ['first', 'second', 'add'] : ['first', 'second'],
    };
  }

  /** Who must act, or null when the game has ended. */
  get toAct(): Player | null {
    const { task } = this;
    return task.kind === 'over' ? null : task.player;
  }

  /** Null until the colours are settled. */
  playerOf(side: Side): Player | null {
    if (this.firstPlayer === null) return null;
    return side === 'first' ? this.firstPlayer : otherPlayer(this.firstPlayer);
  }

  /** Null until the colours are settled. */
  sideOf(player: Player): Side | null {
    if (this.firstPlayer === null) return null;
    return player === this.firstPlayer ? 'first' : 'second';
  }

  play(move: Move | string, coords?: Coords): Round {
    const { kind } = this.task;
    if (kind === 'choose') throw new InputError('a colour must be chosen before the next stone');
    const game = this.game.play(move, coords);
    if (kind === 'place' && game.lastMove === 'pass')
      throw new InputError('an opening stone cannot be a pass');
    return new Round(game, this.opener, this.choices, this.firstPlayer, this);
  }

  choose(choice: SwapChoice): Round {
    const { task } = this;
    if (task.kind !== 'choose') throw new InputError('there is no colour to choose now');
    if (!task.choices.includes(choice)) throw new InputError('no stones may be added now: choose a colour');
    const firstPlayer = choice === 'add' ? null : choice === 'first' ? task.player : otherPlayer(task.player);
    return new Round(this.game, this.opener, [...this.choices, choice], firstPlayer, this);
  }

  /** Replays what a saved round holds: its moves, with each choice made when it falls due. */
  replay(moves: readonly Move[], choices: readonly SwapChoice[]): Round {
    const unmade = [...choices];
    const withChoice = (round: Round): Round => {
      const choice = round.task.kind === 'choose' ? unmade.shift() : undefined;
      return choice ? round.choose(choice) : round;
    };
    const round = moves.reduce((before: Round, move) => withChoice(before.play(move)), withChoice(this));
    if (unmade.length > 0) throw new InputError('there are more choices than the opening rule asks for');
    return round;
  }

  /** The round as it was when one of these players last had to act, or null if none has acted. */
  undo(players: readonly Player[]): Round | null {
    let round = this.previous;
    while (round && !players.some((player) => player === round?.toAct)) round = round.previous;
    return round;
  }
}
