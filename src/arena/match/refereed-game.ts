import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { formatMoves, parseMoves, parseSize } from '../../game/notation.js';
import { ADDED_STONES } from '../../game/opening-rules.js';
import type { Player } from '../../game/players.js';
import { otherPlayer } from '../../game/players.js';
import { type Action, Round, type SwapChoice, type Task } from '../../game/round.js';
import { parseRule } from '../../game/rules.js';
import { opponent } from '../../game/sides.js';
import { openingInfoOf } from '../../record/saved-round.js';
import type { EngineAnswer } from '../players/driver.js';
import type { EnginePlayer } from '../players/engine-player.js';
import { Fault } from '../players/fault.js';
import type { Tap } from '../players/process.js';
import type { GameOrder, GameOutcome, TurnNote } from './job.js';

/** One game between two engines, under our referee. */
export class RefereedGame {
  private round: Round;
  /** Whose answer is awaited or being checked, and so whose any fault is. */
  private asked: Player = 0;
  private readonly turns: TurnNote[] = [];

  constructor(
    private readonly order: GameOrder,
    private readonly players: readonly [EnginePlayer, EnginePlayer],
  ) {
    const size = parseSize(order.size);
    const game = Game.replay({ rule: parseRule(order.rule), size, moves: parseMoves(order.opening, size) });
    this.round = Round.start(game, 0);
  }

  async play(signal: AbortSignal, tapFor: (seat: Player) => Tap | undefined): Promise<GameOutcome> {
    try {
      for (this.asked of [0, 1] as const) await this.player.newGame(this.game, signal, tapFor(this.asked));
      const { drawAfter = Infinity } = this.order;
      for (let { task } = this.round; task.kind !== 'over'; { task } = this.round) {
        if (this.game.moveCount >= drawAfter) break;
        const before = this.game;
        await this.perform(task);
        if (this.game.moveCount > before.moveCount)
          this.turns.push({ move: this.game.moveCount, ...this.player.lastAnswer });
      }
      const { winner, reason } = this.game.result ?? { winner: null, reason: 'length' };
      return this.outcome({ winner: winner && this.round.playerOf(winner), reason });
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Fault)) throw error;
      this.player.kill();
      const fault = { kind: error.kind, detail: error.message };
      return this.outcome({ winner: otherPlayer(this.asked), reason: 'fault', fault });
    }
  }

  private get game(): Game {
    return this.round.game;
  }

  private get player(): EnginePlayer {
    return this.players[this.asked];
  }

  private async perform(task: Exclude<Task, { kind: 'over' }>): Promise<void> {
    this.asked = task.player;
    if (task.kind === 'move') this.place(await this.player.turn(this.game), this.game.stonesLeft);
    else if (this.game.rule.opening.squares) this.takeStep(await this.player.renjuStep(this.round));
    else if (task.kind === 'place') this.place(await this.player.opening(this.game), task.stones);
    else if (task.kind === 'choose') this.choose(await this.player.opening(this.game), task.choices);
  }

  /** An engine may answer with part of a step, and is then asked for the rest. */
  private takeStep(actions: readonly Action[]): void {
    if (actions.length === 0)
      throw new Fault('illegal', 'its answer to a step of the opening holds no action');
    for (const action of actions) {
      if (this.round.toAct !== this.asked || this.round.task.kind === 'move')
        throw new Fault('illegal', 'it went on after its step of the opening');
      this.act(action);
    }
  }

  private act(action: Action): void {
    try {
      this.round = this.round.act(action);
    } catch (error) {
      throw error instanceof InputError ? new Fault('illegal', error.message) : error;
    }
  }

  /** One stone takes the side to move, a swap takes the other, and two stones pass the choice on. */
  private choose(answer: EngineAnswer, choices: readonly SwapChoice[]): void {
    const { toMove } = this.game;
    if (answer === 'swap') {
      this.round = this.round.choose(opponent(toMove));
      return;
    }
    const adds = answer.length === ADDED_STONES && choices.includes('add');
    this.round = this.round.choose(adds ? 'add' : toMove);
    this.place(answer, adds ? ADDED_STONES : 1);
  }

  /** Only a stone that ends the game excuses the rest of them. */
  private place(answer: EngineAnswer, count: number): void {
    if (answer === 'swap') throw new Fault('illegal', 'it swapped when it had to place a stone');
    const miscount = (): Fault => new Fault('illegal', `it placed ${answer.length} stones, not ${count}`);
    if (answer.length > count) throw miscount();
    for (const point of answer) if (!this.game.result) this.act(point);
    if (answer.length < count && !this.game.result) throw miscount();
  }

  private outcome(ending: Pick<GameOutcome, 'winner' | 'reason' | 'fault'>): GameOutcome {
    const { game, round, players } = this;
    return {
      moves: formatMoves(game.moves, game.size),
      firstSeat: round.holderOf('first'),
      dialogue: openingInfoOf(round),
      ...ending,
      usage: [players[0].usage, players[1].usage],
      turns: this.turns,
      fingerprints: [players[0].fingerprint, players[1].fingerprint],
    };
  }
}
