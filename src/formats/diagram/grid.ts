import { InputError, quoted } from '../../game/errors.js';
import { checkLimit } from '../../record/limits.js';
import { filledLines, type TextLine } from '../text.js';

/** The picture in a text diagram, and the lines around it. */
export interface DiagramGrid {
  /** Top row first. Each cell is `X`, `O`, `#` or `.`. */
  readonly rows: readonly string[];
  /** The rows' numbers, if every row has one. */
  readonly rowNumbers?: readonly number[];
  /** In lower case. */
  readonly columnLetters?: readonly string[];
  readonly above: readonly TextLine[];
  readonly below: readonly TextLine[];
  readonly firstLine: number;
}

/** A line without its frame, as single characters, numbers and nothing else. */
interface DiagramRow extends TextLine {
  readonly marks: readonly string[];
}

const CELL_OF_MARK = new Map(
  Object.entries({ X: 'Xx●⚫', O: 'Oo○⚪', '#': '#', '.': '.+-_·•×┼┌┬┐├┤└┴┘' }).flatMap(([cell, marks]) =>
    Array.from(marks, (mark): [string, string] => [mark, cell]),
  ),
);
const SMALLEST_SIDE = 5;
const LONGEST_ROW = 400;
const SEARCHED_LINES = 200;

/** By two rows together. One alone may be the rule of a table. */
export function looksLikeDiagram(text: string): boolean {
  let rows = 0;
  let lines = 0;
  for (const line of filledLines(text)) {
    if (!isBoardRow(rowOf(line))) rows = 0;
    else if (/[^-\s_#]|- -|_ _/.test(line.text)) rows++;
    if (rows === 2 || ++lines > SEARCHED_LINES) break;
  }
  return rows === 2 || /^(?:[-_]{5,59}\s+){5}/.test(text.slice(0, 1000));
}

export function readGrid(text: string): DiagramGrid {
  const lines: DiagramRow[] = [];
  for (const line of filledLines(text)) checkLimit(lines.push(rowOf(line)), 'moves in a line');
  const board = withoutFrame(lines.filter(isBoardRow));
  const [first, last] = [board[0], board[board.length - 1]];
  const above = lines.filter(({ number }) => number < first.number);
  const below = lines.filter(({ number }) => number > last.number);
  const intruder = lines.find(
    (line) => line.number > first.number && line.number < last.number && !isBoardRow(line),
  );
  if (intruder)
    throw new InputError(`line ${intruder.number}: ${quoted(intruder.text)} is not a row of the diagram`);

  const [left, right] = [hasLabels(board, 0), hasLabels(board, -1)];
  const rows = board.map((row) => cellsOf(row, left, right));
  const uneven = rows.findIndex(({ length }) => length !== rows[0].length);
  if (uneven >= 0) {
    const lengths = `${rows[uneven].length} points, and the first has ${rows[0].length}`;
    throw new InputError(`line ${board[uneven].number}: this row has ${lengths}`);
  }
  const numbers = board.map(({ marks }) => Number(marks.at(left ? 0 : -1)));
  const columnLetters = [...above.slice(-2), ...below.slice(0, 2)]
    .map((line) => line.text.toLowerCase().split(/\s+/))
    .find((words) => words.length === rows[0].length && words.every((word) => /^[a-z]{1,2}$/.test(word)));
  const rowNumbers = numbers.every(Number.isInteger) ? numbers : undefined;
  return { rows, rowNumbers, columnLetters, above, below, firstLine: first.number };
}

/** Brackets mark the last move, and bars or a spreadsheet's separators frame the cells. */
function rowOf(line: TextLine): DiagramRow {
  const marks = line.text.length > LONGEST_ROW ? [] : line.text.match(/\d+|[^\s\p{M}|│─()[\]<>,;:"]/gu);
  return { ...line, marks: marks ?? [] };
}

/** Lenient, so that a row with a slip in it is reported and not passed over. */
function isBoardRow({ marks }: DiagramRow): boolean {
  const cells = marks.filter((mark) => CELL_OF_MARK.has(mark)).length;
  return cells >= SMALLEST_SIDE - 1 && marks.length - cells <= Math.min(4, cells - 2);
}

/** A line of dashes is a row of empty points only if it is spaced like the other rows, and as long. */
function withoutFrame(rows: readonly DiagramRow[]): readonly DiagramRow[] {
  const isDashes = ({ text }: DiagramRow): boolean => /^\+?(?:-+|_+)\+?$/.test(text);
  const sample = rows.find((row) => !isDashes(row)) ?? rows[0];
  return rows.filter(
    (row) => !isDashes(row) || (row.text.length === sample.text.length && !/\s/.test(sample.text)),
  );
}

/** By majority, because a row's letter can be `O` or `X`. */
function hasLabels(rows: readonly DiagramRow[], end: 0 | -1): boolean {
  return 2 * rows.filter(({ marks }) => !CELL_OF_MARK.has(marks.at(end) ?? '')).length > rows.length;
}

function cellsOf({ number, marks }: DiagramRow, hasLeftLabel: boolean, hasRightLabel: boolean): string {
  const cellOf = (mark: string): string => {
    const cell = CELL_OF_MARK.get(mark);
    if (cell) return cell;
    throw new InputError(
      `line ${number}: ${quoted(mark)} is not a point: use X for Black, O for White and . for empty`,
    );
  };
  return marks
    .slice(Number(hasLeftLabel), marks.length - Number(hasRightLabel))
    .map(cellOf)
    .join('');
}
