import type { Point } from '../../game/types.js';

export const MAX_THREADS = 64;

const STOP = 0;
const BEST_TURN = 1;
const NODE_COUNTS_OFFSET = 8;
const COORDINATE_BITS = 6;
const COORDINATE_MASK = (1 << COORDINATE_BITS) - 1;

/** What the threads of one job tell each other through shared memory, since a busy worker reads no messages. */
export class Signals {
  private readonly words: Int32Array;
  private readonly nodeCounts: Float64Array;

  constructor(
    readonly buffer: SharedArrayBuffer = new SharedArrayBuffer(NODE_COUNTS_OFFSET + 8 * MAX_THREADS),
  ) {
    this.words = new Int32Array(buffer, 0, 2);
    this.nodeCounts = new Float64Array(buffer, NODE_COUNTS_OFFSET);
  }

  stop(): void {
    Atomics.store(this.words, STOP, 1);
  }

  get stopped(): boolean {
    return Atomics.load(this.words, STOP) === 1;
  }

  /** The whole turn goes into one word, so that a reader never sees half of it. */
  publish(turn: readonly Point[]): void {
    const append = (word: number, coordinate: number): number => (word << COORDINATE_BITS) | (coordinate + 1);
    const word = turn.reduceRight((rest, { x, y }) => append(append(rest, y), x), 0);
    Atomics.store(this.words, BEST_TURN, word);
  }

  /** The latest published turn; empty before the first. */
  get bestTurn(): Point[] {
    const turn: Point[] = [];
    for (let word = Atomics.load(this.words, BEST_TURN); word !== 0; word >>>= 2 * COORDINATE_BITS) {
      turn.push({ x: (word & COORDINATE_MASK) - 1, y: ((word >>> COORDINATE_BITS) & COORDINATE_MASK) - 1 });
    }
    return turn;
  }

  countNodes(thread: number, nodes: number): void {
    this.nodeCounts[thread] = nodes;
  }

  /** The nodes of every thread but the main one, whose count comes with its results. */
  get helperNodes(): number {
    let sum = 0;
    for (let thread = 1; thread < MAX_THREADS; thread++) sum += this.nodeCounts[thread];
    return sum;
  }
}
