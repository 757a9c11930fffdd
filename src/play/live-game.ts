import {
  allowedMs,
  type Clocks,
  endTurn,
  spend,
  startClocks,
  type TimeControl,
  type TimeUsed,
} from '../game/clocks.js';
import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { type Coords, formatSize } from '../game/notation.js';
import {
  type ByPlayer,
  byPlayer,
  type Forfeit,
  nameOf,
  otherPlayer,
  type Player,
  type Seat,
} from '../game/players.js';
import { freshSeed } from '../game/random.js';
import { type Action, Round, type Task } from '../game/round.js';
import {
  afterRound,
  matchWinner,
  playerPoints,
  type Standing,
  startMatch,
  totalsBySide,
} from '../game/scoring.js';
import type { BySide, Move, Point } from '../game/types.js';
import { type PlayedRound, roundsToJson } from '../record/saved-round.js';
import { DEFAULT_LEVEL, levelOf } from './levels.js';

export interface LiveGameSettings {
  /** By default player 0 is a person, and player 1 the engine. */
  readonly seats?: ByPlayer<Seat>;
  readonly level?: number;
  readonly seed?: number;
  /** A limit of 0 is no limit. */
  readonly control?: TimeControl;
  /** By default a new match, which player 0 opens. */
  readonly standing?: Standing;
}

export interface LiveGameState extends PlayedRound {
  readonly level: number;
  /** For the engine's random choices in this round. */
  readonly seed: number;
  readonly clocks: Clocks;
  /** The clocks as each action was taken. Undo needs it. */
  readonly clockLog?: readonly TimeUsed[];
  /** Of this match for points, in order. */
  readonly earlierRounds?: readonly PlayedRound[];
}

/**
 * A game, or a match for points, between people or levels of the engine. It never changes, and reads no
 * time itself: each method gives the next one, and the caller says how much time has passed.
 */
export class LiveGame implements LiveGameState {
  readonly seats: ByPlayer<Seat>;
  readonly level: number;
  readonly seed: number;
  readonly standing: Standing;
  readonly round: Round;
  readonly clocks: Clocks;
  readonly clockLog: readonly TimeUsed[];
  readonly forfeit: Forfeit | undefined;
  readonly earlierRounds: readonly PlayedRound[];

  private constructor(state: LiveGameState) {
    const { round, clocks } = state;
    this.seats = state.seats;
    this.level = state.level;
    this.seed = state.seed;
    this.standing = state.standing;
    this.round = round;
    this.earlierRounds = state.earlierRounds ?? [];
    this.clocks = clocks;
    this.clockLog = state.clockLog ?? round.actions.map(() => ({ usedMs: clocks.usedMs, turnUsedMs: 0 }));
    const { toAct } = round;
    const isFlagged = toAct !== null && allowedMs(clocks, toAct) <= 0;
    this.forfeit = state.forfeit ?? (isFlagged ? { loser: toAct, by: 'time' } : undefined);
  }

  static start(game: Game, settings: LiveGameSettings = {}): LiveGame {
    const { seats = ['person', 'engine'], level = DEFAULT_LEVEL, seed = freshSeed() } = settings;
    const { standing = startMatch(0), control: { turnMs, gameMs, incrementMs } = {} } = settings;
    const { rule, size } = game;
    levelOf(level);
    if (Math.max(size.width, size.height) < rule.rowLength)
      throw new InputError(
        `size ${formatSize(size)}: ${rule.name} needs room for ${rule.rowLength} in a row`,
      );
    if (matchWinner(standing.totals) !== null)
      throw new InputError(`the totals ${standing.totals}: that match has ended`);
    if (incrementMs && !gameMs) throw new InputError('an increment needs a game clock to be added to');
    const clocks = startClocks({ turnMs: turnMs || undefined, gameMs: gameMs || undefined, incrementMs });
    return new LiveGame({ seats, level, seed, standing, clocks, round: Round.start(game, standing.opener) });
  }

  static resume(state: LiveGameState): LiveGame {
    return new LiveGame(state);
  }

  get game(): Game {
    return this.round.game;
  }

  /** The position that the round began from. */
  get start(): Game {
    return this.round.history[0].game;
  }

  /** Those played since the `start`. */
  get moves(): Move[] {
    return this.game.moves.slice(this.start.moveCount);
  }

  /** Those of the match so far, this one last. */
  get rounds(): PlayedRound[] {
    const { round, seats, standing, forfeit } = this;
    return [...this.earlierRounds, { round, seats, standing, forfeit }];
  }

  get task(): Task {
    return this.forfeit ? { kind: 'over' } : this.round.task;
  }

  /** Null once the round has ended. */
  get toAct(): Player | null {
    return this.forfeit ? null : this.round.toAct;
  }

  get isEnginesTurn(): boolean {
    return this.toAct !== null && this.seats[this.toAct] === 'engine';
  }

  get people(): Player[] {
    return ([0, 1] as const).filter((player) => this.seats[player] === 'person');
  }

  get isTimed(): boolean {
    const { turnMs, gameMs } = this.clocks.control;
    return turnMs !== undefined || gameMs !== undefined;
  }

  /** Of the round. Null for a draw, and while it goes on. */
  get winner(): Player | null {
    if (this.forfeit) return otherPlayer(this.forfeit.loser);
    const side = this.game.result?.winner;
    return side ? this.round.holderOf(side) : null;
  }

  /** What each player scores if the round ends as it stands. */
  get points(): ByPlayer<number> {
    return this.game.rule.points ? playerPoints(this.round, this.forfeit?.loser) : [0, 0];
  }

  get standingAfter(): Standing {
    return afterRound(this.standing, this.points);
  }

