import type { GameInfo } from '../record/record.js';
import type { Review } from './model.js';

/** A game can end against the run of play, on time or by resignation. Only its loser has a losing move. */
export function withResult(review: Review, result: GameInfo['result']): Review {
  if (!result) return review;
  const moves = review.moves.map((move) => {
    const hasLost = result.winner !== null && result.winner !== move.side;
    return move.lostGame && !hasLost ? { ...move, lostGame: false } : move;
  });
  return { ...review, moves };
}
