/** The coach in a game: a quick review of one turn, before it stands. */

import type { Engine } from '../engine/engine.js';
import type { Game } from '../game/game.js';
import { type Coords, formatMoves } from '../game/notation.js';
import type { LiveGame } from '../play/live-game.js';
import type { MoveReview } from '../review/model.js';
import type { Explanation } from '../review/reasons/explanation.js';
import { describeReason } from '../review/reasons/words.js';
import { reviewGame } from '../review/review.js';

export interface Warning extends Pick<MoveReview, 'side' | 'turn'> {
  readonly explanation: Explanation;
}

/** For each of a review's few questions about the turn. */
const QUESTION_MS = 50;

/** Whether a person has just finished a turn of ordinary play. An opening's stones aim at balance, not at a win. */
export function endsTurn(before: LiveGame, after: LiveGame): boolean {
  const hasMoved = after.game.moveCount > before.game.moveCount && after.toAct !== before.toAct;
  return hasMoved && before.task.kind === 'move' && !before.isEnginesTurn && after.winner !== before.toAct;
}

/** The game as it was before the turn in hand, if that has a first stone already. */
export function atStartOfTurn(live: LiveGame): LiveGame {
  const { game, round } = live;
  return game.previous?.toMove === game.toMove && round.previous?.toAct === round.toAct ? live.undo() : live;
}

/** About the last turn, if it is a blunder. */
export async function warningFor(
  engine: Engine,
  live: LiveGame,
  signal?: AbortSignal,
): Promise<Warning | undefined> {
  const { game, totalsBySide, round } = live;
  await engine.prepare(game, signal);
  const options = {
    from: game.moveCount,
    timeMs: QUESTION_MS,
    totalsBySide,
    openingStones: round.openingStones,
  };
  const [last] = (await reviewGame(engine, game, { ...options, signal })).moves;
  // A low level must not find the coach's answers in its table.
  engine.clear();
  if (last?.flaw !== 'blunder' || !last.explanation || signal?.aborted) return undefined;
  return { side: last.side, turn: last.turn, explanation: last.explanation };
}

export function describeWarning(game: Game, { side, turn, explanation }: Warning, coords?: Coords): string {
  return `${formatMoves(turn, game.size, coords)} is a blunder. ${describeReason(game, side, explanation, coords)}`;
}
