import { atPlace, InputError, quoted } from '../game/errors.js';
import { RENJU } from '../game/rules.js';
import { checkLimit, MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { type GameRecord, type LazyRecord, mainMoves, pickGame, type ReadOptions } from '../record/record.js';
import { looksLikeBinaryPos, readBinaryPos } from './binary-pos.js';
import { readDiagram } from './diagram.js';
import { looksLikeDiagram } from './diagram-grid.js';
import { numberRows } from './number-rows.js';
import { readOffsets } from './offsets.js';
import { PGN_TAG, readPgn } from './pente-org.js';
import { PSQ_HEADER, readPsq, readRec } from './piskvork.js';
import { readPos, startsWithMove } from './pos.js';
import { hasRenLibHeader, looksLikeBareRenLib, readRenLib } from './renlib-read.js';
import { RIF_START, readRif } from './rif.js';
import { readSav } from './sav.js';
import { readSgf } from './sgf-read.js';
import { SGF_START } from './sgf-syntax.js';
import { decodeText, filledLines, normaliseText } from './text.js';
import { looksLikeZip, unzip } from './zip.js';

/** The games of a file. Each is read when it is called for. */
export interface Collection {
  readonly format: Format;
  readonly games: readonly LazyRecord[];
}

export type Format = keyof typeof TEXT_READERS | keyof typeof BINARY_READERS;

type Reader<Content> = (content: Content, options: ReadOptions) => LazyRecord[];

const TEXT_READERS = {
  sgf: readSgf,
  rif: readRif,
  pgn: readPgn,
  psq: single(readPsq),
  rec: single(readRec),
  sav: single(readSav),
  ascii: single(readDiagram),
  offsets: readOffsets,
  pos: readPos,
};

const BINARY_READERS = { renlib: single(readRenLib), 'binary pos': single(readBinaryPos), zip: readZip };

const SIGNATURES = [
  ['sgf', SGF_START],
  ['rif', RIF_START],
  ['pgn', PGN_TAG],
  ['psq', PSQ_HEADER],
] as const;

/** A format shows itself within this many characters, however long the file's title. */
const HEAD_LENGTH = 1 << 15;

/** Tells the format from the content, never from a file's name. */
export function readCollection(content: Uint8Array | string, options: ReadOptions = {}): Collection {
  if (content.length > MAX_FILE_BYTES)
    throw new InputError(`larger than the limit of ${megabytes(MAX_FILE_BYTES)}`);
  const collection = recognise(content, options);
  if (!collection) throw unknownFormat(content);
  if (collection.games.length === 0) throw new InputError('the file holds no game');
  return { ...collection, games: collection.games.map((read) => () => allowingPasses(read())) };
}

/** The first game of a file in any format. */
export function readRecord(content: Uint8Array | string, options: ReadOptions = {}): GameRecord {
  return pickGame(readCollection(content, options).games, 1, (record) => record);
}

function single<Content>(read: (content: Content, options: ReadOptions) => GameRecord): Reader<Content> {
  return (content, options) => [() => read(content, options)];
}

function recognise(content: Uint8Array | string, options: ReadOptions): Collection | undefined {
  if (typeof content !== 'string') {
    const format = binaryFormatOf(content);
    if (format) return { format, games: BINARY_READERS[format](content, options) };
  }
  const text = typeof content === 'string' ? normaliseText(content) : decodeText(content);
  const format = textFormatOf(text.slice(0, HEAD_LENGTH));
  return format && { format, games: TEXT_READERS[format](text, options) };
}

function binaryFormatOf(bytes: Uint8Array): keyof typeof BINARY_READERS | undefined {
  if (looksLikeZip(bytes)) return 'zip';
  if (hasRenLibHeader(bytes)) return 'renlib';
  if (looksLikeBinaryPos(bytes)) return 'binary pos';
  return looksLikeBareRenLib(bytes) ? 'renlib' : undefined;
}

function textFormatOf(head: string): keyof typeof TEXT_READERS | undefined {
  // The earliest signature wins, because a comment can quote any other.
  const found = SIGNATURES.map(([format, signature]) => ({ format, offset: head.search(signature) }));
  const [earliest] = found.filter(({ offset }) => offset >= 0).sort((a, b) => a.offset - b.offset);
  if (earliest) return earliest.format;
  if (looksLikeDiagram(head)) return 'ascii';

  const rows = [...numberRows(head)];
  const start = rows.findIndex(({ numbers, text }) => numbers.length > 0 || startsWithMove(text));
  if (start < 0) return undefined;
  const [first, second] = rows.slice(start).map(({ numbers }) => numbers.length);
  if (first === 1 && second === 1) return 'sav';
  const body = rows.filter(({ numbers }) => numbers.length > 1);
  if (body.length === 0) return rows.some(({ text }) => startsWithMove(text)) ? 'pos' : undefined;
  const followsNames = rows.indexOf(body[0]) >= 2;
  const couldBeMoves = body.every(({ numbers }) => numbers.length <= 3 && numbers[0] >= 0 && numbers[1] >= 0);
  return couldBeMoves && (followsNames || body[0].numbers.length === 3) ? 'rec' : 'offsets';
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
    return recognise(bytes, options)?.games ?? [];
  } catch (error) {
    return [
      () => {
        throw error;
      },
    ];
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
  const known = 'moves such as h8i9j10, SGF, psq, rec, RenLib, pos, sav, RIF, PGN, offsets and diagrams';
  return new InputError(
    `line ${line.number}: ${quoted(line.text)} begins no known format; Tessera reads ${known}`,
  );
}
