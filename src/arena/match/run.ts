import { formatSize } from '../../game/notation.js';
import type { OpeningSource } from '../openings/sources.js';
import { inParallel, type JobRunner } from '../queue/runner.js';
import type { GameOrder, GameOutcome } from './job.js';
import type { Lineup } from './lineup.js';
import { type Fixture, fixturesOf, type MatchPlan, type PlayedGame } from './plan.js';
import { type MatchReport, reportOn } from './report.js';

export interface MatchRun {
  readonly runner: JobRunner<GameOrder, GameOutcome>;
  readonly openings: OpeningSource;
  readonly concurrency: number;
  /** The games of an earlier run, which are not played again. */
  readonly played?: readonly PlayedGame[];
  readonly lineup?: Lineup;
  readonly signal?: AbortSignal;
  readonly onGame?: (game: PlayedGame, report: MatchReport) => void;
}

/** Plays until the schedule ends, the SPRT decides or `signal` says stop. Unfinished games are dropped. */
export async function runMatch(plan: MatchPlan, run: MatchRun): Promise<MatchReport> {
  const games = new Map(run.played?.map((game) => [game.number, game]));
  const openings = new Map<number, string | Promise<string>>(
    run.played?.map((game) => [game.round, game.opening]),
  );
  const decided = new AbortController();
  let report = reportOn(plan, [...games.values()]);
  if (report.sprt?.accepted) return report;

  const play = async (fixture: Fixture, signal: AbortSignal): Promise<void> => {
    if (games.has(fixture.number)) return;
    const pending = openings.get(fixture.round) ?? run.openings.forRound(fixture.round, signal);
    openings.set(fixture.round, pending);
    const opening = await pending;
    signal.throwIfAborted();
    const outcome = await run.runner.run(orderFor(plan, fixture, opening), signal);
    if (decided.signal.aborted) return;

    const game = { ...fixture, opening, ...outcome };
    run.lineup?.admit(game);
    games.set(game.number, game);
    report = reportOn(plan, [...games.values()]);
    run.onGame?.(game, report);
    if (report.sprt?.accepted) decided.abort();
  };
  const stop = AbortSignal.any(run.signal ? [run.signal, decided.signal] : [decided.signal]);
  await inParallel(fixturesOf(plan), run.concurrency, play, stop);
  return report;
}

function orderFor(plan: MatchPlan, { number, seats }: Fixture, opening: string): GameOrder {
  const { rule, size, drawAfter, engines } = plan;
  return {
    number,
    rule: rule.name,
    size: formatSize(size),
    opening,
    drawAfter,
    seats: [engines[seats[0]], engines[seats[1]]],
  };
}
