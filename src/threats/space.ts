/** What the proof-number search asks of a game: which moves are threats, and which may defend. */

import { MAX_CELLS } from '../kernels/layout.js';
import type { Attack } from '../proof/proof.js';
import { CellList } from './cell-list.js';

/** Beside the outcomes of fours.ts: the node's moves have to be searched. */
export const OPEN = -2;

/** The proof or disproof number of one ordinary leaf. Guesses can be less. */
export const UNIT = 16;

export class Node {
  readonly moves = new CellList();
  /** For each move: how much work is left to prove the win, and to disprove it. */
  readonly proofs = new Int32Array(MAX_CELLS);
  readonly disproofs = new Int32Array(MAX_CELLS);
  /** Moves after this many are long shots of the defender's, looked at once the others are beaten. */
  likely = 0;
  /** The turns that the attacker needs against the defences that are not listed. */
  length = 0;
}

export interface ThreatSpace {
  /** Whether it leaves out no threat, so that a failure shows that there is no win. */
  readonly isComplete: boolean;
  /** Lists the moves in an empty node and gives OPEN, or gives the outcome. `turns` are those left to the attacker. */
  expand(node: Node, turns: number): number;
  /** A guess at the proof number after a move of the attacker's. */
  effortOf(cell: number): number;
  /** The win that `expand` finds for the attacker without listing moves. */
  finish(turns: number): Attack;
  /** As `expand` for the defender, whose turn starts. Gives the wins that beat every defence not listed. */
  threats(node: Node, turns: number): Attack[];
}
