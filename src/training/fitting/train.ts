// Fits a network to self-play data. In each round every thread takes the same parameters through a slice of
// the games, and their results are averaged.
import { rm } from 'node:fs/promises';
import { Piscina } from 'piscina';
import { fingerprintOf, type Weights } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import { seededRandom, shuffled } from '../../game/random.js';
import { loadKernels } from '../../hosts/assets.js';
import { packagePath } from '../../hosts/paths.js';
import type { SelfPlayData } from '../data-file.js';
import { trainingRecipe } from '../recipe.js';
import {
  type Checkpoint,
  type EpochLosses,
  type Losses,
  readCheckpoint,
  writeCheckpoint,
} from './checkpoint.js';
import { Corpus } from './corpus.js';
import type { LearntState } from './float-memory.js';
import { LossSums, Model } from './model.js';
import type { TrainingSettings } from './settings.js';
import type { Slice, SliceResult, WorkerPlan } from './slice-worker.js';

export interface Training {
  readonly files: readonly SelfPlayData[];
  readonly settings: TrainingSettings;
  /** Weights to go on from, whose margins the new ones keep. */
  readonly from?: { readonly path: string; readonly weights: Weights };
  /** Where the state is kept on the way, so that a run that was stopped goes on from there. */
  readonly checkpoint: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (rounds: number, allRounds: number) => void;
  readonly onEpoch?: (losses: EpochLosses) => void;
}

export interface Trained {
  readonly weights: Weights;
  readonly curve: readonly EpochLosses[];
}

/** Enough for a batch to hold few positions of any one game, and little enough to keep a thread small. */
const SLICE_GAMES = 1500;
const CHECKPOINT_MS = 20_000;
/** The share of the run over which the rate rises, while Adam's averages form. */
const WARM_UP = 0.02;

function meanLosses({ value, values, policy, policies }: LossSums): Losses {
  return { value: value / Math.max(values, 1), policy: policy / Math.max(policies, 1) };
}

function addLosses(sums: LossSums, results: readonly SliceResult[]): LossSums {
  const total = { ...sums };
  for (const { losses } of results)
    for (const key of ['value', 'values', 'policy', 'policies'] as const) total[key] += losses[key];
  return total;
}

function meanState([{ state }, ...others]: readonly SliceResult[]): LearntState {
  for (const [name, sums] of others.length > 0 ? Object.entries(state) : []) {
    for (const {
      state: { [name]: other },
    } of others)
      for (let at = 0; at < sums.length; at++) sums[at] += other[at];
    for (let at = 0; at < sums.length; at++) sums[at] /= others.length + 1;
  }
  return state;
}

function areNumbers(values: Float32Array): boolean {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return Number.isFinite(sum);
}

/** Part `index` of `parts` nearly equal ones. */
function partOf<Item>(items: readonly Item[], index: number, parts: number): Item[] {
  return items.slice(
    Math.floor((items.length * index) / parts),
    Math.floor((items.length * (index + 1)) / parts),
  );
}

class Trainer {
  readonly roundsPerEpoch: number;
  private readonly threads: number;
  private readonly pool: Piscina<Slice, SliceResult>;
  private order: { readonly epoch: number; readonly games: readonly number[] } | undefined;

  constructor(
    private readonly corpus: Corpus,
    private readonly settings: TrainingSettings,
    workerData: WorkerPlan,
  ) {
    const slices = Math.ceil(corpus.training.length / SLICE_GAMES);
    this.threads = Math.min(settings.threads, slices);
    this.roundsPerEpoch = Math.ceil(slices / this.threads);
    const filename = packagePath('dist', 'slice-worker.cjs');
    this.pool = new Piscina({
      filename,
      workerData,
      minThreads: this.threads,
      maxThreads: this.threads,
      execArgv: [],
    });
  }

