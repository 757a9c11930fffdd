import type { Coords } from '../../game/notation.js';

export const CORES: number = globalThis.navigator?.hardwareConcurrency ?? 1;

/** How the board looks and answers, whatever the game. */
export interface Preferences {
  readonly theme: 'auto' | 'light' | 'dark';
  readonly coords: Coords;
  readonly numbers: boolean;
  readonly threats: boolean;
  readonly forbidden: boolean;
  /** A first tap aims and a second plays, for points smaller than a finger. */
  readonly tapTwice: boolean;
  /** In a game, a blunder is explained before it stands. */
  readonly coach: boolean;
  /** Whether the engine follows the position under Analyse. */
  readonly analysis: boolean;
  /** How many best moves the analysis shows. */
  readonly lines: number;
  /** The database keeps what Analyse and Solve find, and not only what Explore does. */
  readonly keepsAll: boolean;
  /** How many threads search at full strength, where the host allows more than one. */
  readonly threads: number;
}

export const DEFAULT_PREFERENCES: Preferences = {
  theme: 'auto',
  coords: 'standard',
  numbers: false,
  threats: true,
  forbidden: true,
  tapTwice: false,
  coach: false,
  analysis: true,
  lines: 3,
  keepsAll: false,
  // Half of the cores leaves the page, and the rest of the machine, room to answer.
  threads: Math.max(1, Math.min(4, CORES >> 1)),
};
