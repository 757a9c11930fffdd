import type { Point, Snapshot } from '../game/types.js';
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
  /** The win starts on one of these points. Connect6 takes neither this nor `exclude`, nor the mode `any`. */
  readonly only?: readonly Point[];
  /** The win starts on none of these. */
  readonly exclude?: readonly Point[];
  /** A win in a position like this one, to be tried first. */
  readonly model?: Attack;
  /** Spend nothing on looking for a shorter win. */
  readonly takesFirstWin?: boolean;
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
  /** With `unknown`: the move that looks best, and its score. */
  readonly guess?: Guess;
  readonly nodes: number;
}

export interface Guess {
  readonly point: Point;
  readonly score: number;
}