  async playRound({ rounds, state, sums, curve }: Checkpoint): Promise<Checkpoint> {
    const { roundsPerEpoch, threads } = this;
    const epoch = Math.floor(rounds / roundsPerEpoch);
    const games = partOf(this.gamesOf(epoch), rounds % roundsPerEpoch, roundsPerEpoch);
    const rates = { firstRate: this.rateAt(rounds), lastRate: this.rateAt(rounds + 1) };
    const results = await this.runSlices(games, threads, state, { ...rates, seed: this.seedOf(rounds) });
    const next = { rounds: rounds + 1, state: meanState(results), sums: addLosses(sums, results), curve };
    if (next.rounds % roundsPerEpoch > 0) return next;

    const { heldOut } = this.corpus;
    const checks = await this.runSlices(heldOut, Math.ceil(heldOut.length / SLICE_GAMES), next.state);
    const losses = {
      training: meanLosses(next.sums),
      heldOut: meanLosses(addLosses(new LossSums(), checks)),
    };
    return { ...next, sums: new LossSums(), curve: [...curve, { epoch: epoch + 1, ...losses }] };
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private runSlices(
    games: readonly number[],
    slices: number,
    state: LearntState,
    lesson?: Slice['lesson'],
  ): Promise<SliceResult[]> {
    return Promise.all(
      Array.from({ length: slices }, (_, slice) =>
        this.pool.run({ files: this.corpus.locate(partOf(games, slice, slices)), state, lesson }),
      ),
    );
  }

  private gamesOf(epoch: number): readonly number[] {
    if (this.order?.epoch !== epoch)
      this.order = { epoch, games: shuffled(seededRandom(this.seedOf(~epoch)), this.corpus.training) };
    return this.order.games;
  }

  private rateAt(rounds: number): number {
    const done = rounds / (this.settings.epochs * this.roundsPerEpoch);
    return this.settings.rate * Math.min(done / WARM_UP, 1 - done);
  }

  private seedOf(count: number): number {
    return this.settings.seed * 2 ** 32 + count;
  }
}

/** Undefined if it was stopped. */
export async function train(training: Training): Promise<Trained | undefined> {
  const { files, settings, from, checkpoint, signal, onProgress, onEpoch } = training;
  const start = from?.weights;
  const corpus = new Corpus(files);
  const plan = { ...settings, blocks: corpus.blocks, start };
  const model = new Model(loadKernels(), plan);
  const run = JSON.stringify([
    settings,
    start && fingerprintOf(start),
    files.map((file) => [file.settings, file.wholeBytes]),
  ]);
  const fresh = { rounds: 0, state: model.save(), sums: new LossSums(), curve: [] };
  let now: Checkpoint = (await readCheckpoint(checkpoint, run)) ?? fresh;
  // Written at once, so that a folder that refuses it costs no time.
  await writeCheckpoint(checkpoint, run, now);

  const trainer = new Trainer(corpus, settings, plan);
  const allRounds = settings.epochs * trainer.roundsPerEpoch;
  try {
    for (let savedAt = Date.now(); now.rounds < allRounds; ) {
      onProgress?.(now.rounds, allRounds);
      now = await trainer.playRound(now);
      if (!Object.values(now.state).every(areNumbers)) {
        // It would only stand in the way of the next attempt.
        await rm(checkpoint);
        throw new InputError('the training has diverged; start again with a lower --rate');
      }
      if (now.rounds % trainer.roundsPerEpoch === 0) onEpoch?.(now.curve[now.curve.length - 1]);
      if (!signal?.aborted && Date.now() - savedAt < CHECKPOINT_MS) continue;
      await writeCheckpoint(checkpoint, run, now);
      if (signal?.aborted) return undefined;
      savedAt = Date.now();
    }
  } finally {
    await trainer.close();
  }
  await rm(checkpoint);
  model.restore(now.state);
  const note = trainingRecipe(files, settings, from?.path);
  const weights = { shape: settings.shape, margins: start?.margins ?? {}, note, blocks: model.integers() };
  return { weights, curve: now.curve };
}
