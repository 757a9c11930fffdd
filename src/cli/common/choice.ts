import { atPlace } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { parsePoints } from '../../game/notation.js';
import type { Point } from '../../game/types.js';
import type { GameFlags } from './flags.js';

export interface ChoiceFlags extends GameFlags {
  readonly only?: string;
  readonly exclude?: string;
}

/** The points of `--only` and `--exclude`. */
export function choiceOf({ size }: Game, flags: ChoiceFlags): { only?: Point[]; exclude?: Point[] } {
  const points = (flag: 'only' | 'exclude'): Point[] | undefined => {
    const text = flags[flag];
    return text === undefined ? undefined : atPlace(`--${flag}`, () => parsePoints(text, size, flags.coords));
  };
  return { only: points('only'), exclude: points('exclude') };
}
