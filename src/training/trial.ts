import { inParallel } from '../arena/queue/runner.js';
import { type Pair, pentanomial, type SprtBounds, type SprtState, sprt } from '../arena/statistics.js';
import type { PairRunner } from './games/game-runner.js';
import type { PairOrder } from './games/orders.js';

/** The order of its first pair, whose seed the others count on from. */
export interface Trial extends PairOrder {
  readonly mostGames: number;
  /** Without them, every game is played. */
  readonly bounds?: SprtBounds;
  readonly runner: PairRunner;
  readonly signal?: AbortSignal;
  readonly onProgress?: (games: number) => void;
}

export interface TrialResult {
  readonly pairs: readonly Pair[];
  readonly accepted: SprtState['accepted'];
}

/** Plays the first contender against the second, until the SPRT decides or the games run out. */
export async function runTrial({
  mostGames,
  bounds,
  runner,
  signal,
  onProgress,
  ...order
}: Trial): Promise<TrialResult> {
  const pairs: Pair[] = [];
  let accepted: SprtState['accepted'] = null;

  function* seeds(): Generator<number> {
    for (let number = 0; 2 * number < mostGames && !accepted; number++) yield order.seed + number;
  }

  async function play(seed: number, stop: AbortSignal): Promise<void> {
    pairs.push((await runner.playPair({ ...order, seed }, stop)).scores);
    if (bounds) accepted ??= sprt(pentanomial(pairs), bounds).accepted;
    onProgress?.(2 * pairs.length);
  }

  await inParallel(seeds(), runner.concurrency, play, signal);
  return { pairs, accepted };
}
