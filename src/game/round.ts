import { InputError } from './errors.js';
import type { Game } from './game.js';
import { samePoint } from './geometry.js';
import { type Coords, formatMove, formatMoves, moveFrom } from './notation.js';
import { clashingOffer, distinctPoints } from './offers.js';
import { brokenRestriction, withinSquare } from './opening.js';
import { stepsAfter, stonesOfSteps } from './opening-rules.js';
import { otherPlayer, type Player } from './players.js';
import { opponent, SIDES } from './sides.js';
import type { Move, OpeningStep, Point, Side, SwapChoice } from './types.js';

export type { SwapChoice };

/** One thing that a player does: a stone to play, offer or keep, a choice at a swap, or a count to declare. */
export type Action = Move | SwapChoice | number;

/** What a round waits for. `stones` counts those still to come. */
export type Task =
  /** Stones of the opening, which may be of both colours. */
  | { readonly kind: 'place'; readonly player: Player; readonly stones: number }
  | { readonly kind: 'choose'; readonly player: Player; readonly choices: readonly SwapChoice[] }
  /** How many fifth stones Black will offer, from 1 to `most`. */
  | { readonly kind: 'declare'; readonly player: Player; readonly most: number }
  | { readonly kind: 'offer'; readonly player: Player; readonly stones: number }
  | { readonly kind: 'keep'; readonly player: Player; readonly offers: readonly Point[] }
  | { readonly kind: 'move'; readonly player: Player }
  | { readonly kind: 'over' };

/** What a round's moves do not tell of its opening. */
export interface Decisions {
  /** In order. */
  readonly choices: readonly SwapChoice[];
  readonly declared?: number;
  /** With the one that was kept. */
  readonly offers?: readonly Point[];
}

interface RoundState extends Decisions {
  readonly game: Game;
  /** Who holds the first side's colour, for now. */
  readonly firstPlayer: Player;
  readonly steps: readonly OpeningStep[];
  readonly offers: readonly Point[];
}

export const SWAP_CHOICES: readonly SwapChoice[] = ['first', 'second', 'add', 'offer'];

export function isChoice(action: unknown): action is SwapChoice {
  return SWAP_CHOICES.includes(action as SwapChoice);
}

/** A game between two players, which follows the steps of its opening rule. It never changes. */
export class Round {
  readonly task: Task;

  private constructor(
    readonly opener: Player,
    private readonly state: RoundState,
    /** The round before its last action. */
    readonly previous: Round | null = null,
    readonly lastAction: Action | null = null,
  ) {
    this.task = this.taskDue();
  }

  /** The opener holds the first side. The steps that lie behind a given position are passed over. */
  static start(game: Game, opener: Player): Round {
    const steps = game.setup ? [] : stepsAfter(game.rule.opening.steps, game.moveCount);
    return new Round(opener, { game, firstPlayer: opener, steps, choices: [], offers: [] });
  }

  get game(): Game {
    return this.state.game;
  }

  /** The opening's steps that are still to come, from the one that is due. */
  get steps(): readonly OpeningStep[] {
    return this.state.steps;
  }

  get choices(): readonly SwapChoice[] {
    return this.state.choices;
  }

  get declared(): number | undefined {
    return this.state.declared;
  }

  /** The fifth stones offered so far. They stay listed after one is kept. */
  get offers(): readonly Point[] {
    return this.state.offers;
  }

  /** This round before each of its actions, and last as it is. */
  get history(): Round[] {
    const rounds: Round[] = [];
    for (let round: Round | null = this; round; round = round.previous) rounds.push(round);
    return rounds.reverse();
  }

  get actions(): Action[] {
    return this.history.flatMap(({ lastAction }) => lastAction ?? []);
  }

  /** How many of the game's first stones the opening's steps place. */
  get openingStones(): number {
    const last = this.history.findLast(({ steps }) => steps.length > 0);
    if (last) return last.game.moveCount + stonesOfSteps(last.steps);
    return this.game.setup ? 0 : stonesOfSteps(this.game.rule.opening.steps);
  }

  /** Who must act, or null when the game has ended. */
  get toAct(): Player | null {
    const { task } = this;
    return task.kind === 'over' ? null : task.player;
  }

  /** No swap is left. */
  get isSettled(): boolean {
    return !this.steps.some((step) => step.kind === 'swap');
  }

  /** Who holds this side now, though a swap may yet change that. */
  holderOf(side: Side): Player {
    return side === 'first' ? this.state.firstPlayer : otherPlayer(this.state.firstPlayer);
  }

  /** The side that a player holds now, though a swap may yet change that. */
  heldBy(player: Player): Side {
    return player === this.state.firstPlayer ? 'first' : 'second';
  }

  /** Null until the colours are settled. */
  playerOf(side: Side): Player | null {
    return this.isSettled ? this.holderOf(side) : null;
  }

  /** Null until the colours are settled. */
  sideOf(player: Player): Side | null {
    return this.isSettled ? this.heldBy(player) : null;
  }

  /** What the opening rule asks of the next stone, in words. */
  restrictions(): string[] {
    const [step] = this.steps;
    const square = step?.kind === 'place' && step.square;
    return square
      ? [withinSquare(square, this.game.moveCount, this.game.size).text]
      : this.game.restrictions();
  }

