/** A long proof is found in steps, each on one thread. A plan says which step is next, and adds up their reports. */

import type { Move, Point } from '../../../game/types.js';
import type { Attack, Part } from '../../../proof/proof.js';
import type { Zone } from '../../../proof/zones.js';
import type { Answer, Guess } from '../../../solver/types.js';
import type { SolveProgress } from '../solve-types.js';

/** A position to be solved, by the moves that lead there. */
export interface ProofStep {
  readonly line: readonly Move[];
  /** No limit, if absent. */
  readonly nodes?: number;
  /** These narrow the first move further than the proof itself does. */
  readonly only?: readonly Point[];
  readonly exclude?: readonly Point[];
  readonly model?: Attack;
}

export interface StepReport extends Omit<ProofStep, 'model'> {
  readonly result: Answer;
  readonly nodes: number;
  readonly guess?: Guess;
  readonly win?: StepWin;
}

export interface StepWin {
  /** The main line. */
  readonly moves: readonly Point[];
  readonly zone: Zone;
  /** It may have to be read from text, so it is made only for a plan that asks. */
  attack(): Attack;
}

export interface Conclusion {
  readonly result: Answer;
  readonly moves: readonly Point[];
  /** The reports, numbered from 0, whose wins the proof needs. */
  readonly reports: ReadonlySet<number>;
  /** The parts that join those wins, each after all that it cites. */
  readonly joints: readonly Part[];
}

export const NO_WIN = { moves: [], reports: new Set<number>(), joints: [] } as const;

export interface ProofPlan {
  /** A step that has not been handed out. There may be none until another is reported. */
  next(): ProofStep | undefined;
  /** Takes a report of its own step, or of one from an earlier run. */
  take(report: StepReport, number: number): void;
  readonly positions: NonNullable<SolveProgress['positions']>;
  conclusion(): Conclusion | undefined;
}
