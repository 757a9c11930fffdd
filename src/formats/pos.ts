import { atPlace } from '../game/errors.js';
import { formatPoint, splitMoves } from '../game/notation.js';
import { RENJU } from '../game/rules.js';
import { assumedVariant } from '../record/assumed.js';
import { addLine, emptyRecord } from '../record/draft.js';
import { checkLimit } from '../record/limits.js';
import { parseOpeningMoves, startsWithOpeningName } from '../record/opening-moves.js';
import { type GameRecord, mainMoves } from '../record/record.js';
import type { LazyRecord, ReadOptions } from './collection.js';
import { filledLines, isComment, type TextLine } from './text.js';

const STARTS_WITH_MOVE = /^["'[(]{0,2}(?:\d{1,4}[.):,;\s]{1,9})?(?:[a-z]{1,2}\d|pass\b|--(?!-))/i;
/** Such as `U18 championship`. */
const POINT_THEN_WORD = /^[a-z]{1,2}\d+[\s,:]+(?!pass)[a-z]{3}/i;
const POINT = /[a-z]{1,2}\d+/gi;
/** A line at least this long may have been wrapped by an editor. */
const WRAPPED_LENGTH = 60;
/** Of other text that may follow a single game, as in a letter. */
const CLOSING_LINES = 10;

export function startsWithMove(line: string): boolean {
  return STARTS_WITH_MOVE.test(line) && !POINT_THEN_WORD.test(line);
}

/** Any long text has a line that starts like a move. In a list of games, most lines from there on are moves. */
export function looksLikeMoveLists(lines: readonly TextLine[]): boolean {
  const start = lines.findIndex(({ text }) => isMostlyMoves(text));
  if (start < 0) return false;
  const rest = lines.slice(start).filter((line) => !isComment(line));
  const lists = rest.filter(({ text }) => isMostlyMoves(text)).length;
  return rest.length - lists <= Math.max(CLOSING_LINES, lists);
}

function isMostlyMoves(line: string): boolean {
  if (!startsWithMove(line)) return false;
  const words = wordsOf(line);
  return 2 * words.filter((word) => /^(?:[a-z]{1,2}\d{1,2}|pass|\d+)$/i.test(word)).length >= words.length;
}

/** The name of an opening, alone or with more moves. */
export function startsWithOpening(line: string): boolean {
  const words = splitMoves(line);
  return startsWithOpeningName(words) && words.slice(1).every(startsWithMove);
}

/** A game or opening on each line, unless the lines are plainly one game. */
export function readPos(text: string, options: ReadOptions): LazyRecord[] {
  const lines: TextLine[] = [];
  // Above moves, the name of an opening is only their title.
  const starts = someLine(text, startsWithMove) ? startsWithMove : startsWithOpening;
  for (const line of filledLines(text)) {
    checkLimit(line.text.length, 'characters in a line');
    const isTitle = lines.length === 0 && !starts(line.text);
    if (!isTitle && !isComment(line)) checkLimit(lines.push(line), 'games in a file');
  }
  const games = starts === startsWithMove && areOneGame(lines) ? [lines] : lines.map((line) => [line]);
  return games.map((game) => () => readLines(game, options));
}

/** One game's moves, with any of the separators and move numbers that other programs put between them. */
export function readMoveText(text: string, options: ReadOptions): GameRecord {
  const words: string[] = [];
  for (const word of wordsOf(text)) {
    const isMoveNumber = [words.length + 1, words.length / 2 + 1].includes(Number(word));
    if (!isMoveNumber) checkLimit(words.push(word), 'moves in a line');
  }
  const named = startsWithOpeningName(words)
    ? assumedVariant(options, RENJU, options.size ?? RENJU.size)
    : undefined;
  const record = emptyRecord(options, {}, named?.rule);
  addLine(record.root, parseOpeningMoves(words, record.size, options.coords ?? options.usualCoords));
  return record;
}

export function writePos(record: GameRecord, { coords }: ReadOptions): string {
  const words = mainMoves(record).map((move) =>
    move === 'pass' ? '--' : formatPoint(move, record.size, coords),
  );
  return `${words.join('')}\n`;
}

function wordsOf(text: string): string[] {
  return splitMoves(text.replaceAll('--', ' pass ').replace(/[_"'|:[\]]/g, ' '));
}

function someLine(text: string, test: (line: string) => boolean): boolean {
  for (const line of filledLines(text)) if (test(line.text)) return true;
  return false;
}

/** A numbered list, a column of moves or of pairs, or a wrapped paragraph. Pos strings have no spaces. */
function areOneGame(lines: readonly TextLine[]): boolean {
  if (lines.length < 2 || lines.some(({ text }) => /[a-z]\d+[a-z]/i.test(text))) return false;
  const points = lines.map(({ text }) => text.toLowerCase().match(POINT) ?? []);
  const startsAgain = /^1\D/.test(lines[1].text) || points[1][0] === points[0][0];
  const isNumbered = lines.every(({ text }) => /^\d|\s\d+\./.test(text));
  const isColumn = points.every(({ length }) => length <= 2);
  const isWrapped = lines.slice(0, -1).every(({ text }) => text.length >= WRAPPED_LENGTH);
  const repeatsNoPoint = (): boolean => new Set(points.flat()).size === points.flat().length;
  return !startsAgain && (isNumbered || isColumn || (isWrapped && repeatsNoPoint()));
}

function readLines(lines: readonly TextLine[], options: ReadOptions): GameRecord {
  const place =
    lines.length === 1 ? `line ${lines[0].number}` : `lines ${lines[0].number} to ${lines.at(-1)?.number}`;
  const text = lines.map((line) => line.text).join(' ');
  return atPlace(place, () => readMoveText(text, options));
}
