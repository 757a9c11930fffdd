// A game of self-play, and the 16-bit words that store it.
import { z } from 'zod';
import { MAX_SIDE } from '../game/geometry.js';

export const DRAWN_AT_STONES = 150;
/** Most games that last so long are drawn, and they would take two fifths of the time. */
export const LATE_STONES = 80;
/** An effort is this times the square root of a stone's share of the nodes. */
export const FULL_EFFORT = 15;
/** In place of an effort: the search showed that the stone loses. */
export const REFUTED = 0;
export const MAX_TRIES = 16;

const CELL = z
  .int()
  .min(0)
  .max(MAX_SIDE * MAX_SIDE);

const STEP = z.object({
  played: CELL,
  /** Where the search wanted the stone. */
  best: CELL,
  /** For the stone's side. Only a finished depth gives one, and a forced move has none. */
  score: z.int().min(-32767).max(32767).optional(),
  /** The stones on which that search spent most. Version 1 has none. */
  tries: z.array(z.object({ cell: CELL, effort: z.int().min(REFUTED).max(FULL_EFFORT) })).max(MAX_TRIES),
});

export const SELF_PLAY_GAME = z.object({
  opening: z.array(CELL).max(255),
  steps: z.array(STEP).max(255),
  /** Version 1 has none. */
  result: z.enum(['first', 'second', 'draw']).optional(),
});

export type SelfPlayGame = z.infer<typeof SELF_PLAY_GAME>;
export type SelfPlayStep = z.infer<typeof STEP>;

/** In the high byte of the opening's length. A game of version 1 has 0 there, and three words to a step. */
const RESULTS = [undefined, 'first', 'second', 'draw'] as const;
const NO_SCORE = -0x8000;
const CELL_BITS = 12;
const HEADER_WORDS = 3;

export function packGame(number: number, { opening, steps, result }: SelfPlayGame): Int16Array {
  const stepWords = steps.flatMap(({ played, best, score = NO_SCORE, tries }) => [
    played,
    best,
    score,
    ...(result ? [tries.length, ...tries.map(({ cell, effort }) => cell | (effort << CELL_BITS))] : []),
  ]);
  const lengthAndResult = opening.length | (RESULTS.indexOf(result) << 8);
  return Int16Array.from([number, number >>> 16, lengthAndResult, ...opening, ...stepWords]);
}

export function unpackGame(bytes: Uint8Array): SelfPlayGame {
  const words = new Int16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);
  const result = RESULTS[words[2] >> 8];
  let at = HEADER_WORDS + (words[2] & 0xff);
  const opening = [...words.subarray(HEADER_WORDS, at)];
  const steps: SelfPlayStep[] = [];
  while (at + 2 < words.length) {
    const [played, best, score] = [words[at++], words[at++], words[at++]];
    const tries: SelfPlayStep['tries'] = [];
    for (let count = result ? words[at++] : 0; count > 0; count--, at++)
      tries.push({ cell: words[at] & ((1 << CELL_BITS) - 1), effort: (words[at] & 0xffff) >> CELL_BITS });
    steps.push({ played, best, score: score === NO_SCORE ? undefined : score, tries });
  }
  return { opening, steps, result };
}

/** What an index of games needs, without unpacking them. */
export function summaryOf(bytes: Uint8Array): { number: number; stepCount: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const hasTries = bytes[5] !== 0;
  let stepCount = 0;
  for (let at = 2 * (HEADER_WORDS + bytes[4]); at + 6 <= bytes.length; stepCount++)
    at += hasTries ? 8 + 2 * bytes[at + 6] : 6;
  return { number: view.getInt32(0, true), stepCount };
}
