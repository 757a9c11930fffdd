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
export const MAX_BRANCHES = 1000;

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

/** A position that a search looked at, and its own best turn. The line leads there from the game after so many steps. */
const BRANCH = z.object({
  after: z.int().min(0).max(255),
  line: z.array(CELL).max(255),
  steps: z.array(STEP).min(1).max(2),
});

export const SELF_PLAY_GAME = z.object({
  opening: z.array(CELL).max(255),
  steps: z.array(STEP).max(255),
  branches: z.array(BRANCH).max(MAX_BRANCHES).optional(),
  /** Version 1 has none. */
  result: z.enum(['first', 'second', 'draw']).optional(),
});

export type SelfPlayGame = z.infer<typeof SELF_PLAY_GAME>;
export type SelfPlayStep = z.infer<typeof STEP>;
export type Branch = z.infer<typeof BRANCH>;

/** One of `count` parts of a game, which take its steps, and its branches, in turn. */
export interface Portion {
  readonly index: number;
  readonly count: number;
}

export const WHOLE_GAME: Portion = { index: 0, count: 1 };

export function isInPortion(number: number, { index, count }: Portion): boolean {
  return number % count === index;
}

export function positionsOf({ steps, branches = [] }: SelfPlayGame): number {
  return branches.reduce((sum, branch) => sum + branch.steps.length, steps.length);
}

/** In the high byte of the opening's length. A game of version 1 has 0 there, and three words to a step. */
const RESULTS = [undefined, 'first', 'second', 'draw'] as const;
const NO_SCORE = -0x8000;
/** In place of a step's first cell. */
const BRANCH_MARK = -1;
const CELL_BITS = 12;
const HEADER_WORDS = 3;

export function packGame(
  number: number,
  { opening, steps, branches = [], result }: SelfPlayGame,
): Int16Array {
  const stepWords = ({ played, best, score = NO_SCORE, tries }: SelfPlayStep): number[] => [
    played,
    best,
    score,
    ...(result ? [tries.length, ...tries.map(({ cell, effort }) => cell | (effort << CELL_BITS))] : []),
  ];
  const branchWords = (branch: Branch): number[] => [
    BRANCH_MARK,
    branch.after | (branch.line.length << 8),
    ...branch.line,
    ...branch.steps.flatMap(stepWords),
  ];
  const header = [number, number >>> 16, opening.length | (RESULTS.indexOf(result) << 8)];
  return Int16Array.from([
    ...header,
    ...opening,
    ...steps.flatMap(stepWords),
    ...branches.flatMap(branchWords),
  ]);
}

function wordsOf(bytes: Uint8Array): Int16Array {
  return new Int16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);
}

/** Tells where each step and each branch begins. */
function walk(
  words: Int16Array,
  onStep: (at: number, tryCount: number) => void,
  onBranch?: (at: number) => void,
): void {
  const hasTries = words[2] >> 8 !== 0;
  for (let at = HEADER_WORDS + (words[2] & 0xff); at + 2 < words.length; ) {
    if (words[at] === BRANCH_MARK) {
      onBranch?.(at);
      at += 2 + lineLengthAt(words, at);
    } else {
      const tryCount = hasTries ? words[at + 3] & 0xff : 0;
      onStep(at, tryCount);
      at += 3 + Number(hasTries) + tryCount;
    }
  }
}

function lineLengthAt(words: Int16Array, branch: number): number {
  return (words[branch + 1] >> 8) & 0xff;
}

/** It has every step, but only the portion's branches. */
export function unpackGame(bytes: Uint8Array, portion: Portion = WHOLE_GAME): SelfPlayGame {
  const words = wordsOf(bytes);
  const cellsAt = (at: number, count: number): number[] => [...words.subarray(at, at + count)];
  const steps: SelfPlayStep[] = [];
  const branches: Branch[] = [];
  let stepsInHand: SelfPlayStep[] | undefined = steps;
  let branchCount = 0;
  const addStep = (at: number, tryCount: number): void => {
    stepsInHand?.push({
      played: words[at],
      best: words[at + 1],
      score: words[at + 2] === NO_SCORE ? undefined : words[at + 2],
      tries: cellsAt(at + 4, tryCount).map((word) => ({
        cell: word & ((1 << CELL_BITS) - 1),
        effort: (word & 0xffff) >> CELL_BITS,
      })),
    });
  };
  const addBranch = (at: number): void => {
    stepsInHand = isInPortion(branchCount++, portion) ? [] : undefined;
    if (!stepsInHand) return;
    const line = cellsAt(at + 2, lineLengthAt(words, at));
    branches.push({ after: words[at + 1] & 0xff, line, steps: stepsInHand });
  };
  walk(words, addStep, addBranch);
  const opening = cellsAt(HEADER_WORDS, words[2] & 0xff);
  return { opening, steps, ...(branches.length > 0 && { branches }), result: RESULTS[words[2] >> 8] };
}

/** What an index of games needs, without unpacking them. The steps of branches count too. */
export function summaryOf(bytes: Uint8Array): { number: number; stepCount: number } {
  const words = wordsOf(bytes);
  let stepCount = 0;
  walk(words, () => stepCount++);
  return { number: (words[0] & 0xffff) | (words[1] << 16), stepCount };
}
