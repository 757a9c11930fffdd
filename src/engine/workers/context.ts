import type { Board } from '../../board/board.js';
import type { Weights } from '../../eval/weights.js';
import type { Rule } from '../../game/types.js';
import type { Strategy } from '../strategy/strategy.js';
import type { Signals } from './signals.js';

/** What a host loads for its threads: from disk in Node, over HTTP in a page. */
export interface Assets {
  kernels(): Promise<WebAssembly.Module>;
  /** The rule's own weights, or those of the named file. */
  weights(rule: Rule, file?: string): Promise<Weights>;
  /** A file of `openings/`, unless it is missing or was refused. */
  strategy?(name: string): Promise<Strategy | undefined>;
}

export interface JobContext<Progress = never> {
  /** The thread's one board. A job loads its own position, and may key state that it keeps on this object. */
  readonly board: Board;
  readonly assets: Assets;
  /** Ask `signals.stopped` now and then. Absent where threads share no memory: there a stop ends the worker. */
  readonly signals?: Signals;
  report(progress: Progress): void;
}
