// Self-play data: the letters TSSP, a version, then records. The first holds the settings as JSON, and each
// other a game. A record is its length, its checksum and its bytes. All numbers are little-endian.
import { z } from 'zod';
import { checksum } from '../eval/checksum.js';
import { InputError } from '../game/errors.js';
import { MAX_SIDE, MIN_SIDE } from '../game/geometry.js';

const cell = z
  .int()
  .min(0)
  .max(MAX_SIDE * MAX_SIDE);
const side = z.int().min(MIN_SIDE).max(MAX_SIDE);

export const SETTINGS = z.object({
  rule: z.string(),
  size: z.object({ width: side, height: side }),
  nodes: z.int().min(1),
  seed: z.int().min(0),
});

export const PLAYED_GAME = z.object({
  opening: z.array(cell).max(255),
  /** For each later stone: where it went, where the search wanted it, and the score for its side. */
  steps: z.array(z.object({ played: cell, best: cell, score: z.int().min(-32767).max(32767) })).max(255),
});

export type Settings = z.infer<typeof SETTINGS>;
export type PlayedGame = z.infer<typeof PLAYED_GAME>;
export type Step = PlayedGame['steps'][number];

export interface SelfPlayData {
  readonly settings: Settings;
  /** By their numbers in the run. */
  readonly games: Map<number, PlayedGame>;
  /** Where the last whole record ends. A kill can leave part of another after it. */
  readonly wholeBytes: number;
}

export const MAX_DATA_BYTES = 2 ** 30;
const MAGIC = 'TSSP';
const VERSION = 1;
const HEADER_BYTES = 8;
const MAX_RECORD_BYTES = 4096;

function record(body: Buffer): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(body.length, 0);
  header.writeUInt32LE(checksum(body), 4);
  return Buffer.concat([header, body]);
}

export function encodeStart(settings: Settings): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(VERSION, 4);
  return Buffer.concat([header, record(Buffer.from(JSON.stringify(settings)))]);
}

/** 16-bit words: the game's number in two, the length of its opening, those cells, then three for each step. */
export function encodeGame(number: number, { opening, steps }: PlayedGame): Buffer {
  const stepWords = steps.flatMap(({ played, best, score }) => [played, best, score]);
  const words = Int16Array.from([number, number >>> 16, opening.length, ...opening, ...stepWords]);
  return record(Buffer.from(words.buffer));
}

function decodeGame(body: Buffer): [number, PlayedGame] {
  const words = new Int16Array(new Uint8Array(body).buffer, 0, body.length >> 1);
  const steps: Step[] = [];
  for (let at = 3 + words[2]; at + 2 < words.length; at += 3) {
    steps.push({ played: words[at], best: words[at + 1], score: words[at + 2] });
  }
  return [(words[0] & 0xffff) | (words[1] << 16), { opening: [...words.subarray(3, 3 + words[2])], steps }];
}

export function parseData(content: Uint8Array, source: string): SelfPlayData {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, 4) !== MAGIC) {
    throw new InputError(`${source}: not a Tessera self-play file`);
  }
  if (bytes.readUInt32LE(4) > VERSION) {
    throw new InputError(
      `${source}: self-play data of version ${bytes.readUInt32LE(4)} needs a newer Tessera`,
    );
  }
  const bodies: Buffer[] = [];
  let at = HEADER_BYTES;
  const damaged = (): InputError => new InputError(`${source}: the self-play file is damaged at byte ${at}`);
  while (at + HEADER_BYTES <= bytes.length) {
    const length = bytes.readUInt32LE(at);
    if (length > MAX_RECORD_BYTES) throw damaged();
    const body = bytes.subarray(at + HEADER_BYTES, at + HEADER_BYTES + length);
    if (body.length < length) break;
    if (checksum(body) !== bytes.readUInt32LE(at + 4)) throw damaged();
    bodies.push(body);
    at += HEADER_BYTES + length;
  }
  try {
    const settings = SETTINGS.parse(JSON.parse(bodies[0].toString()));
    return { settings, games: new Map(bodies.slice(1).map(decodeGame)), wholeBytes: at };
  } catch {
    throw damaged();
  }
}
