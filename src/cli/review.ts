import type { Command } from 'commander';
import type { ReviewProgress } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { BySide } from '../game/types.js';
import { writeFileAtomically } from '../hosts/files.js';
import type { GameRecord } from '../record/record.js';
import { statusAt } from '../record/result.js';
import { GameTree } from '../record/tree.js';
import type { ReviewedGame } from '../review/collection.js';
import type { Review } from '../review/model.js';
import { fileOption } from './common/file-flags.js';
import {
  addDatabaseFlag,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  type OutputFlags,
  type PositionFlags,
  positionArgument,
} from './common/flags.js';
import { addWeightsFlag, type JobFlags, withJobs } from './common/jobs.js';
import { note, playersLine, print, printJson, recordHeadLines } from './common/output.js';
import {
  type LoadedPosition,
  locate,
  namesSeveralFiles,
  openSource,
  readPosition,
  useGame,
} from './common/position.js';
import { EXIT_BAD_INPUT, examples, UsageError } from './common/program.js';
import type { ProgressBar } from './common/progress.js';
import { parseCounts, wholeNumber } from './common/values.js';

interface ReviewFlags extends PositionFlags, JobFlags, OutputFlags {
  readonly score?: BySide<number>;
  readonly from?: number;
  readonly all?: boolean;
  readonly html?: string;
  readonly sgf?: string;
}

export function registerReview(program: Command): void {
  const command = program
    .command('review')
    .description('grade every move of a game (for 500 ms each, unless a limit is given)')
    .addArgument(positionArgument('<file...>'))
    .option('--from <n>', 'start at this move', wholeNumber(1))
    .option(
      '--score <a,b>',
      "under +points, the totals before this round: the first side's, then the second's",
      parseCounts,
    )
    .option('--all', 'review every game of a collection (the default for several files)')
    .addOption(
      fileOption('--html <file>', 'write a page with a win-rate graph and a board to step through', 'write'),
    )
    .addOption(
      fileOption('--sgf <file>', 'write the game with comments, and the better moves as variations', 'write'),
    );
  addJsonFlag(addDatabaseFlag(addWeightsFlag(addLimitFlags(addPositionFlags(command)))))
    .addHelpText(
      'after',
      examples(
        'tessera review game.psq --html review.html',
        'tessera review game.sgf --from 10 --time 2s --sgf notes.sgf',
        'tessera review event.rif --all --sgf event.sgf',
      ),
    )
    .action((input: string[], flags: ReviewFlags) => {
      const isAll = flags.all || (namesSeveralFiles(input) && flags.game === undefined);
      return (isAll ? reviewAll : reviewOne)(input, flags);
    });
}

async function reviewOne(input: string[], flags: ReviewFlags): Promise<void> {
  const { reviewToJson } = await import('../review/model.js');
  const tree = treeOf(await readPosition(input, flags), flags);
  const review = await withProgress(flags, (reviewOf) => reviewOf(tree));
  noteIfPartial(review);
  // The report comes first, so that a file that cannot be written does not cost the review.
  if (flags.json) printJson(reviewToJson(review, flags.coords));
  else await printReport({ tree, review }, flags);
  if (review.moves.length === 0) return;

  if (flags.sgf !== undefined) {
    const { annotate } = await import('../review/annotate.js');
    await saveSgf(flags.sgf, [annotate(tree, review, flags.coords).record]);
  }
  if (flags.html !== undefined) {
    const { writeReviewPage } = await import('../render/review-page.js');
    await writeFileAtomically(flags.html, writeReviewPage(tree, review, flags.coords ?? tree.record.coords));
  }
}

async function reviewAll(input: string[], flags: ReviewFlags): Promise<void> {
  if (flags.game !== undefined) throw new UsageError('give --all or --game, not both');
  if (flags.html !== undefined) throw new UsageError('a page holds one game: use --game N, or --sgf');
  const { annotatedGames, reviewEach } = await import('../review/collection.js');
  const { checkReviewable } = await import('../review/review.js');
  const { reviewToJson } = await import('../review/model.js');
  const source = await openSource(input, flags);
  const games = source.games.map(
    (_, index) => () =>
      useGame(source, { ...flags, game: index + 1 }, (position) => {
        checkReviewable(position.game, flags.from);
        return treeOf(position, flags);
      }),
  );

  const reviews: (ReviewedGame | InputError)[] = [];
  await withProgress(flags, async (reviewOf, signal) => {
    for await (const reviewed of reviewEach(games, reviewOf, signal)) {
      const number = reviews.push(reviewed);
      const file = source.files ? `, in ${locate(source, number).file.name}` : '';
      await printAmongOthers(reviewed, `Game ${number} of ${games.length}${file}`, flags);
    }
  });
  if (reviews.length < games.length) note(`stopped early; games after ${reviews.length} are not reviewed`);
  const jsonOf = (reviewed: ReviewedGame | InputError): object =>
    reviewed instanceof InputError
      ? { error: reviewed.message }
      : reviewToJson(reviewed.review, flags.coords);
  if (flags.json)
    printJson({ games: reviews.map((reviewed, index) => ({ game: index + 1, ...jsonOf(reviewed) })) });
  if (flags.sgf !== undefined) await saveSgf(flags.sgf, annotatedGames(source.games, reviews, flags.coords));
}

function treeOf({ whole, route }: LoadedPosition, { coords }: ReviewFlags): GameTree {
  return GameTree.open(whole, coords).goTo(route);
}

/** Each game gets a bar, which leaves the screen with its last move. */
async function withProgress<T>(
  flags: ReviewFlags,
  work: (reviewOf: (tree: GameTree) => Promise<Review>, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { reviewJob } = await import('../library/jobs.js');
  const { progressBar } = await import('./common/progress.js');
  let bar: ProgressBar | undefined;
  const onProgress = ({ done, total }: ReviewProgress): void => {
    bar ??= progressBar('Reviewing', total);
    bar.update(done);
    if (done < total) return;
    bar.stop();
    bar = undefined;
  };
  return withJobs(flags, { startsAfresh: true }, (run, signal) => {
    signal.addEventListener('abort', () => bar?.stop());
    const options = { from: flags.from, standing: flags.score, onProgress };
    return work(async (tree) => (await run(reviewJob(tree), tree.here.game, options)).result, signal);
  }).finally(() => bar?.stop());
}

function noteIfPartial({ game, moves, partial }: Review): void {
  if (partial) note(`stopped early; moves before ${moves[0]?.number ?? game.moveCount + 1} are not reviewed`);
}

async function printAmongOthers(
  reviewed: ReviewedGame | InputError,
  heading: string,
  flags: ReviewFlags,
): Promise<void> {
  if (reviewed instanceof InputError) {
    process.stderr.write(`error: ${reviewed.message}\n`);
    process.exitCode = EXIT_BAD_INPUT;
    return;
  }
  noteIfPartial(reviewed.review);
  if (flags.json) return;
  print(heading);
  await printReport(reviewed, flags);
  print('');
}

async function printReport({ tree, review }: ReviewedGame, { coords }: ReviewFlags): Promise<void> {
  const { reviewReport } = await import('./common/review-report.js');
  const { record } = tree;
  const head = [...recordHeadLines(review.game, record, coords), playersLine(record), statusAt(tree)];
  print(...head.filter(Boolean), '', ...reviewReport(review, coords ?? record.coords));
}

async function saveSgf(path: string, records: Iterable<GameRecord>): Promise<void> {
  const { writeCollection } = await import('../formats/write.js');
  await writeFileAtomically(path, writeCollection(records, 'sgf'));
}
