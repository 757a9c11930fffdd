import type { Coords } from '../../game/notation.js';

/** How the board looks and answers, whatever the game. */
export interface Preferences {
  readonly theme: 'auto' | 'light' | 'dark';
  readonly coords: Coords;
  readonly numbers: boolean;
  readonly threats: boolean;
  readonly forbidden: boolean;
  /** A first tap aims and a second plays, for points smaller than a finger. */
  readonly tapTwice: boolean;
  /** Whether the engine follows the position under Analyse. */
  readonly analysis: boolean;
  /** How many best moves the analysis shows. */
  readonly lines: number;
}

export const DEFAULT_PREFERENCES: Preferences = {
  theme: 'auto',
  coords: 'standard',
  numbers: false,
  threats: true,
  forbidden: true,
  tapTwice: false,
  analysis: true,
  lines: 3,
};
