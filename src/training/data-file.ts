// Self-play data: the letters TSSP, a version, then records. The first holds the settings as JSON, and each
// other a game. A record is its length, its checksum and its bytes. All numbers are little-endian.
import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { z } from 'zod';
import { checksum } from '../eval/checksum.js';
import { InputError } from '../game/errors.js';
import { MAX_SIDE, MIN_SIDE } from '../game/geometry.js';
import { explainFileError, writeFileAtomically } from '../hosts/files.js';
import { packGame, type SelfPlayGame, summaryOf, unpackGame } from './self-play-game.js';

const side = z.int().min(MIN_SIDE).max(MAX_SIDE);

export const SIZE = z.object({ width: side, height: side });
export const FINGERPRINT = z.string().regex(/^[0-9a-f]{8}$/);

export const SETTINGS = z.object({
  rule: z.string(),
  size: SIZE,
  nodes: z.int().min(1),
  seed: z.int().min(0),
  /** Absent where each of a queue's workers chose its own. */
  weights: FINGERPRINT.optional(),
  /** The games were kept from tuning or trials, so no nodes or seed would give them again. */
  isKept: z.boolean().optional(),
});

export type SelfPlaySettings = z.infer<typeof SETTINGS>;

export interface SelfPlayData {
  readonly path: string;
  readonly settings: SelfPlaySettings;
  /** Where each game's record starts, by its number in the run. */
  readonly games: ReadonlyMap<number, number>;
  readonly positions: number;
  /** Where the last whole record ends. A kill can leave part of another after it. */
  readonly wholeBytes: number;
}

const MAGIC = 'TSSP';
const VERSION = 2;
const HEADER_BYTES = 8;
const MAX_RECORD_BYTES = 2 ** 14;

function record(body: Buffer): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(body.length, 0);
  header.writeUInt32LE(checksum(body), 4);
  return Buffer.concat([header, body]);
}

export function encodeStart(settings: SelfPlaySettings): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(VERSION, 4);
  return Buffer.concat([header, record(Buffer.from(JSON.stringify(settings)))]);
}

export function encodeGame(number: number, game: SelfPlayGame): Buffer {
  return record(Buffer.from(packGame(number, game).buffer));
}

function withFile<Result>(path: string, read: (file: number) => Result): Result {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return read(file);
  } catch (error) {
    throw explainFileError(error, `cannot read ${path}`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function damaged(path: string, at: number): InputError {
  return new InputError(`${path}: the self-play file is damaged at byte ${at}`);
}

const page = Buffer.alloc(HEADER_BYTES + MAX_RECORD_BYTES);

/** A record's bytes, which the next read overwrites. Undefined if the file ends within it. */
function readRecord(file: number, path: string, at: number): Buffer | undefined {
  const filled = readSync(file, page, 0, page.length, at);
  if (filled < HEADER_BYTES) return undefined;
  const end = HEADER_BYTES + page.readUInt32LE(0);
  if (end > page.length) throw damaged(path, at);
  if (end > filled) return undefined;
  const body = page.subarray(HEADER_BYTES, end);
  if (checksum(body) !== page.readUInt32LE(4)) throw damaged(path, at);
  return body;
}

function checkVersion(file: number, path: string): void {
  if (readSync(file, page, 0, HEADER_BYTES, 0) < HEADER_BYTES || page.toString('latin1', 0, 4) !== MAGIC)
    throw new InputError(`${path}: not a Tessera self-play file`);
  if (page.readUInt32LE(4) > VERSION)
    throw new InputError(`${path}: self-play data of version ${page.readUInt32LE(4)} needs a newer Tessera`);
}

function parseSettings(body: Buffer | undefined, path: string): SelfPlaySettings {
  try {
    return SETTINGS.parse(JSON.parse(String(body)));
  } catch {
    throw damaged(path, HEADER_BYTES);
  }
}

/** Checks a whole file and notes where its games lie, without keeping them. */
export function readData(path: string): SelfPlayData {
  return withFile(path, (file) => {
    checkVersion(file, path);
    const first = readRecord(file, path, HEADER_BYTES);
    const settings = parseSettings(first, path);
    const games = new Map<number, number>();
    let positions = 0;
    let at = 2 * HEADER_BYTES + (first?.length ?? 0);
    for (let body = readRecord(file, path, at); body; body = readRecord(file, path, at)) {
      if (body.length < 6) throw damaged(path, at);
      const { number, stepCount } = summaryOf(body);
      games.set(number, at);
      positions += stepCount;
      at += HEADER_BYTES + body.length;
    }
    return { path, settings, games, positions, wholeBytes: at };
  });
}

/** Readies a file for more games, or begins it. `check` may refuse it before an unfinished record is cut off. */
export async function openData(
  path: string,
  settings: SelfPlaySettings,
  check: (begun: SelfPlaySettings) => void,
): Promise<SelfPlayData> {
  if (!existsSync(path)) await writeFileAtomically(path, encodeStart(settings));
  const data = readData(path);
  check(data.settings);
  truncateSync(path, data.wholeBytes);
  // A release that knows only the older games must not take the newer ones for such.
  writeFileSync(path, encodeStart(settings).subarray(0, HEADER_BYTES), { flag: 'r+' });
  return data;
}

export function appendGame(path: string, number: number, game: SelfPlayGame): void {
  try {
    appendFileSync(path, encodeGame(number, game));
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
}

export function readGames(path: string, offsets: readonly number[]): SelfPlayGame[] {
  return withFile(path, (file) =>
    offsets.map((at) => {
      const body = readRecord(file, path, at);
      if (!body) throw damaged(path, at);
      return unpackGame(body);
    }),
  );
}
