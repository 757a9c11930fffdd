// A trainer that never starts again. It keeps its floats and Adam's averages from one lesson to the next, learns at a
// steady rate, and hands out a running average of its weights, in which the steps' noise cancels.
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import type { Weights } from '../../eval/weights.js';
import { seededRandom, shuffled } from '../../game/random.js';
import { loadKernels, readWeights } from '../../hosts/assets.js';
import type { SelfPlayData } from '../data-file.js';
import { CHECKPOINT_MS, type Checkpoint, readCheckpoint, writeCheckpoint } from './checkpoint.js';
import { Corpus, type FiledPortion } from './corpus.js';
import type { LearntState } from './float-memory.js';
import { Model } from './model.js';
import { adoptReleased } from './released-checkpoint.js';
import { blendInto, partOf, Rounds } from './rounds.js';
import type { TrainingSettings } from './settings.js';

const PROGRESS = z.object({
  /** The number of the weights that it began with, which its tables count from. */
  origin: z.int().min(0),
  /** The lesson in hand, and the rounds of it that are done. */
  lesson: z.int(),
  rounds: z.int().min(0),
});

export interface Assignment {
  /** Where it keeps its state, and where a release kept that of this lesson. */
  readonly path: string;
  readonly releasedPath: string;
  readonly lesson: number;
  readonly files: readonly SelfPlayData[];
  /** It takes `epochs` times this many games from the files. */
  readonly newGames: number;
  readonly settings: TrainingSettings;
  /** A learner that is new, or of a new shape, begins with the champion's weights. */
  readonly champion: number;
  readonly weightsPath: (number: number) => string;
  readonly signal: AbortSignal;
  readonly onProgress?: (rounds: number, allRounds: number) => void;
}

const AVERAGE = 'average:';
/** The running average forgets all but a share of 1/e in this part of a lesson. */
const AVERAGE_SPAN = 0.3;

function joined(live: LearntState, average: LearntState): LearntState {
  return {
    ...live,
    ...Object.fromEntries(Object.entries(average).map(([name, run]) => [AVERAGE + name, run])),
  };
}

function parted(state: LearntState): [live: LearntState, average: LearntState] {
  const names = Object.keys(state).filter((name) => !name.startsWith(AVERAGE));
  const under = (prefix: string): LearntState =>
    Object.fromEntries(names.map((name) => [name, state[prefix + name]]));
  return [under(''), under(AVERAGE)];
}

/** As many whole passes over the portions as fit, each in another order, and then part of one. */
function drawPortions(portions: readonly FiledPortion[], count: number, seed: number): FiledPortion[] {
  const random = seededRandom(seed);
  const passes = Array.from({ length: Math.ceil(count / portions.length) }, () => shuffled(random, portions));
  return passes.flat().slice(0, count);
}

async function readState({
  path,
  settings,
}: Assignment): Promise<Checkpoint<z.infer<typeof PROGRESS>> | undefined> {
  const saved = await readCheckpoint(path, PROGRESS);
  return saved && 'progress' in saved && saved.run === JSON.stringify(settings.shape) ? saved : undefined;
}

/** The running average at the end of the lesson, or undefined if it was stopped. */
export async function learn(assignment: Assignment): Promise<Weights['blocks'] | undefined> {
  const { path, releasedPath, lesson, settings, weightsPath, signal, onProgress } = assignment;
  const { shape, rate, seed } = settings;
  const saved = await readState(assignment);
  const origin = saved?.progress.origin ?? assignment.champion;
  const corpus = new Corpus(assignment.files);
  const plan = { ...settings, blocks: corpus.blocks, start: readWeights(weightsPath(origin)) };
  const model = new Model(loadKernels(), plan);
  const released = saved ? undefined : await readCheckpoint(releasedPath, z.never());
  if (released && 'floats' in released)
    await adoptReleased(model, released, { path: releasedPath, shape, fromPath: weightsPath(origin) });
  let [live, average] = saved ? parted(saved.state) : [model.save(), model.save()];

  const portions = drawPortions(
    corpus.training,
    corpus.portionsIn(settings.epochs * assignment.newGames),
    seed,
  );
  const rounds = new Rounds(corpus, plan, settings.threads);
  const allRounds = Math.max(rounds.countFor(portions.length), settings.epochs);
  let done = saved?.progress.lesson === lesson ? saved.progress.rounds : 0;
  try {
    for (let savedAt = Date.now(); done < allRounds && !signal.aborted; ) {
      onProgress?.(done, allRounds);
      const rates = { firstRate: saved || done > 0 ? rate : 0, lastRate: rate };
      ({ state: live } = await rounds.learn(partOf(portions, done, allRounds), live, {
        ...rates,
        seed: seed * 2 ** 32 + done,
      }));
      blendInto(average, live, 1 - Math.exp(-1 / (AVERAGE_SPAN * allRounds)));
      if (++done < allRounds && !signal.aborted && Date.now() - savedAt < CHECKPOINT_MS) continue;
      const progress = { origin, lesson, rounds: done };
      await writeCheckpoint(path, { run: JSON.stringify(shape), progress, state: joined(live, average) });
      savedAt = Date.now();
    }
  } finally {
    await rounds.close();
  }
  if (signal.aborted) return undefined;
  await rm(releasedPath, { force: true });
  model.restore(average);
  return model.integers();
}
