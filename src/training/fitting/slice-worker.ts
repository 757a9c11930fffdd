// What each of the trainer's threads runs: one pass over a slice of the games.
import { workerData } from 'piscina';
import { Board } from '../../board/board.js';
import { Game } from '../../game/game.js';
import { seededRandom, shuffled } from '../../game/random.js';
import { parseRule } from '../../game/rules.js';
import { loadKernels } from '../../hosts/assets.js';
import { type PlacedPortion, readGames, type SelfPlaySettings } from '../data-file.js';
import { ExampleMaker } from './examples.js';
import type { LearntState } from './float-memory.js';
import { LossSums, Model, type ModelPlan } from './model.js';

const BATCH = 512;

export interface WorkerPlan extends ModelPlan {
  readonly hindsight: number;
}

/** The rate goes evenly from the first to the last. */
export interface Lesson {
  readonly firstRate: number;
  readonly lastRate: number;
  readonly seed: number;
}

export interface Slice {
  readonly files: readonly {
    readonly path: string;
    readonly settings: SelfPlaySettings;
    readonly portions: readonly PlacedPortion[];
  }[];
  readonly state: LearntState;
  /** Without it, the games are only scored. */
  readonly lesson?: Lesson;
}

export interface SliceResult {
  readonly losses: LossSums;
  readonly state: LearntState;
}

const plan: WorkerPlan = workerData;
const maker = new ExampleMaker(new Board(loadKernels()), plan.shape, plan.hindsight);
const model = new Model(loadKernels(), plan);

export default function runSlice({ files, state, lesson }: Slice): SliceResult {
  maker.clear();
  for (const { path, settings, portions } of files) {
    const start = Game.start(parseRule(settings.rule), settings.size).snapshot();
    for (const [index, game] of readGames(path, portions).entries()) maker.add(start, game, portions[index]);
  }
  model.restore(state);

  const losses = new LossSums();
  const examples = lesson ? shuffled(seededRandom(lesson.seed), maker.examples) : maker.examples;
  const batches = Math.ceil(examples.length / BATCH);
  for (let batch = 0, next = 0; batch < batches; batch++) {
    const end = Math.round((examples.length * (batch + 1)) / batches);
    for (; next < end; next++) {
      if (lesson) model.learn(examples[next], losses);
      else model.measure(examples[next], losses);
    }
    if (lesson)
      model.step(lesson.firstRate + ((lesson.lastRate - lesson.firstRate) * (batch + 0.5)) / batches);
  }
  return { losses, state: model.save() };
}
