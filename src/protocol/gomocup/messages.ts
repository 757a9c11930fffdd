/** Analysis as the text of `MESSAGE` lines. */

import { formatScore } from '../../engine/analysis.js';
import type { Analysis } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import { formatMoves } from '../../game/notation.js';
import type { CoordinateFormat } from './wire.js';

/** For people: one message for each line of play. */
export function analysisMessages({ size }: Game, { lines, depth, nodes, timeMs }: Analysis): string[] {
  const effort = `depth ${depth}, ${nodes} nodes, ${Math.round(timeMs)} ms`;
  return lines.map((line, index) => {
    const worth = `score ${formatScore(line)}: ${formatMoves(line.moves, size)}`;
    return lines.length > 1 ? `(${index + 1}) ${effort}, ${worth}` : `${effort}, ${worth}`;
  });
}

/** For Yixin-Board to draw, after each depth. */
export function liveMessages(game: Game, analysis: Analysis, coordinates: CoordinateFormat): string[] {
  const { lines, best, score } = analysis;
  const marks = lines.map(
    ({ moves, mate }) => `${mate && mate < 0 ? 'LOSE' : 'DONE'} ${coordinates.format([moves[0]])}`,
  );
  const live = [
    'REFRESH',
    ...marks,
    `BEST ${coordinates.format([best[0]])}`,
    `VAL ${Math.round(score)}`,
    `PV ${formatMoves(lines[0].moves, game.size)}`,
  ];
  return live.map((text) => `REALTIME ${text}`);
}
