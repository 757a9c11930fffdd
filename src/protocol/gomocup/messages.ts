/** Analysis as the text of `MESSAGE` lines. */

import { formatScore } from '../../engine/analysis.js';
import type { Analysis } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import { formatMoves } from '../../game/notation.js';

/** For people: one message for each line of play. */
export function analysisMessages({ size }: Game, { lines, depth, nodes, timeMs }: Analysis): string[] {
  const effort = `depth ${depth}, ${nodes} nodes, ${Math.round(timeMs)} ms`;
  return lines.map((line, index) => {
    const worth = `score ${formatScore(line)}: ${formatMoves(line.moves, size)}`;
    return lines.length > 1 ? `(${index + 1}) ${effort}, ${worth}` : `${effort}, ${worth}`;
  });
}
