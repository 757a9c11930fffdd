import type { Flaw } from '../formats/record.js';
import type { Choice, MoveReview, Review, Worth } from '../formats/review/review.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { PROPOSED_STONES } from '../game/round.js';
import type { Move, Side } from '../game/types.js';
import type { Engine } from './engine.js';
import type { Control, Limits } from './types.js';

/** The limits are those of each move. */
export interface ReviewOptions extends Limits, Control<ReviewProgress> {
  /** The first move to review, counted from 1. */
  readonly from?: number;
  /** How many stones the opening placed, where the rule alone does not tell. */
  readonly openingStones?: number;
}

export interface ReviewProgress {
  readonly done: number;
  readonly total: number;
}

/** A move, its worth in hindsight, and the best of the moves that were not played. */
interface Comparison {
  readonly before: Game;
  readonly move: Move;
  readonly isGraded: boolean;
  played: Worth;
  other?: Choice;
}

export const DEFAULT_REVIEW_MS = 500;

/** The least loss that earns each name, the worst first. */
const FLAWS: readonly [Flaw, number][] = [
  ['blunder', 0.3],
  ['mistake', 0.2],
  ['inaccuracy', 0.1],
];

/** Below this win rate a side has no real chances left. */
const LOST = 0.1;

/**
 * Works back from the end of the game. Each search leaves out the move that was played, whose worth is
 * already known from the position after it: so a win that the game itself shows is never overlooked.
 */
export async function reviewGame(engine: Engine, game: Game, options: ReviewOptions = {}): Promise<Review> {
  const { from = 1, signal, onProgress } = options;
  if (game.moveCount === 0) throw new InputError('there is no move to review');
  if (from > game.moveCount) throw new InputError(`there is no move ${from}: the game has ${game.moveCount}`);
  const total = game.moveCount - from + 1;
  const limits = { ...limitsOf(options), signal };

  const comparisons: Comparison[] = [];
  let after = game;
  let standing = game.result ? worthOfResult(game) : await engine.analyse(game, limits);
  while (comparisons.length < total && after.previous && after.lastMove) {
    const { previous: before, lastMove: move } = after;
    const isGraded = !isOpeningStone(before, options.openingStones);
    const played = oneMoveEarlier(standing, before.toMove === after.toMove);
    const other = isGraded && !signal?.aborted ? await bestOther(engine, before, move, limits) : undefined;
    if (signal?.aborted) break;
    comparisons.unshift({ before, move, isGraded, played, other });
    onProgress?.({ done: comparisons.length, total });
    standing = other && isBetter(other, played) ? other : played;
    after = before;
  }
  return { game, moves: withLosingMove(comparisons.map(grade)) };
}

function limitsOf({ timeMs, depth, nodes, seed }: Limits): Limits {
  const hasLimit = timeMs !== undefined || depth !== undefined || nodes !== undefined;
  return { timeMs: hasLimit ? timeMs : DEFAULT_REVIEW_MS, depth, nodes, seed };
}

function isOpeningStone(before: Game, openingStones = 0): boolean {
  const proposed = before.setup ? 0 : PROPOSED_STONES[before.rule.opening.swap];
  return before.moveCount < Math.max(proposed, openingStones) || before.restrictions().length > 0;
}

/** For the side that would have moved next. */
function worthOfResult({ result, toMove }: Game): Worth {
  if (!result?.winner) return { winRate: 0.5, mate: null };
  return { winRate: Number(result.winner === toMove), mate: 0 };
}

function oneMoveEarlier({ winRate, mate }: Worth, isSameSide: boolean): Worth {
  const rate = isSameSide ? winRate : 1 - winRate;
  if (mate === null) return { winRate: rate, mate };
  const stones = Math.abs(mate) + 1;
  return rate > 0.5 ? { winRate: 1, mate: stones } : { winRate: 0, mate: -stones };
}

async function bestOther(
  engine: Engine,
  game: Game,
  move: Move,
  limits: Limits & Control<never>,
): Promise<Choice | undefined> {
  const exclude = move === 'pass' ? [] : [move];
  const empty = game.grid().pointsWith('empty');
  if (!empty.some((point) => (move === 'pass' || !samePoint(point, move)) && game.allows(point))) return;
  const { winRate, mate, depth, lines } = await engine.analyse(game, {
    ...limits,
    onProgress: undefined,
    exclude,
  });
  if (depth === 0 && mate === null) return;
  return { winRate: mate === null ? winRate : Number(mate > 0), mate, line: lines[0].moves };
}

/** A proof outranks any estimate, and the quicker win or the slower loss comes first. */
function isBetter(one: Worth, other: Worth): boolean {
  const rank = ({ winRate, mate }: Worth): number => (mate === null ? winRate : Number(mate > 0) + 1 / mate);
  return rank(one) > rank(other);
}

function grade({ before, move, isGraded, played, other }: Comparison): MoveReview {
  const better = other && isBetter(other, played) ? other : null;
  const loss = better ? better.winRate - played.winRate : 0;
  const missedWin = !!better && wins(better) && !wins(played);
  const allowedWin = !!better && loses(played) && !loses(better);
  const throwsGameAway = allowedWin && loss >= LOST;
  return {
    number: before.moveCount + 1,
    side: before.toMove,
    move,
    winRate: played.winRate,
    mate: played.mate,
    loss: isGraded ? loss : null,
    better,
    flaw: throwsGameAway ? 'blunder' : (FLAWS.find(([, least]) => loss >= least)?.[0] ?? null),
    missedWin,
    allowedWin,
    lostGame: false,
  };
}

function wins({ mate }: Worth): boolean {
  return mate !== null && mate > 0;
}

function loses({ mate }: Worth): boolean {
  return mate !== null && mate < 0;
}

/** The game was lost by the move that gave up the last real chances, or else the last defence. */
function withLosingMove(moves: readonly MoveReview[]): MoveReview[] {
  const last = moves.at(-1);
  const isLost = (side: Side): boolean =>
    !!last && (side === last.side ? last.winRate : 1 - last.winRate) < LOST;
  const losersMoves = moves.filter(({ side }) => isLost(side));
  const losing =
    losersMoves.findLast(({ winRate, better }) => winRate < LOST && better && better.winRate >= LOST) ??
    losersMoves.findLast(({ allowedWin }) => allowedWin);
  return moves.map((move) => (move === losing ? { ...move, lostGame: true } : move));
}
