/** What the proof-number search asks of a game: which moves are threats, and which may defend. */

import { MAX_CELLS } from '../kernels/layout.js';
import type { Attack } from '../proof/proof.js';
import { CellList } from './cell-list.js';

const COSTS = Float32Array.from({ length: 128 }, (_, promise) => 16 * 0.8 ** promise);

/** What a move costs beyond 1. `promises` says how much each row pattern adds to an attack. */
export function surcharge(patterns: number, promises: readonly number[], bonus = 0): number {
  let promise = bonus;
  for (let rest = patterns; rest !== 0; rest >>= 4) promise += promises[rest & 15];
  return COSTS[promise];
}

export class Node {
  readonly moves = new CellList();
  /** For each move: how much work is left to prove the win, and to disprove it. */
  readonly proofs = new Int32Array(MAX_CELLS);
  readonly disproofs = new Int32Array(MAX_CELLS);
  /** For each move of the attacker's: the factor on its proof number. */
  readonly costs = new Float32Array(MAX_CELLS);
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
  /** After `expand` has listed moves: the factor by which a win here looks harder to prove, and easier to disprove. */
  doubt(): number;
  /** A guess at how many defences a move of the attacker's will have. */
  defencesTo(cell: number): number;
  /** From 1 up: how unpromising that move is. Costs multiply along a line, which keeps the search out of aimless ones. */
  costOf(cell: number): number;
  /** The win that `expand` finds for the attacker without listing moves. */
  finish(turns: number): Attack;
  /** As `expand` for the defender, whose turn starts. Gives the wins that beat every defence not listed. */
  threats(node: Node, turns: number): Attack[];
}