  /** The rule that playing, offering or keeping this would break, or null. */
  whyIllegal(move: Move, coords: Coords | undefined = this.game.coords): string | null {
    const { game, task, offers } = this;
    const [step] = this.steps;
    if (task.kind === 'choose') return 'a colour must be chosen before the next stone';
    if (task.kind === 'declare') return 'the count of fifth stones must be declared before the next stone';
    const fault = game.whyIllegal(move);
    if (fault || !step) return fault;
    if (move === 'pass') return 'an opening stone cannot be a pass';
    if (step.kind === 'place' && step.square)
      return brokenRestriction([withinSquare(step.square, game.moveCount, game.size)], move);
    const isOffered = offers.some((offer) => samePoint(offer, move));
    if (step.kind === 'keep' && !isOffered)
      return `one of the offers must be kept: ${formatMoves(offers, game.size, coords)}`;
    const clash = step.kind === 'offer' && clashingOffer(game, move, offers);
    if (!clash) return null;
    return isOffered
      ? 'it has been offered already'
      : `no two offers may be symmetrical, and it mirrors ${formatMove(clash, game.size, coords)}`;
  }

  /** Throws an `InputError` that names the rule which the action breaks. */
  act(action: Action | string, coords?: Coords): Round {
    if (typeof action === 'number') return this.declare(action);
    return isChoice(action) ? this.choose(action) : this.play(action, coords);
  }

  actAll(actions: readonly (Action | string)[], coords?: Coords): Round {
    return actions.reduce((round: Round, action) => round.act(action, coords), this);
  }

  /** Plays a stone, or offers or keeps it if that is due. */
  play(given: Move | string, coords: Coords | undefined = this.game.coords): Round {
    const { game, task, steps } = this;
    const move = moveFrom(given, game.size, coords);
    const fault = this.whyIllegal(move, coords);
    if (fault && (task.kind === 'choose' || task.kind === 'declare'))
      throw new InputError(fault, 'illegal-move');
    const played = game.play(move, coords);
    if (fault)
      throw new InputError(
        `move ${played.moveCount}, ${formatMove(move, game.size, coords)}: ${fault}`,
        'illegal-move',
      );

    if (task.kind === 'offer') {
      const offers = [...this.offers, move as Point];
      return this.after(move, { offers, steps: task.stones > 1 ? steps : steps.slice(1) });
    }
    return this.after(move, {
      game: played,
      steps: task.kind === 'keep' ? steps.slice(1) : stepsAfter(steps, 1),
    });
  }

  choose(choice: SwapChoice): Round {
    const [step, ...rest] = this.steps;
    if (step?.kind !== 'swap') throw new InputError('there is no colour to choose now', 'illegal-move');
    const choices = [...this.choices, choice];
    if (choice === 'first' || choice === 'second') {
      const firstPlayer = this.holderOf(choice === 'first' ? step.by : opponent(step.by));
      return this.after(choice, { choices, firstPlayer, steps: rest });
    }
    if (choice === step.instead?.choice) return this.after(choice, { choices, steps: step.instead.steps });
    throw new InputError(
      `no stones may be ${choice === 'add' ? 'added' : 'offered'} now: choose a colour`,
      'illegal-move',
    );
  }

  declare(count: number): Round {
    const { task } = this;
    if (task.kind !== 'declare') throw new InputError('there is no count to declare now', 'illegal-move');
    if (!Number.isInteger(count) || count < 1 || count > task.most)
      throw new InputError(
        `${count}: the count of fifth stones must be from 1 to ${task.most}`,
        'illegal-move',
      );
    return this.after(count, { declared: count, steps: this.steps.slice(1) });
  }

  /** Replays what a saved round holds: its moves, with each decision made when it falls due. */
  replay(moves: readonly Move[], { choices, declared, offers = [] }: Decisions): Round {
    const unplayed: Record<string, Action[]> = {
      moves: [...moves],
      choices: [...choices],
      counts: declared === undefined ? [] : [declared],
      offers: [...offers],
    };
    const sources: Partial<Record<Task['kind'], string>> = {
      choose: 'choices',
      declare: 'counts',
      offer: 'offers',
    };
    const next = ({ task }: Round): Action | undefined => unplayed[sources[task.kind] ?? 'moves'].shift();
    let round: Round = this;
    for (let action = next(round); action !== undefined; action = next(round)) round = round.act(action);
    const surplus = Object.keys(unplayed).find((name) => unplayed[name].length > 0);
    if (surplus) throw new InputError(`there are more ${surplus} than the opening rule allows so far`);
    return round;
  }

  /** The round as it was when one of these players last had to act, or null if none has acted. */
  undo(players: readonly Player[]): Round | null {
    let round = this.previous;
    while (round && !players.some((player) => player === round?.toAct)) round = round.previous;
    return round;
  }

  private after(action: Action, changes: Partial<RoundState>): Round {
    return new Round(this.opener, { ...this.state, ...changes }, this, action);
  }

  private taskDue(): Task {
    const { game, offers, steps, declared = 1 } = this.state;
    const [step] = steps;
    if (game.result) return { kind: 'over' };
    const player = this.holderOf(step?.by ?? game.toMove);
    switch (step?.kind) {
      case undefined:
        return { kind: 'move', player };
      case 'place':
        return { kind: 'place', player, stones: step.stones };
      case 'swap':
        return { kind: 'choose', player, choices: step.instead ? [...SIDES, step.instead.choice] : SIDES };
      case 'declare':
        return { kind: 'declare', player, most: step.most };
      case 'offer': {
        // A small board can run out of distinct points.
        const stones = Math.min(
          (step.stones ?? declared) - offers.length,
          distinctPoints(game, offers).length,
        );
        return { kind: 'offer', player, stones };
      }
      case 'keep':
        return { kind: 'keep', player, offers };
    }
  }
}
