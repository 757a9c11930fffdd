import type { Player } from '../../game/players.js';
import { otherPlayer } from '../../game/players.js';
import { FAULT_KINDS, type FaultKind } from '../players/fault.js';
import { type Pair, pentanomial, type Rating, rate, type SprtState, sprt, sum } from '../statistics.js';
import { gameCount, type MatchPlan, type PlayedGame, pairingsOf } from './plan.js';

/** Counted games, from one engine's side. */
export interface Tally extends Rating {
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  readonly pentanomial: readonly number[];
}

export interface Faults {
  readonly faults: number;
  readonly faultsByKind: Readonly<Record<FaultKind, number>>;
}

export interface EngineReport extends Tally, Faults {
  readonly name: string;
  /** The time that it really used, as means over the games counted. */
  readonly msPerGame: number;
  readonly msPerTurn: number;
  readonly longestTurnMs: number;
  /** 0 where the system does not tell. */
  readonly peakMemoryMb: number;
}

/** The score is the first engine's. `games` and the faults are the whole match's. */
export interface MatchReport extends Tally, Faults {
  /** Games left out, because an excused engine lost them by time or a crash. */
  readonly excused: number;
  /** Games that repeat an earlier one move for move, with the same engines on the same sides. */
  readonly duplicates: number;
  readonly sprt: SprtState | null;
  readonly engines: readonly EngineReport[];
  readonly pairings: readonly (Tally & { readonly engine: string; readonly opponent: string })[];
}

export function reportOn(plan: MatchPlan, played: readonly PlayedGame[]): MatchReport {
  const counted = played.filter((game) => !isExcused(plan, game));
  const leader = tally(counted, 0);
  const pairings = pairingsOf(plan).map(([one, other]) => ({
    engine: plan.engines[one].name,
    opponent: plan.engines[other].name,
    ...tally(gamesOf(counted, other), one),
  }));
  return {
    ...leader,
    games: counted.length,
    ...faultsIn(played),
    excused: played.length - counted.length,
    duplicates: played.length - new Set(played.map(identityOf)).size,
    sprt: plan.sprt ? sprt(leader.pentanomial, plan.sprt) : null,
    engines: plan.engines.map(({ name }, engine) => ({
      name,
      ...tally(counted, engine),
      ...faultsIn(played.filter((game) => loserOf(game) === engine)),
      ...usageIn(counted, engine),
    })),
    pairings,
  };
}

export function isFinished(plan: MatchPlan, { games, excused, sprt }: MatchReport): boolean {
  return games + excused >= gameCount(plan) || Boolean(sprt?.accepted);
}

/** The loser's place in the plan, or undefined after a draw. */
export function loserOf({ winner, seats }: PlayedGame): number | undefined {
  return winner === null ? undefined : seats[otherPlayer(winner)];
}

function isExcused({ engines, excused }: MatchPlan, game: PlayedGame): boolean {
  const loser = loserOf(game);
  const isAccident = game.fault?.kind === 'time' || game.fault?.kind === 'crash';
  return isAccident && loser !== undefined && excused.includes(engines[loser].name);
}

function gamesOf(games: readonly PlayedGame[], engine: number): PlayedGame[] {
  return games.filter(({ seats }) => seats.includes(engine));
}

function seatOf({ seats }: PlayedGame, engine: number): Player {
  return seats[0] === engine ? 0 : 1;
}

function tally(games: readonly PlayedGame[], engine: number): Tally {
  const byPair = new Map<number, Pair>();
  for (const game of gamesOf(games, engine)) {
    const pair = (game.number - 1) >> 1;
    const score = game.winner === null ? 0.5 : Number(game.winner === seatOf(game, engine));
    byPair.set(pair, [...(byPair.get(pair) ?? []), score]);
  }
  const pairs = [...byPair.values()];
  const scores = pairs.flat();
  const count = (score: number): number => scores.filter((each) => each === score).length;
  return {
    games: scores.length,
    wins: count(1),
    losses: count(0),
    draws: count(0.5),
    ...rate(pairs),
    pentanomial: pentanomial(pairs),
  };
}

function faultsIn(games: readonly PlayedGame[]): Faults {
  const kinds = games.flatMap(({ fault }) => fault?.kind ?? []);
  const counts = FAULT_KINDS.map((kind) => [kind, kinds.filter((each) => each === kind).length]);
  return { faults: kinds.length, faultsByKind: Object.fromEntries(counts) };
}

function usageIn(
  games: readonly PlayedGame[],
  engine: number,
): Pick<EngineReport, 'msPerGame' | 'msPerTurn' | 'longestTurnMs' | 'peakMemoryMb'> {
  const usages = gamesOf(games, engine).map((game) => game.usage[seatOf(game, engine)]);
  const timeMs = sum(usages.map((usage) => usage.timeMs));
  return {
    msPerGame: Math.round(timeMs / (usages.length || 1)),
    msPerTurn: Math.round(timeMs / (sum(usages.map((usage) => usage.turns)) || 1)),
    longestTurnMs: Math.round(usages.reduce((most, usage) => Math.max(most, usage.longestTurnMs), 0)),
    peakMemoryMb: usages.reduce((most, usage) => Math.max(most, usage.peakMemoryMb), 0),
  };
}

function identityOf({ seats, firstSeat, moves }: PlayedGame): string {
  return `${seats[firstSeat]} ${seats[otherPlayer(firstSeat)]} ${moves}`;
}
