import { InputError } from '../game/errors.js';
import type { Coords } from '../game/notation.js';
import { FREESTYLE } from '../game/rules.js';
import { type GameRecord, mainLine, type RecordNode } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { inventOrder } from '../record/setup.js';
import { joinBytes } from './bytes.js';
import { writeDiagram } from './diagram/write.js';
import { PARTS, type RecordPart } from './parts.js';
import { writePsq } from './piskvork.js';
import { writePos } from './pos.js';
import { renLibPieces } from './renlib/write.js';
import { RifDatabase } from './rif/write.js';
import { writeSgf } from './sgf/write.js';
import { FORMATS, type WritableFormat } from './table.js';

interface WriteOptions {
  readonly coords?: Coords;
}

type Content = string | Uint8Array;

/** A file that takes games one by one, so that a large collection is never held as records. */
export interface GameFile {
  /** Throws an `InputError` when the format cannot hold the game. */
  add(record: GameRecord): void;
  /** Text, unless the format is binary. */
  content(): Content;
}

const WRITERS = {
  pos: (record, options) => writePos(asMoves(record), options),
  psq: (record) => writePsq(asMoves(record)),
  sgf: writeSgf,
  renlib: (record) => joinBytes([...libraryPieces(record)]),
  ascii: writeDiagram,
} satisfies Record<Exclude<WritableFormat, 'rif'>, (record: GameRecord, options: WriteOptions) => Content>;

export function newGameFile(format: WritableFormat, options: WriteOptions = {}): GameFile {
  if (format === 'rif') {
    const database = new RifDatabase();
    return { add: (record) => database.add(asMoves(record)), content: () => database.text() };
  }
  const pieces: Content[] = [];
  return {
    add(record: GameRecord): void {
      if (pieces.length > 0 && !FORMATS[format].holdsMany)
        throw new InputError(`${format} holds one game: use sgf`);
      pieces.push(WRITERS[format](record, options));
    },
    content: () => (pieces.length === 1 ? pieces[0] : pieces.join('')),
  };
}

export function writeCollection(
  records: Iterable<GameRecord>,
  format: WritableFormat,
  options?: WriteOptions,
): Content {
  const file = newGameFile(format, options);
  for (const record of records) file.add(record);
  return file.content();
}

export function writeRecord(record: GameRecord, format: WritableFormat, options?: WriteOptions): Content {
  return writeCollection([record], format, options);
}

/** A RenLib file, a piece at a time. */
export function libraryPieces(record: GameRecord): Iterable<Uint8Array> {
  return renLibPieces(asMoves(record));
}

/** What the record holds and the format has no place for, in words. */
export function droppedBy(record: GameRecord, format: WritableFormat): string[] {
  const { keeps = [], customaryRule = FREESTYLE.name } = FORMATS[format];
  const isKept = (part: RecordPart): boolean =>
    keeps.includes(part) || (part === 'rule' && record.rule.name === customaryRule);
  return Object.entries(PARTS)
    .filter(([part, [, isIn]]) => !isKept(part as RecordPart) && isIn(record))
    .map(([, [words]]) => words);
}

/** For the formats that have no setup: its stones are played, in an order that the referee allows. */
function asMoves(record: GameRecord): GameRecord {
  const lastEdit = mainLine(record).findLast((node) => node.edit);
  if (!record.setup && !lastEdit) return record;
  const { edit: _, ...start } = lastEdit ?? record.root;
  let root: RecordNode = start;
  for (const move of inventOrder(replayRecord(record, { keepAfterEnd: true }).game).reverse())
    root = { children: [{ ...root, move }] };
  return { ...record, setup: undefined, root };
}
