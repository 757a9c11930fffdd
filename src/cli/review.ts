import type { Command } from 'commander';
import type { ReviewProgress } from '../engine/types.js';
import { describeStatus } from '../game/verdict.js';
import type { GameRecord } from '../record/record.js';
import type { Review } from '../review/model.js';
import { limitsOf, withEngine } from './common/engine.js';
import {
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  type LimitFlags,
  type OutputFlags,
  POSITION_HELP,
  type PositionFlags,
} from './common/flags.js';
import { print, printJson, ruleLine } from './common/output.js';
import { type LoadedPosition, readPosition } from './common/position.js';
import { examples } from './common/program.js';
import type { ProgressBar } from './common/progress.js';
import { wholeNumber } from './common/values.js';

interface ReviewFlags extends PositionFlags, LimitFlags, OutputFlags {
  readonly from?: number;
  readonly html?: string;
  readonly sgf?: string;
}

export function registerReview(program: Command): void {
  const command = program
    .command('review')
    .description('grade every move of a game (for 500 ms each, unless a limit is given)')
    .argument('<file...>', POSITION_HELP)
    .option('--from <n>', 'start at this move', wholeNumber(1))
    .option('--html <file>', 'write a page with a win-rate graph and a board to step through')
    .option('--sgf <file>', 'write the game with comments, and the better moves as variations');
  addJsonFlag(addLimitFlags(addPositionFlags(command)))
    .addHelpText(
      'after',
      examples(
        'tessera review game.psq --html review.html',
        'tessera review game.sgf --from 10 --time 2s --sgf notes.sgf',
      ),
    )
    .action(runReview);
}

async function runReview(input: string[], flags: ReviewFlags): Promise<void> {
  const position = await readPosition(input, flags);
  const { game, record, ruleAssumed } = position;
  const review = await reviewWithProgress(position, flags);
  const first = review.moves[0]?.number ?? game.moveCount + 1;
  if (first > (flags.from ?? 1))
    process.stderr.write(`note: stopped early; moves before ${first} are not reviewed\n`);

  const { reviewToJson } = await import('../review/model.js');
  const { reviewReport } = await import('./common/review-report.js');
  // The report comes first, so that a file that cannot be written does not cost the review.
  if (flags.json) printJson(reviewToJson(review, flags.coords));
  else
    print(
      ruleLine(game.rule, game.size, ruleAssumed),
      describeStatus(game),
      '',
      ...reviewReport(review, flags.coords),
    );
  if (review.moves.length > 0) await writeFiles(record, review, flags);
}

async function reviewWithProgress({ game, record }: LoadedPosition, flags: ReviewFlags): Promise<Review> {
  const { reviewGame } = await import('../review/review.js');
  const { progressBar } = await import('./common/progress.js');
  let bar: ProgressBar | undefined;
  const onProgress = ({ done, total }: ReviewProgress): void => {
    bar ??= progressBar('Reviewing', total);
    bar.update(done);
  };
  const options = {
    ...limitsOf(flags),
    from: flags.from,
    openingStones: record.info.openingStones,
    onProgress,
  };
  return withEngine(flags, (engine, signal) => reviewGame(engine, game, { ...options, signal })).finally(() =>
    bar?.stop(),
  );
}

async function writeFiles(
  record: GameRecord,
  review: Review,
  { html, sgf, coords }: ReviewFlags,
): Promise<void> {
  const { writeFileAtomically } = await import('../hosts/files.js');
  if (sgf !== undefined) {
    const { annotate } = await import('../review/model.js');
    const { writeSgf } = await import('../formats/sgf-write.js');
    await writeFileAtomically(sgf, writeSgf(annotate(record, review, coords)));
  }
  if (html !== undefined) {
    const { writeReviewPage } = await import('../render/review-page.js');
    await writeFileAtomically(html, writeReviewPage(record, review, coords));
  }
}
