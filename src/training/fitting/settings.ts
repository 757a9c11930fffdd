import { STARTER_NOTE } from '../../eval/starter.js';
import type { Weights } from '../../eval/weights.js';
import type { Shape } from '../../network/shape.js';
import type { TensorName } from '../../network/tensors.js';

export interface TrainingSettings {
  readonly shape: Shape;
  /** The tensors to fit, where the others are to stay as they are. */
  readonly only?: readonly TensorName[];
  readonly epochs: number;
  readonly rate: number;
  readonly hindsight: number;
  readonly seed: number;
  readonly threads: number;
}

/** What a user asks for, who may leave the shape and the rate open. */
export type FitChoices = Omit<TrainingSettings, 'shape' | 'rate'> &
  Partial<Omit<Shape, 'links'>> & { readonly links?: boolean; readonly rate?: number };

const USUAL_SHAPE: Shape = { channels: 16, reach: 2, segment: 7 };
const FRESH_RATE = 0.01;
/** For weights that have learnt already, given this many positions or more. */
const FINISHING_RATE = 0.0012;
const AMPLE_POSITIONS = 1_000_000;

/** A high rate would trade all that good weights know for the accidents of a few games. */
export function usualRate(start: Weights | undefined, positions: number): number {
  if (!start || start.note.startsWith(STARTER_NOTE)) return FRESH_RATE;
  return Number((FINISHING_RATE * Math.min(Math.sqrt(positions / AMPLE_POSITIONS), 1)).toPrecision(2));
}

/** The shape is by default that of the weights to go on from, unless they see no neighbourhood. */
export function settingsFor(
  choices: FitChoices,
  start: Weights | undefined,
  positions: number,
): TrainingSettings {
  const usual = start?.shape.channels ? start.shape : USUAL_SHAPE;
  const {
    channels = usual.channels,
    reach = usual.reach,
    segment = usual.segment,
    links = usual.links,
  } = choices;
  const { only, epochs, rate = usualRate(start, positions), hindsight, seed, threads } = choices;
  return {
    shape: { channels, reach, segment, ...(links && channels > 0 && { links }) },
    ...(only && { only }),
    epochs,
    rate,
    hindsight,
    seed,
    threads,
  };
}
