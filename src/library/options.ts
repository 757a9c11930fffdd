/** What the library's searching jobs take. A job's `Choices` are its own, and its `Options` add those of every job. */

import type { SolveProgress } from '../engine/solving/solve-types.js';
import type { Control, Limits, ReviewProgress } from '../engine/types.js';
import type { BySide } from '../game/types.js';
import type { SolveMode } from '../solver/types.js';
import type { NamedAnalysis } from './named.js';
import type { PointsInput } from './positions.js';

export interface EngineOptions {
  /** How many threads search; 1 by default. */
  readonly threads?: number;
  /** The most that the table may take, in MB; 32 by default. */
  readonly hash?: number;
  /** A weights file to use in place of the rule's own: its path, or in a page its address. */
  readonly weights?: string | URL;
  /** Whether the jobs that play do so from the opening book; false by default. A page has no book. */
  readonly book?: boolean;
}

export interface JobOptions<Progress> extends Limits, Control<Progress>, EngineOptions {
  /** Called when the job's wait for a thread is over. Its time limit counts from then. */
  readonly onStart?: () => void;
}

export interface MatchChoices {
  /** Under `+points`: each side's total before this round. */
  readonly standing?: BySide<number>;
}

export interface PointChoices {
  /** The turn's first stone is one of these. */
  readonly only?: PointsInput;
  /** No stone of the turn takes one of these. */
  readonly exclude?: PointsInput;
}

export interface DecideChoices extends MatchChoices {
  /** From 1, for a beginner, to 6, full strength. */
  readonly level?: number;
}

export interface TurnChoices extends DecideChoices, PointChoices {
  /** How many best lines to find; 1 by default. */
  readonly lines?: number;
}

export interface AnalysisChoices extends Omit<TurnChoices, 'level'> {
  /** Find the one or two stones that leave the game most even, in place of the best. */
  readonly balance?: 1 | 2;
  /** After four Renju stones: a line for each of the best so many fifth stones, no two of which clash. */
  readonly offers?: number;
  /** Leave out the lines that are mirror images of others. */
  readonly distinct?: boolean;
}

export interface SolveChoices extends PointChoices {
  /** `vct` by default. */
  readonly mode?: SolveMode;
  /** Solve for the opponent, as after a pass. */
  readonly threat?: boolean;
  /** As `threat`, and list the moves that stop that win. */
  readonly defend?: boolean;
  /** Return the whole winning tree. */
  readonly proof?: boolean;
}

export interface ReviewChoices extends MatchChoices {
  /** The first move to review, counted from 1. */
  readonly from?: number;
  /** How many stones the opening placed, where the rule alone does not tell. */
  readonly openingStones?: number;
}

export interface AnalysisOptions extends AnalysisChoices, JobOptions<NamedAnalysis> {}
export interface SearchOptions extends TurnChoices, JobOptions<NamedAnalysis> {}
export interface DecideOptions extends DecideChoices, JobOptions<NamedAnalysis> {}
export interface SolvingOptions extends SolveChoices, JobOptions<SolveProgress> {}
/** The limits are those of each move. */
export interface ReviewOptions extends ReviewChoices, JobOptions<ReviewProgress> {}
