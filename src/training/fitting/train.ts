// Fits a network to self-play data, in whole passes and at a rate that falls to nothing.
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import { fingerprintOf, type Weights } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import { seededRandom, shuffled } from '../../game/random.js';
import { loadKernels } from '../../hosts/assets.js';
import type { SelfPlayData } from '../data-file.js';
import { trainingRecipe } from '../recipe.js';
import { CHECKPOINT_MS, type Checkpoint, readCheckpoint, writeCheckpoint } from './checkpoint.js';
import { Corpus, type FiledPortion } from './corpus.js';
import { LossSums, Model } from './model.js';
import { adoptReleased } from './released-checkpoint.js';
import { addedLosses, Divergence, type Losses, meanLosses, partOf, Rounds } from './rounds.js';
import type { TrainingSettings } from './settings.js';
import type { Start } from './start.js';

const LOSSES = z.object({ value: z.number(), policy: z.number() });
const EPOCH = z.object({ epoch: z.int(), training: LOSSES, heldOut: LOSSES });
const PROGRESS = z.object({
  rounds: z.int().min(0),
  /** Of the epoch in hand. */
  sums: z.object({ value: z.number(), values: z.int(), policy: z.number(), policies: z.int() }),
  before: LOSSES.optional(),
  curve: z.array(EPOCH),
});

export type EpochLosses = z.infer<typeof EPOCH>;
type Stage = Checkpoint<z.infer<typeof PROGRESS>>;

export interface Training {
  readonly files: readonly SelfPlayData[];
  readonly settings: TrainingSettings;
  /** Weights to go on from, whose margins the new ones keep. */
  readonly from?: Start;
  /** Where the state is kept on the way, so that a run that was stopped goes on from there. */
  readonly checkpoint: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (rounds: number, allRounds: number) => void;
  /** Hears the held-out losses of the weights that it started from. */
  readonly onStart?: (before: Losses) => void;
  readonly onEpoch?: (losses: EpochLosses) => void;
}

export interface Trained {
  readonly weights: Weights;
  readonly before: Losses;
  readonly curve: readonly EpochLosses[];
}

/** The share of the run over which the rate rises, while Adam's averages form. */
const WARM_UP = 0.02;

class Epochs {
  readonly roundsPerEpoch: number;
  private order: { readonly epoch: number; readonly portions: readonly FiledPortion[] } | undefined;

  constructor(
    private readonly corpus: Corpus,
    private readonly settings: TrainingSettings,
    private readonly rounds: Rounds,
  ) {
    this.roundsPerEpoch = rounds.countFor(corpus.training.length);
  }

  async playRound({ run, progress, state: before }: Stage): Promise<Stage> {
    const { roundsPerEpoch } = this;
    const { rounds, curve } = progress;
    const epoch = Math.floor(rounds / roundsPerEpoch);
    const portions = partOf(this.portionsOf(epoch), rounds % roundsPerEpoch, roundsPerEpoch);
    const lesson = {
      firstRate: this.rateAt(rounds),
      lastRate: this.rateAt(rounds + 1),
      seed: this.seedOf(rounds),
    };
    const { state, losses } = await this.rounds.learn(portions, before, lesson);
    const next = { ...progress, rounds: rounds + 1, sums: addedLosses([progress.sums, losses]) };
    if (next.rounds % roundsPerEpoch > 0) return { run, progress: next, state };

    const point = {
      epoch: epoch + 1,
      training: meanLosses(next.sums),
      heldOut: await this.rounds.heldOutLosses(state),
    };
    return { run, progress: { ...next, sums: new LossSums(), curve: [...curve, point] }, state };
  }

  private portionsOf(epoch: number): readonly FiledPortion[] {
    if (this.order?.epoch !== epoch)
      this.order = { epoch, portions: shuffled(seededRandom(this.seedOf(~epoch)), this.corpus.training) };
    return this.order.portions;
  }

  private rateAt(rounds: number): number {
    const done = rounds / (this.settings.epochs * this.roundsPerEpoch);
    return this.settings.rate * Math.min(done / WARM_UP, 1 - done);
  }

  private seedOf(count: number): number {
    return this.settings.seed * 2 ** 32 + count;
  }
}

async function firstStage(
  { files, settings, from, checkpoint: path }: Training,
  model: Model,
): Promise<Stage> {
  const data = files.map((file) => [file.settings, file.wholeBytes]);
  const run = JSON.stringify([settings, from && fingerprintOf(from.weights), data]);
  const saved = await readCheckpoint(path, PROGRESS);
  if (saved && 'progress' in saved) {
    if (saved.run === run) return saved;
    throw new InputError(
      `${path} is the checkpoint of other data or settings; run that command again, or delete it`,
    );
  }
  if (saved) await adoptReleased(model, saved, { path, shape: settings.shape, fromPath: from?.path });
  return { run, progress: { rounds: 0, sums: new LossSums(), curve: [] }, state: model.save() };
}

/** Undefined if it was stopped. */
export async function train(training: Training): Promise<Trained | undefined> {
  const { files, settings, from, checkpoint, signal, onProgress, onStart, onEpoch } = training;
  const start = from?.weights;
  const corpus = new Corpus(files);
  const plan = { ...settings, blocks: corpus.blocks, start };
  const model = new Model(loadKernels(), plan);
  let now = await firstStage(training, model);
  // Written at once, so that a folder that refuses it costs no time.
  await writeCheckpoint(checkpoint, now);

  const rounds = new Rounds(corpus, plan, settings.threads);
  const epochs = new Epochs(corpus, settings, rounds);
  const allRounds = settings.epochs * epochs.roundsPerEpoch;
  try {
    const before = now.progress.before ?? (await rounds.heldOutLosses(now.state));
    now = { ...now, progress: { ...now.progress, before } };
    onStart?.(before);
    for (let savedAt = Date.now(); now.progress.rounds < allRounds; ) {
      onProgress?.(now.progress.rounds, allRounds);
      now = await epochs.playRound(now);
      const { rounds: done, curve } = now.progress;
      if (done % epochs.roundsPerEpoch === 0) onEpoch?.(curve[curve.length - 1]);
      if (!signal?.aborted && Date.now() - savedAt < CHECKPOINT_MS) continue;
      await writeCheckpoint(checkpoint, now);
      if (signal?.aborted) return undefined;
      savedAt = Date.now();
    }
    await rm(checkpoint);
    model.restore(now.state);
    const note = trainingRecipe(files, settings, from);
    const weights = { shape: settings.shape, margins: start?.margins ?? {}, note, blocks: model.integers() };
    return { weights, before, curve: now.progress.curve };
  } catch (error) {
    // It would only stand in the way of the next attempt.
    if (error instanceof Divergence) await rm(checkpoint);
    throw error;
  } finally {
    await rounds.close();
  }
}
