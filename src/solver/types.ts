import type { Snapshot } from '../game/types.js';
import type { Attack } from '../proof/proof.js';

/** `vcf` attacks with fours only, `vct` with threes and fours, and `any` with quiet moves too. */
export const SOLVE_MODES = ['vcf', 'vct', 'any'] as const;
export type SolveMode = (typeof SOLVE_MODES)[number];

/** `none`: no win of this kind exists. `unknown`: a limit ran out. */
export type Answer = 'win' | 'none' | 'unknown';

export interface SolveRequest {
  /** A game that has not ended. The side to move attacks. */
  readonly position: Snapshot;
  readonly mode: SolveMode;
  readonly nodes?: number;
  /** The most attacking turns in a line, the winning one included. */
  readonly depth?: number;
  /**
   * How much of a win to return: all of its tree, the `line` of the longest defence, or `nothing`, which
   * also saves the search for a shorter win.
   */
  readonly detail: 'tree' | 'line' | 'nothing';
  /** Asked every thousand nodes or so, with the count so far. True ends the search. */
  readonly shouldStop?: (nodes: number) => boolean;
}

export interface SolveResult {
  readonly result: Answer;
  /** The most attacking turns in a line of the win. */
  readonly turns?: number;
  readonly attack?: Attack;
  readonly nodes: number;
}