  /** The totals before this round, as the engine takes them. */
  get totalsBySide(): BySide<number> {
    return totalsBySide(this.standing, this.round);
  }

  /** Of a match for points, once its last round has ended. */
  get matchWinner(): Player | null {
    return this.toAct === null ? matchWinner(this.standingAfter.totals) : null;
  }

  get needsAnotherRound(): boolean {
    return this.game.rule.points && this.matchWinner === null;
  }

  get canUndo(): boolean {
    return this.forfeit ? this.forfeit.by === 'resignation' : this.round.undo(this.people) !== null;
  }

  get canResign(): boolean {
    return this.toAct !== null && !this.game.rule.points;
  }

  /** How long a player may still think in this turn, or in their next. Infinity without a clock. */
  timeLeftMs(player: Player): number {
    const { clocks, round } = this;
    return Math.max(0, allowedMs(round.toAct === player ? clocks : { ...clocks, turnUsedMs: 0 }, player));
  }

  nameOf(player: Player): string {
    return nameOf(player, this.seats);
  }

  /** Throws once the round has ended. */
  playerToAct(): Player {
    if (this.toAct === null) throw new InputError('the game has ended', 'game-over');
    return this.toAct;
  }

  /** A turn lasts until the other player must act, however many actions it holds. */
  act(action: Action | string, coords?: Coords): LiveGame {
    const player = this.playerToAct();
    const round = this.round.act(action, coords);
    const clocks = round.toAct === player ? this.clocks : endTurn(this.clocks, player);
    const { usedMs, turnUsedMs } = this.clocks;
    return this.with({ round, clocks, clockLog: [...this.clockLog, { usedMs, turnUsedMs }] });
  }

  actAll(actions: readonly (Action | string)[], coords?: Coords): LiveGame {
    return actions.reduce((live: LiveGame, action) => live.act(action, coords), this);
  }

  /** As `act`, but a point that is on offer is withdrawn while more offers are due. */
  touch(point: Point, coords?: Coords): LiveGame {
    const { offers, history } = this.round;
    const others = offers.filter((offer) => !samePoint(offer, point));
    if (this.task.kind !== 'offer' || others.length === offers.length) return this.act(point, coords);
    const round = history[history.length - 1 - offers.length].actAll(others);
    return this.with({ round, clockLog: this.clockLog.slice(0, -1) });
  }

  /** Runs the clock of the player to act, who loses the round when it reaches 0. */
  spend(ms: number): LiveGame {
    if (!(Number.isFinite(ms) && ms >= 0)) throw new InputError('the time spent is a number of 0 or more');
    return this.toAct === null ? this : this.with({ clocks: spend(this.clocks, this.toAct, ms) });
  }

  /**
   * Takes back a resignation, or else a person's last action and all that followed. Nobody gains time: each
   * clock shows what it does now or what it did then, whichever is less.
   */
  undo(): LiveGame {
    if (this.forfeit?.by === 'time') throw new InputError('a loss on time cannot be taken back');
    if (this.forfeit) return this.with({ forfeit: undefined });
    const round = this.round.undo(this.people);
    if (!round) throw new InputError('there is nothing to take back');
    const kept = round.actions.length;
    const [now, then] = [this.clocks, this.clockLog[kept]];
    const usedMs = byPlayer((player) => Math.max(now.usedMs[player], then.usedMs[player]));
    const turnUsedMs = Math.max(round.toAct === this.toAct ? now.turnUsedMs : 0, then.turnUsedMs);
    const clocks = { ...now, usedMs, turnUsedMs };
    return this.with({ round, clocks, clockLog: this.clockLog.slice(0, kept) });
  }

  /** By default the one person resigns, even in the engine's turn, or else the player to act. */
  resign(player?: Player): LiveGame {
    const toAct = this.playerToAct();
    if (!this.canResign)
      throw new InputError('nobody resigns here, because a lost round still has points in it');
    const loser = player ?? (this.people.length === 1 ? this.people[0] : toAct);
    if (loser !== 0 && loser !== 1) throw new InputError('the players are 0 and 1');
    return this.with({ forfeit: { loser, by: 'resignation' } });
  }

  /** The next round of a match for points or, when none is needed, a `newGame`. */
  nextRound(): LiveGame {
    if (this.toAct !== null) throw new InputError('the round has not ended');
    return this.needsAnotherRound ? this.onEmptyBoard(this.standingAfter, this.rounds) : this.newGame();
  }

  /** A new game or match, which the other player opens. */
  newGame(): LiveGame {
    return this.onEmptyBoard(startMatch(otherPlayer(this.round.opener)));
  }

  /** The saved game, which `restoreGame` opens. */
  toJSON(): object {
    const { level, seed, clocks, clockLog, isTimed } = this;
    return {
      ...roundsToJson(this.rounds),
      ...{ level, seed, clocks },
      clockLog: isTimed ? clockLog.map(({ usedMs }) => usedMs) : undefined,
      turnLog: isTimed ? clockLog.map(({ turnUsedMs }) => turnUsedMs) : undefined,
    };
  }

  private onEmptyBoard(standing: Standing, earlierRounds?: readonly PlayedRound[]): LiveGame {
    const { rule, size, coords } = this.game;
    const round = Round.start(Game.start(rule, size, undefined, coords), standing.opener);
    const clocks = startClocks(this.clocks.control);
    return new LiveGame({
      seats: this.seats,
      level: this.level,
      seed: this.seed + 1,
      standing,
      round,
      clocks,
      earlierRounds,
    });
  }

  private with(changes: Partial<LiveGameState>): LiveGame {
    return new LiveGame({ ...this, ...changes });
  }
}
