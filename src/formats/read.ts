import { atPlace, InputError, quoted } from '../game/errors.js';
import { RENJU } from '../game/rules.js';
import { checkLimit, MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { type GameRecord, mainMoves, withWarnings } from '../record/record.js';
import { asStones } from '../record/setup.js';
import { readBinaryPos } from './binary-pos.js';
import { readCcgc } from './ccgc.js';
import { describePassedOver, failing, type LazyRecord, pickGame, type ReadOptions } from './collection.js';
import { readDiagram } from './diagram/read.js';
import { decodeFile, decodeText } from './encoding.js';
import { readOffsets } from './offsets.js';
import { readPgn } from './pgn/read.js';
import { holdsChess } from './pgn/syntax.js';
import { readPsq, readRec } from './piskvork.js';
import { readPos } from './pos.js';
import {
  type BinaryFormat,
  binaryFormatOf,
  HEAD_LENGTH,
  isBinary,
  type TextFormat,
  textFormatOf,
} from './recognise.js';
import { readRenLib } from './renlib/read.js';
import { readRif } from './rif/read.js';
import { readSav } from './sav.js';
import { readSavedGame } from './saved-game.js';
import { readSgf } from './sgf/read.js';
import { readLinks } from './site-links.js';
import { FORMATS, type Format } from './table.js';
import { filledLines, normaliseText, withoutColours } from './text.js';
import { looksLikeZip, unzip, type ZipEntry } from './zip.js';

/** The games of a file. Each is read when it is called for. */
export interface Collection {
  readonly format: Format;
  readonly games: readonly LazyRecord[];
  /** The game that is meant where none is picked, if not the first: a saved match's latest round. */
  readonly usualGame?: number;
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
  saved: readSavedGame,
};

const BINARY_READERS: Readonly<Record<Exclude<BinaryFormat, 'zip'>, Reader<Uint8Array>>> = {
  renlib: single(readRenLib),
  'binary pos': single(readBinaryPos),
};

/** Tells the format from the content, never from a file's name. */
export function readCollection(content: Uint8Array | string, options: ReadOptions = {}): Collection {
  if (content.length > MAX_FILE_BYTES)
    throw new InputError(`larger than the limit of ${megabytes(MAX_FILE_BYTES)}`);
  const collection = collectionIn(content, options);
  if (!collection) throw unknownFormat(content);
  if (collection.games.length === 0) throw new InputError('not a game file: it holds no game');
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
    if (format === 'zip') return readZip(content, options);
    if (format) return { format, games: BINARY_READERS[format](content, options), warnings: [] };
  }
  const decoded =
    typeof content === 'string'
      ? { text: normaliseText(content), warnings: [] }
      : decodeFile(content, options.encoding);
  const text = withoutColours(decoded.text);
  const format = textFormatOf(text);
  if (!format) return undefined;
  const games = TEXT_READERS[format](text, options);
  return {
    format,
    games,
    warnings: decoded.warnings,
    ...(format === 'saved' && { usualGame: games.length }),
  };
}

/** Files that hold no game, such as a read-me, are passed over. So is an archive inside the archive. */
function readZip(archive: Uint8Array, options: ReadOptions): Collection {
  const games: LazyRecord[] = [];
  const passedOver: string[] = [];
  for (const entry of unzip(archive)) {
    const found = gamesOfEntry(entry, options);
    if (found.length === 0) passedOver.push(entry.name);
    for (const read of found) {
      checkLimit(
        games.push(() => atPlace(quoted(entry.name), read)),
        'games in a file',
      );
    }
  }
  const warnings = passedOver.length > 0 ? [describePassedOver(passedOver.length, passedOver)] : [];
  return { format: 'zip', games, warnings };
}

/** A damaged file of an archive counts as one game, which fails when it is picked. */
function gamesOfEntry(entry: ZipEntry, options: ReadOptions): readonly LazyRecord[] {
  try {
    const bytes = entry.read();
    const found = looksLikeZip(bytes) ? undefined : collectionIn(bytes, options);
    return found?.games.map((read) => () => withWarnings(read(), found.warnings)) ?? [];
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
  const head = content.slice(0, HEAD_LENGTH);
  const text = typeof head === 'string' ? head : decodeText(head);
  const [line] = filledLines(text);
  if (!line) return new InputError('the file is empty');
  if (holdsChess(text))
    return new InputError('not a game file: it holds chess moves; from c-gomoku-cli, open its SGF instead');
  const isRubbish = isBinary(text) || /[^\P{Cc}\t]/u.test(line.text);
  const cause = isRubbish ? 'it is binary, in' : `line ${line.number}: ${quoted(line.text)} begins`;
  const known = Object.keys(FORMATS).join(', ');
  return new InputError(
    `not a game file: ${cause} no known format; Tessera reads moves such as h8i9j10, and ${known}`,
  );
}
