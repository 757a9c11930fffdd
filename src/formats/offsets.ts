import { atPlace } from '../game/errors.js';
import type { Point } from '../game/types.js';
import { addLine, emptyRecord } from '../record/draft.js';
import { checkLimit } from '../record/limits.js';
import type { GameRecord } from '../record/record.js';
import type { LazyRecord, ReadOptions } from './collection.js';
import { isSpoiltRow, type NumberRow, numberRows, pointOnBoard, unexpectedLine } from './number-rows.js';
import { isComment } from './text.js';

/** Gomocup's openings: one a line, as `dx,dy` pairs counted from the centre. */
export function readOffsets(text: string, options: ReadOptions): LazyRecord[] {
  const games: LazyRecord[] = [];
  for (const row of numberRows(text)) {
    const isTitle = games.length === 0 && row.numbers.length === 0 && !isSpoiltRow(row);
    if (isTitle || isComment(row)) continue;
    checkLimit(
      games.push(() => readOpening(row, options)),
      'games in a file',
    );
  }
  return games;
}

function readOpening(row: NumberRow, options: ReadOptions): GameRecord {
  const { numbers } = row;
  if (numbers.length === 0 || numbers.length % 2 === 1)
    throw unexpectedLine(row, 'pairs such as "0,0, 1,-1"');
  const record = emptyRecord(options);
  const { size } = record;
  const advice = options.size ? '' : '; the file names no size, so give --size';
  const pointOf = (_: unknown, index: number): Point => {
    const [dx, dy] = numbers.slice(2 * index, 2 * index + 2);
    return pointOnBoard((size.width >> 1) + dx, (size.height >> 1) + dy, size, `${dx},${dy}`, advice);
  };
  atPlace(`line ${row.number}`, () =>
    addLine(record.root, Array.from({ length: numbers.length / 2 }, pointOf)),
  );
  return record;
}
