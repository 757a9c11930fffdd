import type { Command } from 'commander';
import { formatScore } from '../engine/analysis.js';
import type { Analysis, Finding } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { formatMoves } from '../game/notation.js';
import { colourName } from '../game/sides.js';
import type { BySide, Point } from '../game/types.js';
import { describeBoard, describeStatus, judge } from '../game/verdict.js';
import type { Done } from '../library/job-runner.js';
import { nameFinding } from '../library/named.js';
import type { JobOptions } from '../library/options.js';
import type { Study } from '../play/study.js';
import { winRate } from '../search/score.js';
import { renderBoard } from './common/board.js';
import {
  addBatchFlag,
  addDatabaseFlag,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  type OutputFlags,
  type PositionFlags,
  positionArgument,
  requireOneInput,
} from './common/flags.js';
import { describeFourths } from './common/fourths.js';
import { addWeightsFlag, type JobFlags, withJobs } from './common/jobs.js';
import { colours, grouped, print, printJson, recordHeadLines } from './common/output.js';
import { type LoadedPosition, readPosition } from './common/position.js';
import { examples } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { joined, parseCounts, wholeNumber } from './common/values.js';

interface AnalyseFlags extends PositionFlags, JobFlags, OutputFlags {
  readonly only?: string;
  readonly exclude?: string;
  readonly lines?: number;
  readonly distinct?: boolean;
  readonly balance?: 1 | 2;
  readonly offers?: number;
  readonly score?: BySide<number>;
}

type Search = (game: Game, options?: JobOptions<Analysis>) => Promise<Done<Study>>;

const STONES_SHOWN = 16;

export function registerAnalyse(program: Command): void {
  const command = program
    .command('analyse')
    .alias('analyze')
    .description('find the best moves of a position (for 5 s, unless a limit is given)')
    .addArgument(positionArgument())
    .option('--lines <n>', 'how many best lines to show (default: 1)', wholeNumber(1))
    .option('--distinct', 'leave out lines that are mirror images of others')
    .option('--only <points>', 'search only these moves, such as h9,g7', joined)
    .option('--exclude <points>', 'search every move but these', joined)
    .option('--balance <stones>', 'find the 1 or 2 stones that leave the game most even', wholeNumber(1, 2))
    .option(
      '--offers <n>',
      'after four Renju stones: the best n fifth stones, no two symmetrical',
      wholeNumber(1),
    )
    .option(
      '--score <a,b>',
      "under +points, the totals so far: the first side's, then the second's",
      parseCounts,
    );
  addWeightsFlag(addLimitFlags(addPositionFlags(command), { mayBeEndless: true }));
  addBatchFlag(addJsonFlag(addDatabaseFlag(command)))
    .addHelpText(
      'after',
      examples(
        'tessera analyse h8i9j10 --time 2s --lines 3',
        'tessera analyse "K10 L11 N10" --rule pente --coords go --depth 8 --json',
        'tessera analyse h8i9j10 --rule standard --balance 2',
      ),
    )
    .action(runAnalyse);
}

async function runAnalyse(words: string[], flags: AnalyseFlags): Promise<void> {
  requireOneInput(words[0], flags);
  const { batch } = flags;
  const position = batch === undefined ? await readPosition(words, flags) : undefined;
  const { ANALYSE } = await import('../library/jobs.js');
  const { lines, distinct, only, exclude, balance, offers, score } = flags;
  const saved = position?.game.rule.points && !balance ? position.record.info.totalsBySide : undefined;
  const standing = score ?? saved;
  await withJobs(flags, { startsAfresh: true }, async (run, signal) => {
    const search: Search = (game, options) => {
      if (game.result)
        throw new InputError(`the game has ended (${describeStatus(game)}); --move N stops earlier`);
      return run(ANALYSE, game, { lines, distinct, only, exclude, balance, offers, standing, ...options });
    };
    if (batch !== undefined) {
      const { runBatch } = await import('./common/batch.js');
      await runBatch(batch, flags, (game) => analyseToJson(search, game, flags), signal);
    } else if (position && flags.json) printJson(await analyseToJson(search, position.game, flags));
    else if (position) await analyseForPeople(search, position, flags);
  });
}

async function analyseToJson(search: Search, game: Game, flags: AnalyseFlags): Promise<object> {
  const { result, stopped } = await search(game);
  return { ...nameFinding(game, result, flags.coords), stopped, threats: judge(game, flags.coords).threats };
}

async function analyseForPeople(
  search: Search,
  position: LoadedPosition,
  flags: AnalyseFlags,
): Promise<void> {
  const { game, record, reportCoords: coords } = position;
  const shown = { ...flags, coords };
  const onStart = (): void =>
    print(
      ...recordHeadLines(game, record, flags.coords),
      renderBoard(game, { coords, threats: true }),
      describeStatus(game),
      ...describeBoard(game, coords),
      '',
    );
  const onProgress = (analysis: Analysis): void => showStatus(...describeLines(game, analysis, shown));
  const { result } = await search(game, { onStart, onProgress }).finally(clearStatus);
  print(...describeLines(game, result, shown), ...conclusion(game, result, shown));
}

function conclusion(game: Game, study: Study, flags: AnalyseFlags): string[] {
  if (study.scoreKind === 'none') return ['Stopped before any move was valued'];
  const { best, lines, keptOffer, lossByChoice } = study;
  const named = (points: readonly Point[]): string =>
    colours.bold(formatMoves(points, game.size, flags.coords));
  if (keptOffer)
    return [
      `Black offers: ${named(lines.map(({ moves }) => moves[0]))}`,
      `White keeps: ${named([keptOffer])}`,
    ];
  const verdict = flags.balance ? 'Most even' : `Best for ${colourName(game.rule, game.toMove)}`;
  const choice = 'This is a loss by choice: the round could be held, but giving it up wins the match.';
  return [
    ...describeFourths(game, study.fourths ?? [], flags.coords),
    `${verdict}: ${named(best)}`,
    ...(lossByChoice ? [choice] : []),
  ];
}

function describeLines({ size }: Game, analysis: Finding, { coords }: AnalyseFlags): string[] {
  const { lines, depth, nodes, timeMs } = analysis;
  const speed = timeMs > 0 ? `, ${grouped((1000 * nodes) / timeMs)} nodes/s` : '';
  return [
    `Depth ${depth}, ${grouped(nodes)} nodes in ${(timeMs / 1000).toFixed(1)} s${speed}`,
    ...lines.map((line, index) => {
      const percent = `${Math.round(100 * winRate(line.score))}%`;
      const worth = formatScore(line).padStart(10) + percent.padStart(5);
      const moves = line.mate === null ? line.moves.slice(0, STONES_SHOWN) : line.moves;
      return `${String(index + 1).padStart(2)}. ${worth}  ${formatMoves(moves, size, coords)}`;
    }),
  ];
}
