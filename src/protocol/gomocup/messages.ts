/** What a search found, as the text of `MESSAGE` lines. */

import { formatScore, isFromBook, isScored } from '../../engine/analysis.js';
import type { Finding } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import { formatMoves } from '../../game/notation.js';

/** For people: one message for each line of play. */
export function analysisMessages({ size }: Game, finding: Finding): string[] {
  const { best, lines, depth, nodes, timeMs } = finding;
  if (!isScored(finding))
    return [`${isFromBook(finding) ? 'from the book' : 'not searched'}: ${formatMoves(best, size)}`];
  const effort = `depth ${depth}, ${nodes} nodes, ${Math.round(timeMs)} ms`;
  return lines.map((line, index) => {
    const worth = `score ${formatScore(line)}: ${formatMoves(line.moves, size)}`;
    return lines.length > 1 ? `(${index + 1}) ${effort}, ${worth}` : `${effort}, ${worth}`;
  });
}

/** Only the first line of the fault, because a manager would take a second for the move. */
export function faultMessage(fault: unknown): string {
  return `the search failed, so this move may be weak: ${String(fault).split(/[\r\n]/, 1)[0]}`;
}
