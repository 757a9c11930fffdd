import { formatMoves, formatSize } from '../game/notation.js';
import type { KeptPosition } from './all-positions.js';
import { isClaim } from './value.js';

const COLUMNS = ['rule', 'size', 'first', 'second', 'to move', 'score', 'mate', 'depth', 'proven', 'comment'];
const ROWS_A_PIECE = 1024;

/** A row for each position, with each side's stones. */
export function* csvPieces(positions: Iterable<KeptPosition>): Generator<string> {
  const rows = [`${COLUMNS.join(',')}\r\n`];
  for (const position of positions)
    if (rows.push(`${cellsOf(position).join(',')}\r\n`) === ROWS_A_PIECE) yield rows.splice(0).join('');
  yield rows.join('');
}

function cellsOf({ rule, size, setup, summary: { value, comment } }: KeptPosition): unknown[] {
  return [
    rule.name,
    formatSize(size),
    formatMoves(setup.first, size),
    formatMoves(setup.second, size),
    setup.toMove,
    value?.score,
    value?.mate,
    value?.depth,
    value?.outcome && (isClaim(value) ? `claimed ${value.outcome}` : value.outcome),
    comment && textCell(comment),
  ];
}

/** The apostrophe keeps a spreadsheet from running the text as a formula. */
function textCell(text: string): string {
  return `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
