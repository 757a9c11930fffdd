// Self-play data: the letters TSSP, a version, then records. The first holds the settings as JSON, and each
// other a game. All numbers are little-endian.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { checksum } from '../eval/checksum.js';
import { atPlace, InputError } from '../game/errors.js';
import { MAX_SIDE, MIN_SIDE } from '../game/geometry.js';
import { AppendLog } from '../hosts/log/append-log.js';
import { checksummed } from '../hosts/log/framing.js';
import { type LogFormat, type LogReader, readingLog } from '../hosts/log/log-reader.js';
import { jsonOrNothing } from '../record/json-text.js';
import { refuseNewer } from '../record/versions.js';
import { type Portion, packGame, type SelfPlayGame, summaryOf, unpackGame } from './self-play-game.js';

const side = z.int().min(MIN_SIDE).max(MAX_SIDE);

export const SIZE = z.object({ width: side, height: side });
export const FINGERPRINT = z.string().regex(/^[0-9a-f]{8}$/);

export const SETTINGS = z.object({
  rule: z.string(),
  size: SIZE,
  nodes: z.int().min(1),
  /** For each position from inside a search. Without them the games have no branches. */
  branchNodes: z.int().min(0).optional(),
  seed: z.int().min(0),
  /** Absent where each of a queue's workers chose its own. */
  weights: FINGERPRINT.optional(),
  /** The games were kept from tuning or trials, so no nodes or seed would give them again. */
  isKept: z.boolean().optional(),
});

export type SelfPlaySettings = z.infer<typeof SETTINGS>;

export interface SelfPlayData {
  readonly path: string;
  readonly version: number;
  readonly settings: SelfPlaySettings;
  /** Where each game's record starts, by its number in the run. */
  readonly games: ReadonlyMap<number, number>;
  /** How many positions each game has, by its number. */
  readonly lengths: ReadonlyMap<number, number>;
  /** For each game, a number that only a copy of it shares. */
  readonly identities: readonly number[];
  readonly positions: number;
  /** Where the settings end. */
  readonly gamesAt: number;
  /** Where the last whole record ends. A kill can leave part of another after it. */
  readonly wholeBytes: number;
}

/** A portion of the game whose record starts at an offset. */
export interface PlacedPortion extends Portion {
  readonly offset: number;
}

export interface OpenData extends SelfPlayData {
  add(number: number, game: SelfPlayGame): void;
  close(): void;
}

const MAGIC = 'TSSP';
const VERSION = 2;
const HEADER_BYTES = 8;
const MAX_RECORD_BYTES = 2 ** 20;
const FORMAT: LogFormat = { ...checksummed(HEADER_BYTES, MAX_RECORD_BYTES), kind: 'self-play file' };

export function encodeStart(settings: SelfPlaySettings): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(VERSION, 4);
  return Buffer.concat([header, FORMAT.frame(Buffer.from(JSON.stringify(settings)))]);
}

export function encodeGame(number: number, game: SelfPlayGame): Buffer {
  return FORMAT.frame(bodyOf(number, game));
}

function bodyOf(number: number, game: SelfPlayGame): Buffer {
  return Buffer.from(packGame(number, game).buffer);
}

function checkHeader(header: Buffer): void {
  if (header.length < HEADER_BYTES || header.toString('latin1', 0, 4) !== MAGIC)
    throw new InputError('not a Tessera self-play file');
  refuseNewer('self-play data', header.readUInt32LE(4), VERSION);
}

function readSettings(log: LogReader): SelfPlaySettings {
  const header = log.header();
  atPlace(log.path, () => checkHeader(header));
  const { data } = SETTINGS.safeParse(jsonOrNothing(String(log.recordAt(HEADER_BYTES)?.body)));
  if (!data) throw log.damagedAt(HEADER_BYTES);
  return data;
}

/** Checks a whole file and notes where its games lie, without keeping them. */
export function readData(path: string): SelfPlayData {
  return readingLog(path, FORMAT, (log) => {
    const settings = readSettings(log);
    const games = new Map<number, number>();
    const lengths = new Map<number, number>();
    const identities: number[] = [];
    let [positions, gamesAt, wholeBytes] = [0, 0, 0];
    for (const { body, at, end } of log.records()) {
      wholeBytes = end;
      if (at === HEADER_BYTES) {
        gamesAt = end;
        continue;
      }
      if (body.length < 6) throw log.damagedAt(at);
      const { number, stepCount } = summaryOf(body);
      games.set(number, at);
      lengths.set(number, stepCount);
      identities.push(checksum(body) * 2 ** 20 + (number % 2 ** 20));
      positions += stepCount;
    }
    return {
      path,
      version: log.header().readUInt32LE(4),
      settings,
      games,
      lengths,
      identities,
      positions,
      gamesAt,
      wholeBytes,
    };
  });
}

export function positionsIn(files: readonly SelfPlayData[]): number {
  return files.reduce((sum, { positions }) => sum + positions, 0);
}

/** The seed of a file that is begun. */
export function seedOfData(path: string): number | undefined {
  return existsSync(path) && statSync(path).size > 0
    ? readingLog(path, FORMAT, readSettings).seed
    : undefined;
}

/** Locks a file for more games, or begins it. `check` may refuse it before anything is written. */
export async function openData(
  path: string,
  settings: SelfPlaySettings,
  check: (begun: SelfPlaySettings) => void,
): Promise<OpenData> {
  const log = new AppendLog(path, FORMAT);
  try {
    if (log.isEmpty) await log.restart(encodeStart(settings));
    let data = readData(path);
    // The weights had another fingerprint in version 1.
    const begun = data.version < VERSION ? { ...data.settings, weights: settings.weights } : data.settings;
    check(begun);
    if (data.version < VERSION) {
      const records = readFileSync(path).subarray(data.gamesAt, data.wholeBytes);
      await log.restart(Buffer.concat([encodeStart(begun), records]));
      data = readData(path);
    }
    return { ...data, add: (number, game) => log.append(bodyOf(number, game)), close: () => log.close() };
  } catch (error) {
    log.close();
    throw error;
  }
}

export function readGames(path: string, portions: readonly PlacedPortion[]): SelfPlayGame[] {
  return readingLog(path, FORMAT, (log) =>
    portions.map((portion) => {
      const record = log.recordAt(portion.offset);
      if (!record) throw log.damagedAt(portion.offset);
      return unpackGame(record.body, portion);
    }),
  );
}
