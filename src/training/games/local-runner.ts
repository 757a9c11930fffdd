import { Piscina } from 'piscina';
import { encodeWeights, fingerprintOf, type Weights } from '../../eval/weights.js';
import { packagePath } from '../../hosts/paths.js';
import type { SelfPlayGame } from '../self-play-game.js';
import type { GameRunner } from './game-runner.js';
import type { PairOrder, PlayedPair, SelfPlayOrder } from './orders.js';

/** Weights files in shared memory, by fingerprint, so that an order costs no copy of them. */
export type WeightsFiles = ReadonlyMap<string, Uint8Array>;

export interface Delivery<Order> {
  readonly order: Order;
  readonly files: WeightsFiles;
}

/** A run plays with few weights at a time, and never goes back to older ones. */
const KEPT_WEIGHTS = 8;

export class LocalGameRunner implements GameRunner {
  readonly concurrency: number;
  private readonly pool: Piscina;
  private files: WeightsFiles = new Map();

  constructor(threads: number) {
    // A second order waits for each thread, so that none stands idle.
    this.concurrency = 2 * threads;
    const filename = packagePath('dist', 'game-worker.cjs');
    this.pool = new Piscina({
      filename,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: 60_000,
      execArgv: [],
    });
  }

  knows(fingerprint: string): boolean {
    return this.files.has(fingerprint);
  }

  async offer(weights: Weights): Promise<string> {
    const fingerprint = fingerprintOf(weights);
    const bytes = encodeWeights(weights);
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    const others = [...this.files].filter(([name]) => name !== fingerprint);
    this.files = new Map([...others.slice(1 - KEPT_WEIGHTS), [fingerprint, shared]]);
    return fingerprint;
  }

  playGame(order: SelfPlayOrder, signal: AbortSignal): Promise<SelfPlayGame> {
    return this.pool.run({ order, files: this.files }, { name: 'playGame', signal });
  }

  playPair(order: PairOrder, signal: AbortSignal): Promise<PlayedPair> {
    return this.pool.run({ order, files: this.files }, { name: 'playPair', signal });
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
