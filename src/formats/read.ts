import { atPlace, InputError, quoted } from '../game/errors.js';
import { RENJU } from '../game/rules.js';
import { checkLimit, MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { type GameRecord, mainMoves } from '../record/record.js';
import { asStones } from '../record/setup.js';
import { readBinaryPos } from './binary-pos.js';
import { readCcgc } from './ccgc.js';
import { failing, type LazyRecord, pickGame, type ReadOptions } from './collection.js';
import { readDiagram } from './diagram/read.js';
import { decodeFile, decodeText } from './encoding.js';
import { readOffsets } from './offsets.js';
import { readPgn } from './pgn/read.js';
import { readPsq, readRec } from './piskvork.js';
import { readPos } from './pos.js';
import {
  type BinaryFormat,
  binaryFormatOf,
  HEAD_LENGTH,
  type TextFormat,
  textFormatOf,
} from './recognise.js';
import { readRenLib } from './renlib/read.js';
import { readRif } from './rif/read.js';
import { readSav } from './sav.js';
import { readSgf } from './sgf/read.js';
import { readLinks } from './site-links.js';
import { FORMATS, type Format } from './table.js';
import { filledLines, normaliseText } from './text.js';
import { looksLikeZip, unzip } from './zip.js';

/** The games of a file. Each is read when it is called for. */
export interface Collection {
  readonly format: Format;
  readonly games: readonly LazyRecord[];
  /** Of the file as a whole, in words for the user. Each game has its own too. */
  readonly warnings: readonly string[];
}

/** A game of a collection, counted from 1, or why it cannot be read. */
export type Entry = { readonly number: number } & (
  | { readonly record: GameRecord; readonly fault?: undefined }
  | { readonly record?: undefined; readonly fault: string }
);

type Reader<Content> = (content: Content, options: ReadOptions) => LazyRecord[];

const TEXT_READERS: Readonly<Record<TextFormat, Reader<string>>> = {
  sgf: readSgf,
  rif: readRif,
  pgn: readPgn,
  ccgc: readCcgc,
  psq: single(readPsq),
  rec: single(readRec),
  sav: single(readSav),
  ascii: single(readDiagram),
  offsets: readOffsets,
  link: readLinks,
  pos: readPos,
};

const BINARY_READERS: Readonly<Record<BinaryFormat, Reader<Uint8Array>>> = {
  renlib: single(readRenLib),
  'binary pos': single(readBinaryPos),
  zip: readZip,
};

/** Tells the format from the content, never from a file's name. */
export function readCollection(content: Uint8Array | string, options: ReadOptions = {}): Collection {
  if (content.length > MAX_FILE_BYTES)
    throw new InputError(`larger than the limit of ${megabytes(MAX_FILE_BYTES)}`);
  const collection = collectionIn(content, options);
  if (!collection) throw unknownFormat(content);
  if (collection.games.length === 0) throw new InputError('the file holds no game');
  const finish = (record: GameRecord): GameRecord =>
    options.stones ? asStones(record, options) : allowingPasses(record);
  return { ...collection, games: collection.games.map((read) => () => finish(read())) };
}

/** The first game of a file in any format. */
export function readRecord(content: Uint8Array | string, options: ReadOptions = {}): GameRecord {
  return pickGame(readCollection(content, options).games, 1, (record) => record);
}

/** One game at a time, keeping none. A bad game does not stop the rest; a file that cannot be opened throws. */
export function* eachGame(content: Uint8Array | string, options: ReadOptions = {}): Generator<Entry> {
  for (const [index, read] of readCollection(content, options).games.entries())
    yield entryOf(index + 1, read);
}

function entryOf(number: number, read: LazyRecord): Entry {
  try {
    return { number, record: read() };
  } catch (error) {
    if (error instanceof InputError) return { number, fault: error.message };
    throw error;
  }
}

function single<Content>(read: (content: Content, options: ReadOptions) => GameRecord): Reader<Content> {
  return (content, options) => [() => read(content, options)];
}

function collectionIn(content: Uint8Array | string, options: ReadOptions): Collection | undefined {
  if (typeof content !== 'string') {
    const format = binaryFormatOf(content);
    if (format) return { format, games: BINARY_READERS[format](content, options), warnings: [] };
  }
  const { text, warnings } =
    typeof content === 'string'
      ? { text: normaliseText(content), warnings: [] }
      : decodeFile(content, options.encoding);
  const format = textFormatOf(text);
  return format && { format, games: TEXT_READERS[format](text, options), warnings };
}

/** Files that hold no game, such as a read-me, are passed over. So is an archive inside the archive. */
function readZip(archive: Uint8Array, options: ReadOptions): LazyRecord[] {
  const games: LazyRecord[] = [];
  for (const { name, bytes } of unzip(archive)) {
    if (looksLikeZip(bytes)) continue;
    for (const read of gamesOrFault(bytes, options)) {
      checkLimit(
        games.push(() => atPlace(quoted(name), read)),
        'games in a file',
      );
    }
  }
  return games;
}

/** A damaged file of an archive counts as one game, which fails when it is picked. */
function gamesOrFault(bytes: Uint8Array, options: ReadOptions): readonly LazyRecord[] {
  try {
    return collectionIn(bytes, options)?.games ?? [];
  } catch (error) {
    return [failing(error)];
  }
}

/** Only Renju has passes, so one tells more than the default does. */
function allowingPasses(record: GameRecord): GameRecord {
  const needsPasses = record.ruleAssumed && !record.rule.passes && mainMoves(record).includes('pass');
  return needsPasses ? { ...record, rule: RENJU } : record;
}

function unknownFormat(content: Uint8Array | string): InputError {
  const [line] = filledLines(
    typeof content === 'string' ? content : decodeText(content.subarray(0, HEAD_LENGTH)),
  );
  if (!line) return new InputError('the file is empty');
  const known = Object.keys(FORMATS).join(', ');
  return new InputError(
    `line ${line.number}: ${quoted(line.text)} begins no known format; Tessera reads moves such as h8i9j10, and ${known}`,
  );
}
