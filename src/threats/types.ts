import type { Point, Snapshot } from '../game/types.js';

/** `vcf` attacks with fours only, `vct` with threes and fours. */
export type SolveMode = 'vcf' | 'vct';

export interface SolveRequest {
  /** A game that has not ended. The side to move attacks. */
  readonly position: Snapshot;
  readonly mode: SolveMode;
  readonly nodes?: number;
  readonly timeMs?: number;
  /** The most attacking moves in a line. */
  readonly depth?: number;
}

export interface SolveResult {
  /** `none`: no win of this kind exists. `unknown`: a limit ran out. */
  readonly result: 'win' | 'none' | 'unknown';
  /** The main line, both sides, through the winning stone. */
  readonly moves: readonly Point[];
  readonly nodes: number;
  readonly timeMs: number;
}
