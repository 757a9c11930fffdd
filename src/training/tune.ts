// SPSA. Each pair of games is between the margins nudged at random and their mirror image, and every margin
// then moves a little towards the side that won.
import { z } from 'zod';
import { inParallel } from '../arena/queue/runner.js';
import { sum } from '../arena/statistics.js';
import type { Weights } from '../eval/weights.js';
import { type Random, seededRandom } from '../game/random.js';
import type { Rule, Size } from '../game/types.js';
import {
  MARGIN_NAMES,
  MARGIN_RANGES,
  type MarginName,
  type Margins,
  marginsFrom,
  withinRange,
} from '../search/margins.js';
import type { PairRunner } from './games/game-runner.js';
import type { SearchAllowance } from './games/orders.js';
import { allowanceFlags, gameFlags } from './recipe.js';
import { RunState } from './run-state.js';

export interface Tuning {
  readonly weights: Weights;
  readonly rule: Rule;
  readonly size: Size;
  readonly allowance: SearchAllowance;
  readonly games: number;
  /** The margins to tune; by default all that the allowance gives a say. */
  readonly only?: readonly MarginName[];
  readonly seed: number;
  readonly statePath: string;
  readonly runner: PairRunner;
  readonly signal?: AbortSignal;
  readonly onProgress?: (games: number) => void;
}

export interface Tuned {
  readonly weights: Weights;
  /** Fewer than were asked for if it was stopped. */
  readonly games: number;
}

/** It may be older than some of the margins. */
const STATE = z.object({ pairs: z.int().min(0), margins: z.partialRecord(z.enum(MARGIN_NAMES), z.number()) });

/** How many nudges a margin moves for each game more that one side won. It falls from the first to the last. */
const FIRST_GAIN = 0.035;
const LAST_GAIN = 0.004;
const SAVE_EVERY_PAIRS = 25;
/** These trade time, which a limit on nodes does not count. */
const TIME_MARGINS: readonly MarginName[] = [
  'glanceMargin',
  'glanceDepth',
  'usualTime',
  'doubtTime',
  'leadTime',
  'worryingDrop',
];

type Nudges = readonly (readonly [name: MarginName, nudge: number])[];

function randomNudges(names: readonly MarginName[], random: Random): Nudges {
  return names.map((name) => [name, (random() < 0.5 ? -1 : 1) * MARGIN_RANGES[name][3]]);
}

function nudged(margins: Margins, nudges: Nudges, scale: number): Margins {
  const moved = nudges.map(([name, nudge]) => [name, withinRange(name, margins[name] + scale * nudge)]);
  return { ...margins, ...Object.fromEntries(moved) };
}

/** With an offset that is random from 0 to 1, a fraction counts on average. */
function rounded(margins: Margins, offset: () => number): Margins {
  return marginsFrom(
    Object.fromEntries(MARGIN_NAMES.map((name) => [name, Math.floor(margins[name] + offset())])),
  );
}

export async function tune(tuning: Tuning): Promise<Tuned> {
  const { weights, rule, size, allowance, seed, runner, signal, onProgress } = tuning;
  const names =
    tuning.only ?? MARGIN_NAMES.filter((name) => 'gameMs' in allowance || !TIME_MARGINS.includes(name));
  const fingerprint = await runner.offer(weights);
  const flags = `${gameFlags(rule.name, size)} ${allowanceFlags(allowance)} --seed ${seed}`;
  const file = new RunState(
    tuning.statePath,
    'tessera tune',
    STATE,
    `${flags} and the weights ${fingerprint}`,
  );
  const saved = await file.read();
  let pairs = saved?.pairs ?? 0;
  let margins: Margins = { ...marginsFrom(weights.margins), ...saved?.margins };
  await file.write({ pairs, margins });
  const allPairs = Math.ceil(tuning.games / 2);

  async function playPair(number: number, stop: AbortSignal): Promise<void> {
    const pairSeed = seed * 2 ** 32 + number;
    const random = seededRandom(~pairSeed);
    const nudges = randomNudges(names, random);
    const [one, other] = [1, -1].map((sign) => ({
      weights: fingerprint,
      margins: rounded(nudged(margins, nudges, sign), random),
      allowance,
    }));
    const { scores } = await runner.playPair(
      { rule: rule.name, size, seed: pairSeed, contenders: [one, other] },
      stop,
    );
    const gain = FIRST_GAIN + ((LAST_GAIN - FIRST_GAIN) * pairs) / allPairs;
    margins = nudged(margins, nudges, gain * 2 * (sum(scores) - 1));
    pairs++;
    onProgress?.(2 * pairs);
    if (pairs % SAVE_EVERY_PAIRS === 0) await file.write({ pairs, margins });
  }

  const numbers = Array.from({ length: allPairs - pairs }, (_, index) => pairs + index);
  await inParallel(numbers, runner.concurrency, playPair, signal);
  await file.write({ pairs, margins });
  const note = `${weights.note}\ntessera tune ${flags} --games ${2 * pairs}`;
  return { weights: { ...weights, margins: rounded(margins, () => 0.5), note }, games: 2 * pairs };
}
