import type { Point } from '../../game/types.js';
import type { Proof } from '../../proof/proof.js';
import type { Answer, SolveMode, SolveRequest } from '../../solver/types.js';
import { withSomeLimit } from '../limits.js';
import type { Control } from '../types.js';

export const DEFAULT_SOLVE_MODE: SolveMode = 'vct';
/** For people who give no limit. */
export const DEFAULT_SOLVE_MS = 10_000;

export interface SolveProgress {
  readonly nodes: number;
  readonly timeMs: number;
  /** In a long proof: how many of its positions are proved, and how many are still open. */
  readonly positions?: { readonly proved: number; readonly open: number };
}

/** With no limit, the solver runs until it has an answer or is stopped. */
export interface SolveOptions
  extends Control<SolveProgress>,
    Pick<SolveRequest, 'mode' | 'nodes' | 'depth' | 'only' | 'exclude'> {
  readonly timeMs?: number;
  /** Solve for the opponent, as after a pass. */
  readonly threat?: boolean;
  /** As `threat`, and list the moves that stop that win. */
  readonly defend?: boolean;
  /** Return the whole winning tree. */
  readonly proof?: boolean;
  /** Return the text of a proof file, which can be far larger than a tree in memory. */
  readonly proofText?: boolean;
  /** In the mode `any`: where the work is kept as it is done, and taken up again. */
  readonly stateFile?: StateFile;
}

export interface StateFile {
  /** For messages. */
  readonly name: string;
  /** Keeps other solves from the file until it is closed. A missing one is made. */
  open(): StateWriter;
  /** Every whole line so far. */
  lines(): Iterable<string>;
}

export interface StateWriter {
  /** One line, or several with a newline between them. */
  append(text: string): void;
  close(): void;
}

export interface Solution extends SolveProgress {
  readonly result: Answer;
  /** The main line, both sides, through the winning stone. Empty without a win. */
  readonly moves: readonly Point[];
  /** After a win, if it was asked for. `branchesAfter` steps through it. */
  readonly proof?: Proof;
  /** After a win, if it was asked for: the file in pieces, which can be gone through once. */
  readonly proofText?: Iterable<string> | AsyncIterable<string>;
  /** Under `defend`: the turns after which no win is found. In Connect6 one stone leaves the other free. */
  readonly defences?: readonly (readonly Point[])[];
  /** Those of the defences for which a limit ran out, so that a win may yet follow. */
  readonly undecided?: readonly (readonly Point[])[];
}

export const NO_DEFENCES = { defences: [], undecided: [] } as const;

/** The defences that are known to hold, and those for which a limit ran out. */
export function splitDefences({
  defences = [],
  undecided = [],
}: Solution): Record<'proved' | 'open', readonly (readonly Point[])[]> {
  const open = new Set(undecided.map((turn) => JSON.stringify(turn)));
  return { proved: defences.filter((turn) => !open.has(JSON.stringify(turn))), open: undecided };
}

/** For a job that was stopped before it could answer. */
export function unsolved({ defend }: SolveOptions): Solution {
  return { result: 'unknown', moves: [], ...(defend && NO_DEFENCES), nodes: 0, timeMs: 0 };
}

/** Work that is kept in a state file is meant to be long. Any other solve ends by itself. */
export function withUsualLimit(options: SolveOptions): SolveOptions {
  return options.stateFile ? options : withSomeLimit(options, { timeMs: DEFAULT_SOLVE_MS });
}
