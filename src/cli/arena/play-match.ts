import { access, constants } from 'node:fs/promises';
import { dirname } from 'node:path';
import { GAME_JOB } from '../../arena/match/job.js';
import { gameCount, type MatchPlan } from '../../arena/match/plan.js';
import { runMatch } from '../../arena/match/run.js';
import { gamesAsSgf } from '../../arena/match/saved-games.js';
import { MatchState } from '../../arena/match/state.js';
import type { Entrant } from '../../arena/players/settings.js';
import { QUEUED_JOBS } from '../../arena/queue/client.js';
import { formatSize } from '../../game/notation.js';
import { explainFileError, writeFileAtomically } from '../../hosts/files.js';
import { print, printJson, ruleLine } from '../common/output.js';
import { UsageError } from '../common/program.js';
import { progressBar } from '../common/progress.js';
import { entrantsOf } from './engine-spec.js';
import type { MatchFlags } from './match-flags.js';
import { type MatchOpenings, openingsFor } from './match-openings.js';
import { reportLines, standing } from './match-text.js';
import { localGames, queueRunner, untilStopped } from './session.js';

const DEFAULT_GAMES = 10;
const DEFAULT_SPRT_GAMES = 20_000;

export async function playMatch(flags: MatchFlags): Promise<void> {
  const entrants = entrantsFor(flags);
  const openings = await openingsFor(flags);
  const plan = planFor(flags, entrants, openings);
  if (flags.save) await checkFolderOf(flags.save);
  const terms = {
    rule: plan.rule.name,
    size: formatSize(plan.size),
    engines: entrants.map(({ settings }) => settings),
    commands: entrants.map(({ program }) => ({ ...program, startupMs: undefined })),
    gauntlet: plan.gauntlet,
    'draw-after': plan.drawAfter,
    openings: openings.identity,
  };
  const state = flags.state ? await MatchState.open(flags.state, terms) : undefined;
  const games = [...(state?.played ?? [])];
  const runner = flags.queue ? await queueRunner(flags.queue, GAME_JOB) : localGames(entrants, flags.log);

  const bar = progressBar('Games', gameCount(plan), games.length);
  const report = await untilStopped((signal) =>
    runMatch(plan, {
      runner,
      openings: openings.source,
      concurrency: flags.concurrency ?? (flags.queue ? QUEUED_JOBS : 1),
      played: state?.played,
      signal,
      onGame: (game, soFar) => {
        state?.add(game);
        games.push(game);
        bar.update(games.length, standing(soFar));
      },
    }),
  ).finally(async (): Promise<void> => {
    bar.stop();
    await Promise.all([runner.close(), openings.close?.()]);
    if (flags.save && games.length > 0) await writeFileAtomically(flags.save, gamesAsSgf(plan, games));
  });

  const finished = games.length >= gameCount(plan) || Boolean(report.sprt?.accepted);
  if (flags.json) return printJson({ ...report, finished });
  print(ruleLine(plan.rule, plan.size, openings.ruleAssumed), ...reportLines(plan, report, games));
  if (!finished)
    print('', `Interrupted. ${state ? 'The same command resumes it.' : 'With --state it could resume.'}`);
}

function entrantsFor(flags: MatchFlags): Entrant[] {
  if (flags.engine.length < 2) throw new UsageError('give --engine at least twice');
  const entrants = entrantsOf(flags.engine, {
    turnMs: flags.time,
    gameMs: flags.gameTime,
    incrementMs: flags.increment,
    toleranceMs: flags.tolerance,
    nodes: flags.nodes,
    depth: flags.depth,
    threads: flags.threads,
    hashMb: flags.hash,
    memoryMb: flags.memory,
    strictMemory: flags.strictMemory,
    info: flags.info ?? {},
  });
  const [textKey] = entrants.flatMap(({ program }) => Object.keys(program.info));
  if (flags.queue && textKey) {
    throw new UsageError(
      `only numbers cross the queue as INFO: give info.${textKey} to the workers' --engine`,
    );
  }
  return entrants;
}

function planFor(flags: MatchFlags, entrants: readonly Entrant[], { start }: MatchOpenings): MatchPlan {
  const { sprt, drawAfter, excuse: excused = [], gauntlet = false } = flags;
  const engines = entrants.map(({ settings }) => settings);
  const names = engines.map(({ name }) => name);
  const stranger = excused.find((name) => !names.includes(name));
  if (stranger !== undefined) {
    throw new UsageError(`--excuse ${stranger}: the engines are named ${names.join(', ')}`);
  }
  if (sprt && engines.length > 2) throw new UsageError('--sprt compares two engines');
  const gamesPerPairing = flags.games ?? (sprt ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES);
  return { rule: start.rule, size: start.size, engines, gauntlet, gamesPerPairing, drawAfter, excused, sprt };
}

/** Better to learn now than after the last game. */
async function checkFolderOf(path: string): Promise<void> {
  try {
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
}
