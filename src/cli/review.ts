import type { Command } from 'commander';
import type { Engine } from '../engine/engine.js';
import type { ReviewProgress } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import { describeStatus } from '../game/verdict.js';
import type { GameTree } from '../record/tree.js';
import type { Review } from '../review/model.js';
import { limitsOf, withEngine } from './common/engine.js';
import {
  addDatabaseFlag,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  type LimitFlags,
  type OutputFlags,
  POSITION_HELP,
  type PositionFlags,
} from './common/flags.js';
import { headLines, note, playersLine, print, printJson } from './common/output.js';
import { type LoadedPosition, openSource, readPosition, type Source, useGame } from './common/position.js';
import { EXIT_BAD_INPUT, examples, UsageError } from './common/program.js';
import type { ProgressBar } from './common/progress.js';
import { wholeNumber } from './common/values.js';

interface ReviewFlags extends PositionFlags, LimitFlags, OutputFlags {
  readonly from?: number;
  readonly all?: boolean;
  readonly html?: string;
  readonly sgf?: string;
}

interface Reviewed {
  readonly tree: GameTree;
  readonly review: Review;
}

export function registerReview(program: Command): void {
  const command = program
    .command('review')
    .description('grade every move of a game (for 500 ms each, unless a limit is given)')
    .argument('<file...>', POSITION_HELP)
    .option('--from <n>', 'start at this move', wholeNumber(1))
    .option('--all', 'review every game of a collection')
    .option('--html <file>', 'write a page with a win-rate graph and a board to step through')
    .option('--sgf <file>', 'write the game with comments, and the better moves as variations');
  addJsonFlag(addDatabaseFlag(addLimitFlags(addPositionFlags(command))))
    .addHelpText(
      'after',
      examples(
        'tessera review game.psq --html review.html',
        'tessera review game.sgf --from 10 --time 2s --sgf notes.sgf',
        'tessera review event.rif --all --sgf event.sgf',
      ),
    )
    .action((input: string[], flags: ReviewFlags) => (flags.all ? reviewAll : reviewOne)(input, flags));
}

async function reviewOne(input: string[], flags: ReviewFlags): Promise<void> {
  const position = await readPosition(input, flags);
  const reviewed = await withEngine(flags, (engine, signal) =>
    reviewWithProgress(engine, position, flags, signal),
  );
  const { reviewToJson } = await import('../review/model.js');
  // The report comes first, so that a file that cannot be written does not cost the review.
  if (flags.json) printJson(reviewToJson(reviewed.review, flags.coords));
  else await printReport(reviewed, flags);
  if (reviewed.review.moves.length === 0) return;

  const { writeFileAtomically } = await import('../hosts/files.js');
  if (flags.sgf !== undefined) await writeFileAtomically(flags.sgf, await annotatedSgf(reviewed, flags));
  if (flags.html !== undefined) {
    const { writeReviewPage } = await import('../render/review-page.js');
    await writeFileAtomically(flags.html, writeReviewPage(reviewed.tree, reviewed.review, flags.coords));
  }
}

/** A game that cannot be reviewed is reported, and the rest go on. */
async function reviewAll(input: string[], flags: ReviewFlags): Promise<void> {
  if (flags.game !== undefined) throw new UsageError('give --all or --game, not both');
  if (flags.html !== undefined) throw new UsageError('a page holds one game: use --game N, or --sgf');
  const { reviewToJson } = await import('../review/model.js');
  const { checkWritable } = await import('../hosts/files.js');
  if (flags.sgf !== undefined) await checkWritable(flags.sgf);
  const source = await openSource(input, flags);
  const games: object[] = [];
  const annotated = new Map<number, string>();
  await withEngine(flags, async (engine, signal) => {
    for (let game = 1; game <= source.games.length && !signal.aborted; game++) {
      try {
        const position = await reviewableGame(source, { ...flags, game });
        // No game's grades depend on those before it.
        engine.clear();
        const reviewed = await reviewWithProgress(engine, position, flags, signal);
        games.push({ game, ...reviewToJson(reviewed.review, flags.coords) });
        if (flags.sgf !== undefined) annotated.set(game, await annotatedSgf(reviewed, flags));
        if (flags.json) continue;
        print(`${game > 1 ? '\n' : ''}Game ${game} of ${source.games.length}`);
        await printReport(reviewed, flags);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        process.stderr.write(`error: ${error.message}\n`);
        games.push({ game, error: error.message });
        process.exitCode = EXIT_BAD_INPUT;
      }
    }
  });
  if (games.length < source.games.length) note(`stopped early; games after ${games.length} are not reviewed`);
  if (flags.json) printJson({ games });
  if (flags.sgf !== undefined) await writeCollection(flags.sgf, source, annotated);
}

async function reviewableGame(source: Source, flags: ReviewFlags): Promise<LoadedPosition> {
  const { checkReviewable } = await import('../review/review.js');
  return useGame(source, flags, (position) => {
    checkReviewable(position.game, flags.from);
    return position;
  });
}

async function reviewWithProgress(
  engine: Engine,
  { whole, route }: LoadedPosition,
  flags: ReviewFlags,
  signal: AbortSignal,
): Promise<Reviewed> {
  const { GameTree } = await import('../record/tree.js');
  const { reviewTree } = await import('../review/review.js');
  const { progressBar } = await import('./common/progress.js');
  let bar: ProgressBar | undefined;
  const onProgress = ({ done, total }: ReviewProgress): void => {
    bar ??= progressBar('Reviewing', total);
    bar.update(done);
  };
  const tree = GameTree.open(whole, flags.coords).goTo(route);
  const options = { ...limitsOf(flags), from: flags.from, signal, onProgress };
  const review = await reviewTree(engine, tree, options).finally(() => bar?.stop());
  const first = review.moves[0]?.number ?? review.game.moveCount + 1;
  if (review.partial) note(`stopped early; moves before ${first} are not reviewed`);
  return { tree, review };
}

async function printReport({ tree: { record }, review }: Reviewed, { coords }: ReviewFlags): Promise<void> {
  const { reviewReport } = await import('./common/review-report.js');
  const head = [
    ...headLines(review.game, record.ruleAssumed),
    playersLine(record),
    describeStatus(review.game),
  ];
  print(...head.filter(Boolean), '', ...reviewReport(review, coords));
}

async function annotatedSgf({ tree, review }: Reviewed, { coords }: ReviewFlags): Promise<string> {
  const { annotate } = await import('../review/annotate.js');
  const { writeSgf } = await import('../formats/sgf/write.js');
  return writeSgf(annotate(tree, review, coords).record);
}

/** Games that were not reviewed are written as they were read, so that the file lacks none that can be read. */
async function writeCollection(
  path: string,
  source: Source,
  annotated: ReadonlyMap<number, string>,
): Promise<void> {
  const { entryOf } = await import('../formats/read.js');
  const { writeSgf } = await import('../formats/sgf/write.js');
  const { writeFileAtomically } = await import('../hosts/files.js');
  const texts = source.games.map((read, index) => {
    const { number, record } = entryOf(index + 1, read);
    return annotated.get(number) ?? (record ? writeSgf(record) : '');
  });
  await writeFileAtomically(path, texts.join(''));
}
