/** From what each move was worth to the names that a review gives it. */

import type { Game } from '../game/game.js';
import type { Move, Point, Side } from '../game/types.js';
import type { Flaw } from '../record/record.js';
import type { Choice, MoveReview, Worth } from './model.js';

/** A turn, its worth in hindsight, and the best of the turns that were not played. */
export interface Comparison {
  readonly before: Game;
  readonly after: Game;
  readonly turn: readonly Move[];
  /** The best play that is known after the turn. */
  readonly sequel: readonly Point[];
  readonly isGraded: boolean;
  readonly played: Worth;
  readonly other?: Choice;
  readonly richer?: RicherChoice;
}

/** Under `+points`: a move that would have scored so many more points, and what that comes to. */
export interface RicherChoice extends Choice {
  readonly points: number;
  readonly loss: number;
}

/** A smaller gap between a proof and an estimate only shows where the search ran out. */
export const NOTICEABLE_LOSS = 0.03;

/** The least loss that earns each name, the worst first. */
const FLAWS: readonly [Flaw, number][] = [
  ['blunder', 0.3],
  ['mistake', 0.2],
  ['inaccuracy', 0.1],
];

/** Below this win rate a side has no real chances left. */
const LOST = 0.1;

/** A partial review names no losing move, since that may be among the moves that it did not reach. */
export function gradeTurns(comparisons: readonly Comparison[], isPartial: boolean): MoveReview[] {
  const moves = comparisons.map(grade).flatMap(stoneByStone);
  return isPartial ? moves : withLosingMove(moves);
}

/** A proof outranks any estimate, and the quicker win or the slower loss comes first. */
export function isBetter(one: Worth, other: Worth): boolean {
  const rank = ({ winRate, mate }: Worth): number => (mate === null ? winRate : Number(mate > 0) + 1 / mate);
  return rank(one) > rank(other);
}

function grade({ before, turn, isGraded, played, other, richer }: Comparison): MoveReview {
  const stronger = other && isBetter(other, played) ? other : null;
  const lossInRound = stronger ? stronger.winRate - played.winRate : 0;
  const byPoints = richer && richer.loss > lossInRound ? richer : undefined;
  const loss = byPoints?.loss ?? lossInRound;
  const better = byPoints
    ? { winRate: byPoints.winRate, mate: byPoints.mate, line: byPoints.line }
    : stronger;
  const isNoticeable = better !== null && loss >= NOTICEABLE_LOSS;
  // A win by the end of the next turn is worth naming, however good the position stays.
  const isAtHand = (better?.mate ?? Infinity) <= before.stonesLeft + 2 * before.rule.stonesPerTurn;
  const missedWin = better !== null && wins(better) && !wins(played) && (isNoticeable || isAtHand);
  const allowedWin = isNoticeable && loses(played) && !loses(better);
  const throwsGameAway = allowedWin && loss >= LOST;
  return {
    number: before.moveCount + 1,
    side: before.toMove,
    move: turn[0],
    turn,
    winRate: played.winRate,
    mate: played.mate,
    loss: isGraded ? loss : null,
    pointsLost: byPoints?.points ?? 0,
    better,
    flaw: throwsGameAway ? 'blunder' : (FLAWS.find(([, least]) => loss >= least)?.[0] ?? null),
    missedWin,
    allowedWin,
    lostGame: false,
  };
}

/** A turn's grade stands with its first stone. The second has the turn's worth, and no fault of its own. */
function stoneByStone(graded: MoveReview): MoveReview[] {
  const { number, turn, mate } = graded;
  if (turn.length === 1) return [graded];
  const faultless = { loss: 0, better: null, flaw: null, missedWin: false, allowedWin: false };
  const second = { number: number + 1, move: turn[1], turn: [], mate: mate && mate - Math.sign(mate) };
  return [graded, { ...graded, ...faultless, ...second }];
}

export function wins({ mate }: Worth): boolean {
  return mate !== null && mate > 0;
}

export function loses({ mate }: Worth): boolean {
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
