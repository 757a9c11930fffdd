import { GAME_JOB } from '../../arena/match/job.js';
import { Lineup } from '../../arena/match/lineup.js';
import { LocalGames } from '../../arena/match/local-games.js';
import { gameCount, type MatchPlan, type PlayedGame } from '../../arena/match/plan.js';
import { isFinished, reportOn } from '../../arena/match/report.js';
import { runMatch } from '../../arena/match/run.js';
import { formatForGames, recordsOfGames } from '../../arena/match/saved-games.js';
import { MatchState, readMatch } from '../../arena/match/state.js';
import { QUEUED_JOBS } from '../../arena/queue/client.js';
import { inParallel } from '../../arena/queue/runner.js';
import { droppedBy, writeCollection } from '../../formats/write.js';
import { writeFileAtomically } from '../../hosts/files.js';
import { note, print, printJson, ruleLine } from '../common/output.js';
import { progressBar } from '../common/progress.js';
import type { MatchFlags } from './match-flags.js';
import { checkedPlan, entrantsFor, openingsFor, planFor } from './match-plan.js';
import { reportLines, standing } from './match-text.js';
import { localGames, queueRunner, untilStopped } from './session.js';

export async function playMatch(flags: MatchFlags): Promise<void> {
  const entrants = entrantsFor(flags);
  const { start, ruleAssumed, openings } = await openingsFor(flags);
  const plan = planFor(flags, entrants, start);
  checkSaving(plan, flags);
  const programs = entrants.map(({ program }) => program);
  const state = flags.state
    ? await MatchState.open(flags.state, plan, programs, openings.identity)
    : undefined;
  const games = [...(state?.played ?? [])];
  const lineup = flags.allowChanges
    ? undefined
    : await Lineup.of(plan, games, flags.queue ? undefined : programs);
  const runner = flags.queue
    ? await queueRunner(flags.queue, GAME_JOB)
    : localGames(new Map(entrants.map(({ settings, program }) => [settings.name, program])), flags.log);

  const bar = progressBar('Games', gameCount(plan), games.length);
  const advice = `Interrupted. ${state ? 'The same command resumes it.' : 'With --state it could resume.'}`;
  let hasFailed = true;
  try {
    await untilStopped(async (signal) => {
      if (runner instanceof LocalGames && games.length < gameCount(plan))
        await inParallel(plan.engines, 1, (engine) => runner.tryOut(engine, start, signal), signal);
      await runMatch(plan, {
        runner,
        openings,
        concurrency: flags.concurrency ?? (flags.queue ? QUEUED_JOBS : 1),
        played: state?.played,
        lineup,
        signal,
        onGame: (game, soFar) => {
          games.push(game);
          state?.add(game);
          bar.update(games.length, standing(soFar));
        },
      });
    });
    hasFailed = false;
  } finally {
    bar.stop();
    state?.close();
    // Whatever has gone wrong, or will in saving, the games that were played get their report.
    if (!hasFailed || games.length > 0) printReport(plan, games, flags, ruleAssumed, advice);
    await Promise.all([runner.close(), openings.close?.(), save(plan, games, flags)]);
  }
}

/** The match of a state file as it stands. Flags can change how it is counted. */
export async function showMatch(path: string, flags: MatchFlags): Promise<void> {
  const { plan: stored, played } = await readMatch(path);
  checkSaving(stored, flags);
  const { sprt = stored.sprt, excuse: excused = stored.excused } = flags;
  const plan = checkedPlan({ ...stored, sprt, excused });
  printReport(plan, played, flags, false, `${played.length} of ${gameCount(plan)} games are played.`);
  await save(plan, played, flags);
}

function printReport(
  plan: MatchPlan,
  games: readonly PlayedGame[],
  { json }: MatchFlags,
  ruleAssumed: boolean,
  ifUnfinished: string,
): void {
  const report = reportOn(plan, games);
  const finished = isFinished(plan, report);
  if (json) printJson({ ...report, finished });
  else
    print(
      ruleLine(plan.rule, plan.size, ruleAssumed),
      ...reportLines(plan, report, games),
      ...(finished ? [] : ['', ifUnfinished]),
    );
}

/** Better to learn now than after the last game that the format cannot hold them. */
function checkSaving(plan: MatchPlan, { save }: MatchFlags): void {
  if (save) formatForGames(save, plan);
}

async function save(plan: MatchPlan, games: readonly PlayedGame[], flags: MatchFlags): Promise<void> {
  if (!flags.save || games.length === 0) return;
  const format = formatForGames(flags.save, plan);
  const records = recordsOfGames(plan, games);
  await writeFileAtomically(flags.save, writeCollection(records, format));
  const dropped = new Set(records.flatMap((record) => droppedBy(record, format)));
  if (dropped.size > 0) note(`${format} leaves out ${[...dropped].join(', ')}`);
}
