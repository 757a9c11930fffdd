import { atPlace, InputError } from '../game/errors.js';
import { checkSize } from '../game/geometry.js';
import type { Point } from '../game/types.js';
import { addLine, emptyRecord } from '../record/draft.js';
import { checkLimit } from '../record/limits.js';
import type { GameRecord } from '../record/record.js';
import type { ReadOptions } from './collection.js';
import { type NumberRow, numberRows, pointOnBoard, unexpectedLine } from './number-rows.js';

const HEAD_ROWS = 3;

/** Yixin-Board's save: height, width and the count of moves, then `y x` for each. */
export function readSav(text: string, options: ReadOptions): GameRecord {
  const rows: NumberRow[] = [];
  for (const row of numberRows(text)) {
    if (rows.length === 0 && row.numbers.length === 0) continue;
    const inHead = rows.length < HEAD_ROWS;
    if (row.numbers.length !== (inHead ? 1 : 2))
      throw unexpectedLine(row, inHead ? 'one number' : 'a row and a column');
    checkLimit(rows.push(row) - HEAD_ROWS, 'moves in a line');
  }
  const [height, width, count] = rows.map(({ numbers }) => numbers[0]);
  const moves = rows.slice(HEAD_ROWS);
  if (moves.length !== count) {
    const cause =
      count === undefined
        ? 'the file is cut short'
        : `${count} moves are promised, but ${moves.length} follow`;
    throw new InputError(`line ${rows.slice(0, HEAD_ROWS).at(-1)?.number}: ${cause}`);
  }
  const record = emptyRecord(options, {
    size: atPlace(`line ${rows[0].number}`, () => checkSize({ width, height })),
  });
  const pointOf = ({ number, numbers: [y, x] }: NumberRow): Point =>
    pointOnBoard(x, y, record.size, `line ${number}: ${y} ${x}`);
  addLine(record.root, moves.map(pointOf));
  return record;
}
