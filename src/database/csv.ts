import { formatMoves, formatSize } from '../game/notation.js';
import type { KeptPosition } from './all-positions.js';
import { isClaim } from './value.js';

const COLUMNS = ['rule', 'size', 'first', 'second', 'to move', 'score', 'mate', 'depth', 'proven', 'comment'];

/** A row for each position, with each side's stones. */
export function positionsAsCsv(positions: Iterable<KeptPosition>): string {
  const rows = Array.from(positions, ({ rule, size, setup, summary: { value, comment } }) => [
    ...[
      rule.name,
      formatSize(size),
      formatMoves(setup.first, size),
      formatMoves(setup.second, size),
      setup.toMove,
    ],
    ...[
      value?.score,
      value?.mate,
      value?.depth,
      value?.outcome && (isClaim(value) ? `claimed ${value.outcome}` : value.outcome),
    ],
    comment && textCell(comment),
  ]);
  return [COLUMNS, ...rows].map((row) => `${row.join(',')}\r\n`).join('');
}

/** The apostrophe keeps a spreadsheet from running the text as a formula. */
function textCell(text: string): string {
  return `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
