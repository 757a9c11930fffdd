import { formatMoves, formatSize } from '../game/notation.js';
import type { KeptPosition } from './entries.js';

const COLUMNS = ['rule', 'size', 'first', 'second', 'to move', 'score', 'mate', 'depth', 'proven', 'comment'];

/** A row for each position, with each side's stones. */
export function positionsAsCsv(positions: Iterable<KeptPosition>): string {
  const rows = Array.from(positions, ({ rule, size, setup, entry: { value, comment } }) => [
    ...[
      rule.name,
      formatSize(size),
      formatMoves(setup.first, size),
      formatMoves(setup.second, size),
      setup.toMove,
    ],
    ...[value?.score, value?.mate, value?.depth, value?.proven],
    comment && textCell(comment),
  ]);
  return [COLUMNS, ...rows].map((row) => `${row.join(',')}\r\n`).join('');
}

/** The apostrophe keeps a spreadsheet from running the text as a formula. */
function textCell(text: string): string {
  return `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
