import type { GameInfo } from '../record/record.js';
import type { GameTree } from '../record/tree.js';
import type { Review } from './model.js';

/** How the game went on to end, if the tree's place is on the line that was played and the board leaves it open. */
export function resultOfLine({ here, record }: GameTree): GameInfo['result'] {
  return here.game.result || here.route.some(Boolean) ? undefined : record.info.result;
}

/** A game can end against the run of play: on time, by resignation, or after the moves reviewed. Only its loser has a losing move. */
export function withResult(review: Review, result: GameInfo['result']): Review {
  if (!result) return review;
  const moves = review.moves.map((move) => {
    const hasLost = result.winner !== null && result.winner !== move.side;
    return move.lostGame && !hasLost ? { ...move, lostGame: false } : move;
  });
  return { ...review, moves };
}
