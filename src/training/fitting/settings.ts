import type { Weights } from '../../eval/weights.js';
import type { Shape } from '../../network/shape.js';

export interface TrainingSettings {
  readonly shape: Shape;
  readonly epochs: number;
  readonly rate: number;
  readonly hindsight: number;
  readonly seed: number;
  readonly threads: number;
}

/** What a user asks for, who may leave the shape open. */
export type FitChoices = Omit<TrainingSettings, 'shape'> & Partial<Shape>;

const USUAL_SHAPE: Shape = { channels: 16, reach: 2, segment: 7 };

/** The shape is by default that of the weights to go on from, unless they see no neighbourhood. */
export function settingsFor(choices: FitChoices, start?: Weights): TrainingSettings {
  const usual = start?.shape.channels ? start.shape : USUAL_SHAPE;
  const {
    channels = usual.channels,
    reach = usual.reach,
    segment = usual.segment,
    epochs,
    rate,
    hindsight,
    seed,
    threads,
  } = choices;
  return { shape: { channels, reach, segment }, epochs, rate, hindsight, seed, threads };
}
