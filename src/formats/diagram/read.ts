import { atPlace, InputError } from '../../game/errors.js';
import { checkSize } from '../../game/geometry.js';
import { type Coords, formatPoint, formatSize, parseColumn } from '../../game/notation.js';
import { bySide, SIDES } from '../../game/sides.js';
import type { BySide, Point, Rule, Side, Size } from '../../game/types.js';
import { emptyRecord } from '../../record/draft.js';
import { type GameRecord, withWarnings } from '../../record/record.js';
import { finalStones, replayRecord } from '../../record/replay.js';
import { editedSetup } from '../../record/setup.js';
import type { ReadOptions } from '../collection.js';
import { readMoveText, startsWithMove } from '../pos.js';
import { ruleFromHint, unknownRuleWarning } from '../rule-hints.js';
import { type DiagramGrid, readGrid } from './grid.js';

/** The name runs up to a separator, a gap or the legend. */
const RULE_LINE = /rules?: *(?![^\n]*\(assumed)([^\s,;"]+(?: (?![xo] ?=)[^\s,;"]+)*)/;

const STONES_LEFT = new Map<string | undefined, number>([
  ['one', 1],
  ['two', 2],
]);

/** A picture of the board in text. A list of moves under it gives their order. */
export function readDiagram(text: string, options: ReadOptions): GameRecord {
  const grid = readGrid(text);
  const notes = [...grid.above, ...grid.below]
    .map((line) => line.text.slice(0, 200).toLowerCase())
    .join('\n');
  const coords = coordsOf(grid) ?? options.coords ?? options.usualCoords;
  const { size, corner } = atPlace(`line ${grid.firstLine}`, () => placeOnBoard(grid, options.size, coords));
  const hint = RULE_LINE.exec(notes)?.[1] ?? '';
  const empty = emptyRecord(options, { size, rule: ruleFromHint(hint) });
  const record = withWarnings(empty, hint && empty.ruleAssumed ? [unknownRuleWarning(hint, empty.rule)] : []);
  const { rule } = record;

  const xIs = /\bx *= *white/.test(notes) ? 'white' : 'black';
  const stones = bySide((side) => pointsMarked(grid, rule.colours[side] === xIs ? 'X' : 'O', corner));
  const winningRow = pointsMarked(grid, '#', corner);
  if (winningRow.length > 0)
    stones[atPlace(`line ${grid.firstLine}`, () => ownerOf(winningRow, stones))].push(...winningRow);

  const moveLines = grid.below.filter((line) => startsWithMove(line.text));
  if (moveLines.length > 0) {
    return atPlace(`line ${moveLines[0].number}`, () => {
      const { root } = readMoveText(moveLines.map((line) => line.text).join(' '), { size, coords });
      return checkedAgainst(stones, { ...record, root }, coords);
    });
  }
  const toMove =
    options.toMove ?? SIDES.find((side) => new RegExp(`${rule.colours[side]} to (move|play)`).test(notes));
  const captured = options.captured ?? capturedIn(notes, rule);
  const stonesLeft = STONES_LEFT.get(/to move, (one|two) stone/.exec(notes)?.[1]);
  const edit = { ...stones, empty: [], toMove, captured, stonesLeft };
  return { ...record, setup: editedSetup(rule, undefined, edit) };
}

function coordsOf({ columnLetters }: DiagramGrid): Coords | undefined {
  if (columnLetters?.includes('i')) return 'standard';
  return columnLetters?.includes('h') && columnLetters.includes('j') ? 'go' : undefined;
}

/** The labels tell where a picture of part of the board belongs, but not how large the board is. */
function placeOnBoard(
  grid: DiagramGrid,
  given: Size | undefined,
  coords?: Coords,
): { size: Size; corner: Point } {
  const drawn = { width: grid.rows[0].length, height: grid.rows.length };
  const numbers = grid.rowNumbers ?? [];
  const step = Math.sign(numbers[1] - numbers[0]);
  const gap = numbers.findIndex((number, y) => number !== numbers[0] + step * y);
  if (gap > 0) throw new InputError(`row ${numbers[gap]} follows row ${numbers[gap - 1]}: a row is missing`);

  const rowsBelow = step < 0 ? Math.max(0, numbers[drawn.height - 1] - 1) : 0;
  const x = grid.columnLetters ? parseColumn(grid.columnLetters[0], coords) : 0;
  if (!given && (rowsBelow > 0 || x > 0)) {
    throw new InputError('the diagram is cut short; if it shows part of a board, give --size');
  }
  const size = given ?? checkSize(drawn);
  const corner = { x, y: size.height - rowsBelow - drawn.height };
  const isPlaced = (step < 0 && grid.columnLetters) || formatSize(size) === formatSize(drawn);
  if (!isPlaced || corner.y < 0 || x + drawn.width > size.width) {
    throw new InputError(
      `the diagram is ${formatSize(drawn)}, and its labels do not place it on a ${formatSize(size)} board`,
    );
  }
  return { size, corner };
}

function pointsMarked({ rows }: DiagramGrid, mark: string, corner: Point): Point[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell === mark ? [{ x: corner.x + x, y: corner.y + y }] : [])),
  );
}

/** `#` marks the row that won, which belongs to whoever must have moved last. */
function ownerOf(row: readonly Point[], { first, second }: BySide<readonly Point[]>): Side {
  if (row.length >= 5 && first.length + row.length === second.length + 1) return 'first';
  if (row.length >= 5 && second.length + row.length === first.length) return 'second';
  throw new InputError('the points marked # are not one winning row, and no rule here has dead points');
}

function capturedIn(notes: string, rule: Rule): BySide<number> | undefined {
  const counts = bySide((side) =>
    Number(new RegExp(`(?:captured|stones taken).*?${rule.colours[side]} (\\d+)`).exec(notes)?.[1]),
  );
  return Number.isNaN(counts.first + counts.second) ? undefined : counts;
}

function checkedAgainst(stones: BySide<readonly Point[]>, record: GameRecord, coords?: Coords): GameRecord {
  // A pass shows that the rule is not the one assumed, and only the stones matter here.
  const rule = { ...record.rule, passes: true };
  const played = finalStones(replayRecord({ ...record, rule }, { coords, keepAfterEnd: true }));
  for (const side of SIDES) {
    const nameOf = (point: Point): string => formatPoint(point, record.size, coords);
    const drawn = stones[side].map(nameOf);
    const listed = played[side].map(nameOf);
    const odd = drawn.find((name) => !listed.includes(name)) ?? listed.find((name) => !drawn.includes(name));
    if (odd) throw new InputError(`under ${rule.name}, the moves and the diagram disagree at ${odd}`);
  }
  return record;
}
