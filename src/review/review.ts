import type { Engine } from '../engine/engine.js';
import type { ReviewOptions } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { stonesOfSteps } from '../game/opening-rules.js';
import type { GameTree } from '../record/tree.js';
import { Examiner } from './examiner.js';
import { type Comparison, gradeTurns, isBetter, loses, wins } from './grading.js';
import { type Choice, faultsOf, type MoveReview, type Review, type Worth } from './model.js';
import { resultOfLine, withResult } from './result.js';

/**
 * Works back from the end of the game. Each search leaves out the turn that was played, whose worth is
 * already known from the position after it: so a win that the game itself shows is never overlooked.
 */
export async function reviewGame(engine: Engine, game: Game, options: ReviewOptions = {}): Promise<Review> {
  const { from = 1, signal, onProgress, openingStones } = options;
  checkReviewable(game, from);
  const starts = turnStarts(game, from, openingStones);
  const total = game.moveCount - starts[starts.length - 1].moveCount;
  const examiner = new Examiner(engine, options);

  const comparisons: Comparison[] = [];
  let after = game;
  const atEnd = await examiner.worthOf(game);
  let worth: Worth | undefined = atEnd;
  let sequel = atEnd?.line ?? [];
  for (const before of starts) {
    if (!worth) break;
    const turn = after.moves.slice(before.moveCount);
    const isGraded = !isOpeningStone(before, openingStones);
    const inHindsight = earlier(worth, turn.length, before.toMove === after.toMove);
    const findings = isGraded ? await examiner.compare(before, turn, inHindsight) : { played: inHindsight };
    if (signal?.aborted) break;
    const { played, other } = findings;
    if (wins(played) && comparisons.length > 0 && before.toMove !== after.toMove)
      comparisons[0] = withNoDefence(comparisons[0], earlier(played, -turn.length, false));
    comparisons.unshift({ before, after, turn, sequel, isGraded, ...findings });
    onProgress?.({ done: game.moveCount - before.moveCount, total });
    const better: Choice | undefined = other && isBetter(other, played) ? other : undefined;
    worth = better ?? played;
    sequel = better?.line ?? (turn.every((move) => move !== 'pass') ? [...turn, ...sequel] : []);
    after = before;
  }
  const partial = comparisons.length < starts.length;
  return { game, moves: await explained(gradeTurns(comparisons, partial), comparisons, examiner), partial };
}

async function explained(
  moves: readonly MoveReview[],
  comparisons: readonly Comparison[],
  examiner: Examiner,
): Promise<MoveReview[]> {
  const all: MoveReview[] = [];
  for (const move of moves) {
    const { number, flaw, winRate, better } = move;
    const turn = comparisons.find(({ before }) => before.moveCount + 1 === number);
    if (!turn || !better || faultsOf(move).length === 0) {
      all.push(move);
      continue;
    }
    const blunder = flaw === 'blunder' ? { played: winRate, better: better.winRate } : undefined;
    all.push({
      ...move,
      explanation: await examiner.explain({ ...turn, ...move, better: better.line, blunder }),
    });
  }
  return all;
}

/** The moves that lead to the tree's place. Its record says which stones were the opening's, and who won. */
export async function reviewTree(engine: Engine, tree: GameTree, options?: ReviewOptions): Promise<Review> {
  const { record, here } = tree;
  const isFromStart = here.depth === here.game.moveCount;
  const review = await reviewGame(engine, here.game, {
    openingStones: isFromStart ? record.info.openingStones : 0,
    ...options,
    totalsBySide: options?.totalsBySide ?? record.info.totalsBySide,
  });
  return withResult(review, resultOfLine(tree));
}

export function checkReviewable({ moveCount }: Game, from = 1): void {
  if (moveCount === 0) throw new InputError('there is no move to review');
  if (from > moveCount) throw new InputError(`there is no move ${from}: the game has ${moveCount}`);
}

/** The position before each turn, the last turn first, back to the one that holds move `from`. */
function turnStarts(game: Game, from: number, openingStones?: number): Game[] {
  const starts: Game[] = [];
  for (let before = game.previous; before; before = before.previous) {
    const { previous } = before;
    if (previous?.toMove === before.toMove && !isOpeningStone(previous, openingStones)) continue;
    starts.push(before);
    if (before.moveCount < from) break;
  }
  return starts;
}

function isOpeningStone(before: Game, openingStones = 0): boolean {
  const proposed = before.setup ? 0 : stonesOfSteps(before.rule.opening.steps);
  return before.moveCount < Math.max(proposed, openingStones) || before.restrictions().length > 0;
}

function earlier({ winRate, mate }: Worth, stones: number, isSameSide: boolean): Worth {
  const rate = isSameSide ? winRate : 1 - winRate;
  if (mate === null) return { winRate: rate, mate };
  const left = Math.abs(mate) + stones;
  return rate > 0.5 ? { winRate: 1, mate: left } : { winRate: 0, mate: -left };
}

/** The reply to a turn that is proven to win cannot have been a fault, whatever its own search thought. */
function withNoDefence(reply: Comparison, loss: Worth): Comparison {
  return { ...reply, played: loses(reply.played) ? reply.played : loss, other: undefined };
}
