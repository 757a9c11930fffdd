import { batch, type Signal, signal } from '@preact/signals';
import { allowedMs, type Clocks, endTurn, spend, startClocks, type TimeControl } from '../../game/clocks.js';
import { InputError } from '../../game/errors.js';
import type { Coords } from '../../game/notation.js';
import type { Player } from '../../game/players.js';
import { freshSeed } from '../../game/random.js';
import { Round, type SwapChoice } from '../../game/round.js';
import { afterRound, playerPoints, type Standing } from '../../game/scoring.js';
import type { Move } from '../../game/types.js';
import { MAX_LEVEL } from '../../play/levels.js';
import { LiveGame } from '../../play/live-game.js';
import type { Step } from './step.js';
import type { Study } from './study.js';

export const YOU: Player = 0;
export const OPPONENT: Player = 1;

export interface MatchSettings {
  /** The engine's level, or null against another person. */
  readonly level: number | null;
  readonly control: TimeControl;
}

/** All of a match but its study, as plain data. */
export interface SavedMatch {
  readonly settings: MatchSettings;
  readonly standing: Standing;
  readonly moves: readonly Move[];
  readonly choices: readonly SwapChoice[];
  readonly clocks: Clocks;
}

/** A round being played from a step of a study, whose main line it becomes. */
export class Match {
  readonly round: Signal<Round>;
  readonly clocks: Signal<Clocks>;
  readonly outOfTime = signal<Player | null>(null);

  constructor(
    private readonly study: Study,
    readonly start: Step,
    readonly settings: MatchSettings,
    /** Before this round. */
    readonly standing: Standing,
  ) {
    this.round = signal(Round.start(start.game, standing.opener));
    this.clocks = signal(startClocks(settings.control));
  }

  static restore(study: Study, start: Step, saved: SavedMatch): Match {
    const match = new Match(study, start, saved.settings, saved.standing);
    match.round.value = match.round.value.replay(saved.moves, saved);
    match.clocks.value = saved.clocks;
    match.charge(0);
    return match;
  }

  save(): SavedMatch {
    const { settings, standing, moves } = this;
    return { settings, standing, moves, choices: this.round.value.choices, clocks: this.clocks.peek() };
  }

  /** The step of the study that the round has reached. */
  get head(): Step {
    return this.moves.reduce((step, move) => step.play(move), this.start);
  }

  /** Null once the round is over. */
  get toAct(): Player | null {
    return this.outOfTime.value === null ? this.round.value.toAct : null;
  }

  get isEnginesTurn(): boolean {
    return this.settings.level !== null && this.toAct === OPPONENT;
  }

  get isTimed(): boolean {
    const { turnMs, gameMs } = this.settings.control;
    return turnMs !== undefined || gameMs !== undefined;
  }

  get standingAfter(): Standing {
    return afterRound(this.standing, playerPoints(this.round.value, this.outOfTime.value));
  }

  /** Each has a new seed, so that the engine may answer otherwise after an undo. */
  get situation(): LiveGame {
    const { round, settings, standing, clocks } = this;
    const level = settings.level ?? MAX_LEVEL;
    return LiveGame.resume({
      seats: ['person', 'engine'],
      round: round.value,
      level,
      seed: freshSeed(),
      standing,
      clocks: clocks.value,
    });
  }

  get canUndo(): boolean {
    return this.outOfTime.value === null && this.undone !== null;
  }

  nameOf(player: Player): string {
    if (this.settings.level === null) return `Player ${player + 1}`;
    return player === YOU ? 'You' : 'Tessera';
  }

  play(move: Move, coords?: Coords): void {
    this.advance(this.round.value.play(move, coords));
  }

  choose(choice: SwapChoice): void {
    this.advance(this.round.value.choose(choice));
  }

  /** A turn lasts until the other player must act, however many stones and choices it holds. */
  advance(next: Round): void {
    const player = this.toAct;
    if (player === null) throw new InputError('the game has ended');
    this.become(next, next.toAct === player ? this.clocks.value : endTurn(this.clocks.value, player));
  }

  /** The moves taken back stay in the study as a variation. The time that they took stays spent. */
  undo(): void {
    const { undone } = this;
    if (undone && this.canUndo) this.become(undone, { ...this.clocks.value, turnUsedMs: 0 });
  }

  /** Charges the player who must act. */
  charge(ms: number): void {
    const player = this.toAct;
    if (player === null) return;
    this.clocks.value = spend(this.clocks.value, player, ms);
    if (allowedMs(this.clocks.value, player) < 0) this.outOfTime.value = player;
  }

  /** Brings the board back to the game. */
  resume(): void {
    this.study.promote(this.head);
  }

  private get moves(): Move[] {
    return this.round.value.game.moves.slice(this.start.game.moveCount);
  }

  private get undone(): Round | null {
    return this.round.value.undo(this.settings.level === null ? [YOU, OPPONENT] : [YOU]);
  }

  private become(round: Round, clocks: Clocks): void {
    batch(() => {
      this.round.value = round;
      this.clocks.value = clocks;
      this.resume();
    });
  }
}
