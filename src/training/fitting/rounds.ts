// In each round every thread takes the same parameters through a slice of the games, and the results are averaged.
import { Piscina } from 'piscina';
import { InputError } from '../../game/errors.js';
import { packagePath } from '../../hosts/paths.js';
import type { Corpus, FiledPortion } from './corpus.js';
import type { LearntState } from './float-memory.js';
import { LossSums } from './model.js';
import type { Lesson, Slice, SliceResult, WorkerPlan } from './slice-worker.js';

export interface Losses {
  readonly value: number;
  readonly policy: number;
}

/** Enough for a batch to hold few positions of any one game, and little enough to keep a thread small. */
const SLICE_PORTIONS = 1500;

export class Divergence extends InputError {
  constructor() {
    super('the training has diverged; start again with a lower --rate');
  }
}

export function meanLosses({ value, values, policy, policies }: LossSums): Losses {
  return { value: value / Math.max(values, 1), policy: policy / Math.max(policies, 1) };
}

export function addedLosses(all: readonly LossSums[]): LossSums {
  const total = new LossSums();
  for (const sums of all)
    for (const key of ['value', 'values', 'policy', 'policies'] as const) total[key] += sums[key];
  return total;
}

/** Moves `state` a share of the way to `other`, in place. */
export function blendInto(state: LearntState, other: LearntState, share: number): void {
  for (const [name, values] of Object.entries(state)) {
    const goal = other[name];
    for (let at = 0; at < values.length; at++) values[at] += (goal[at] - values[at]) * share;
  }
}

function areNumbers(values: Float32Array): boolean {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return Number.isFinite(sum);
}

/** Part `index` of `parts` nearly equal ones. */
export function partOf<Item>(items: readonly Item[], index: number, parts: number): Item[] {
  return items.slice(
    Math.floor((items.length * index) / parts),
    Math.floor((items.length * (index + 1)) / parts),
  );
}

export class Rounds {
  private readonly threads: number;
  private readonly pool: Piscina<Slice, SliceResult>;

  constructor(
    private readonly corpus: Corpus,
    workerData: WorkerPlan,
    threads: number,
  ) {
    this.threads = Math.min(threads, Math.ceil(corpus.training.length / SLICE_PORTIONS));
    const filename = packagePath('dist', 'slice-worker.cjs');
    this.pool = new Piscina({
      filename,
      workerData,
      minThreads: this.threads,
      maxThreads: this.threads,
      execArgv: [],
    });
  }

  /** How many rounds so many portions take. */
  countFor(portions: number): number {
    return Math.ceil(portions / SLICE_PORTIONS / this.threads);
  }

  async learn(portions: readonly FiledPortion[], state: LearntState, lesson: Lesson): Promise<SliceResult> {
    const results = await this.run(portions, this.threads, state, lesson);
    const [{ state: mean }, ...others] = results;
    for (const [index, other] of others.entries()) blendInto(mean, other.state, 1 / (index + 2));
    if (!Object.values(mean).every(areNumbers)) throw new Divergence();
    return { state: mean, losses: addedLosses(results.map(({ losses }) => losses)) };
  }

  async heldOutLosses(state: LearntState): Promise<Losses> {
    const { heldOut } = this.corpus;
    const results = await this.run(heldOut, Math.ceil(heldOut.length / SLICE_PORTIONS), state);
    return meanLosses(addedLosses(results.map(({ losses }) => losses)));
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private run(
    portions: readonly FiledPortion[],
    slices: number,
    state: LearntState,
    lesson?: Lesson,
  ): Promise<SliceResult[]> {
    return Promise.all(
      Array.from({ length: slices }, (_, slice) =>
        this.pool.run({ files: this.corpus.locate(partOf(portions, slice, slices)), state, lesson }),
      ),
    );
  }
}
