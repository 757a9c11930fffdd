import type { Weights } from '../../eval/weights.js';
import type { SelfPlayGame } from '../self-play-game.js';
import type { PairOrder, PlayedPair, SelfPlayOrder } from './orders.js';

/** Where training's games are played: on this machine's threads, or by a queue's workers. */
export interface GameRunner {
  /** How many orders keep it busy. */
  readonly concurrency: number;
  /** Makes weights known, and returns the fingerprint by which orders name them. */
  offer(weights: Weights): Promise<string>;
  playGame(order: SelfPlayOrder, signal: AbortSignal): Promise<SelfPlayGame>;
  playPair(order: PairOrder, signal: AbortSignal): Promise<PlayedPair>;
  close(): Promise<void>;
}

/** All that tuning and trials need of one. */
export type PairRunner = Pick<GameRunner, 'concurrency' | 'offer' | 'playPair'>;
