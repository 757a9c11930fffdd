/** Which format some content is in. */

import { looksLikeBinaryPos } from './binary-pos.js';
import { CCGC_START } from './ccgc.js';
import { looksLikeDiagram } from './diagram/grid.js';
import { type NumberRow, numberRows } from './number-rows.js';
import { holdsChess, PGN_TAG } from './pgn/syntax.js';
import { PSQ_HEADER } from './piskvork.js';
import { looksLikeMoveLists, startsWithMove, startsWithOpening } from './pos.js';
import { hasRenLibHeader, looksLikeBareRenLib } from './renlib/nodes.js';
import { RIF_START } from './rif/read.js';
import { SAVED_START } from './saved-game.js';
import { SGF_START } from './sgf/syntax.js';
import { holdsLinkedGame } from './site-links.js';
import type { Format } from './table.js';
import { isComment } from './text.js';
import { looksLikeZip } from './zip.js';

export type BinaryFormat = Extract<Format, 'zip' | 'renlib' | 'binary pos'>;
export type TextFormat = Exclude<Format, BinaryFormat>;

/** A format shows itself within this many characters, however long the file's title. */
export const HEAD_LENGTH = 1 << 15;

/** Of other text that may stand among or after rows of numbers. */
const OTHER_LINES = 10;
const STRAY_CONTROLS = 3;

const SIGNATURES = [
  ['saved', SAVED_START],
  ['sgf', SGF_START],
  ['rif', RIF_START],
  ['pgn', PGN_TAG],
  ['ccgc', CCGC_START],
  ['psq', PSQ_HEADER],
] as const;

export function binaryFormatOf(bytes: Uint8Array): BinaryFormat | undefined {
  if (looksLikeZip(bytes)) return 'zip';
  if (hasRenLibHeader(bytes)) return 'renlib';
  if (looksLikeBinaryPos(bytes)) return 'binary pos';
  return looksLikeBareRenLib(bytes) ? 'renlib' : undefined;
}

export function textFormatOf(text: string): TextFormat | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  if (isBinary(head)) return undefined;
  // The earliest signature wins, because a comment can quote any other.
  const found = SIGNATURES.map(([format, signature]) => ({ format, offset: head.search(signature) }));
  const [earliest] = found.filter(({ offset }) => offset >= 0).sort((a, b) => a.offset - b.offset);
  if (earliest) return holdsChess(head) && earliest.format === 'pgn' ? undefined : earliest.format;
  if (looksLikeDiagram(head)) return 'ascii';

  const rows = [...numberRows(head)];
  const format = formatOfRows(rows);
  if (format) return format;
  // Above moves, a link or the name of an opening is only their title.
  if (rows.some((row) => holdsLinkedGame(row.text))) return 'link';
  return rows.some((row) => startsWithOpening(row.text)) ? 'pos' : undefined;
}

/** A picture or a program, in whose bytes any signature turns up by chance. Text has a stray control character at most. */
export function isBinary(text: string): boolean {
  const controls = text.match(/[^\P{Cc}\t\n\r\f]/gu)?.length ?? 0;
  return controls > Math.max(STRAY_CONTROLS, text.length / 50);
}

function formatOfRows(rows: readonly NumberRow[]): TextFormat | undefined {
  const start = rows.findIndex(({ numbers, text }) => numbers.length > 0 || startsWithMove(text));
  if (start < 0) return undefined;
  const [first, second] = rows.slice(start).map(({ numbers }) => numbers.length);
  if (first === 1 && second === 1) return 'sav';
  const body = rows.filter(({ numbers }) => numbers.length > 1);
  if (body.length === 0) return looksLikeMoveLists(rows) ? 'pos' : undefined;
  // Numbers among much other text are a log or a table, and no game.
  const others = rows.slice(start).filter((row) => row.numbers.length < 2 && !isComment(row));
  if (others.length > Math.max(OTHER_LINES, body.length)) return looksLikeMoveLists(rows) ? 'pos' : undefined;
  const followsNames = rows.indexOf(body[0]) >= 2;
  const couldBeMoves = body.every(({ numbers }) => numbers.length <= 3 && numbers[0] >= 0 && numbers[1] >= 0);
  return couldBeMoves && (followsNames || body[0].numbers.length === 3) ? 'rec' : 'offsets';
}
