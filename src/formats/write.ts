import { addLine, type GameRecord, mainLine, type ReadOptions, type RecordNode } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { inventOrder } from '../record/setup.js';
import { writeDiagram } from './diagram.js';
import { writePsq } from './piskvork.js';
import { writePos } from './pos.js';
import { writeRenLib } from './renlib-write.js';
import { writeSgf } from './sgf-write.js';

export type WritableFormat = keyof typeof WRITERS;

type WriteOptions = Pick<ReadOptions, 'coords'>;

const WRITERS = {
  pos: (record: GameRecord, options: WriteOptions): string => writePos(asMoves(record), options),
  psq: (record: GameRecord): string => writePsq(asMoves(record)),
  sgf: writeSgf,
  renlib: (record: GameRecord): Uint8Array => writeRenLib(asMoves(record)),
  ascii: writeDiagram,
};

export const WRITABLE_FORMATS = Object.keys(WRITERS) as WritableFormat[];

/** Text for every format but RenLib. Throws an `InputError` when the format cannot hold the game. */
export function writeRecord(
  record: GameRecord,
  format: WritableFormat,
  options: WriteOptions = {},
): string | Uint8Array {
  return WRITERS[format](record, options);
}

/** What the record holds and the format has no place for, in words. */
export function droppedBy({ root }: GameRecord, format: WritableFormat): string[] {
  if (format === 'sgf' || format === 'renlib') return [];
  const nodes = [root, ...mainLine({ root })];
  return [
    ...(nodes.some(({ comment, labels }) => comment || labels) ? ['comments'] : []),
    ...(nodes.some(({ children }) => children.length > 1) ? ['variations'] : []),
  ];
}

/** For the formats that have no setup: its stones are played, in an order that the referee allows. */
function asMoves(record: GameRecord): GameRecord {
  const lastEdit = mainLine(record).findLast((node) => node.edit);
  if (!record.setup && !lastEdit) return record;
  const order = inventOrder(replayRecord(record, { keepAfterEnd: true }).game);
  const root: RecordNode = { children: [] };
  const { children, comment, labels } = lastEdit ?? record.root;
  Object.assign(addLine(root, order).at(-1) ?? root, { children, comment, labels });
  return { ...record, setup: undefined, root };
}
