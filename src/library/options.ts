/** What the library's searching jobs take. */

import type { SolveOptions } from '../engine/solving/solve-types.js';
import type { Control, Limits } from '../engine/types.js';
import type { BySide } from '../game/types.js';
import type { NamedAnalysis } from './named.js';
import type { PointsInput } from './positions.js';

export interface JobOptions {
  /** Called when the job's wait for a thread is over. Its time limit counts from then. */
  readonly onStart?: () => void;
}

export interface DecideOptions extends Limits, Control<NamedAnalysis>, JobOptions {
  /** From 1, for a beginner, to 6, full strength. */
  readonly level?: number;
  /** Under `+points`: each side's total before this round. */
  readonly standing?: BySide<number>;
}

export interface SearchOptions extends DecideOptions {
  /** How many best lines to find; 1 by default. */
  readonly lines?: number;
  /** The turn's first stone is one of these. */
  readonly only?: PointsInput;
  /** No stone of the turn takes one of these. */
  readonly exclude?: PointsInput;
}

export interface AnalysisOptions extends Omit<SearchOptions, 'level'> {
  /** Find the one or two stones that leave the game most even, in place of the best. */
  readonly balance?: 1 | 2;
  /** After four Renju stones: a line for each of the best so many fifth stones, no two of which clash. */
  readonly offers?: number;
  /** Leave out the lines that are mirror images of others. */
  readonly distinct?: boolean;
}

/** `mode` is `vct` by default. */
export interface SolvingOptions extends Partial<Omit<SolveOptions, 'only' | 'exclude'>>, JobOptions {
  /** The win starts on one of these points. */
  readonly only?: PointsInput;
  /** The win starts on none of these. */
  readonly exclude?: PointsInput;
}
