import { NO_CELL } from '../kernels/layout.js';
import type { PerPly } from './cell-list.js';
import { CUT, FAILS, OPEN } from './outcome.js';
import { NOBODY, type SolverBoard } from './solver-board.js';
import type { Node, ThreatSpace } from './space.js';
import { MISSING, rankOfWork, type SolverTable } from './table.js';

const INFINITE = 2 ** 29;
/** The proof or disproof number of a leaf. It is above 1 so that costs and doubts can be fractions. */
const UNIT = 64;
/** A child may run this far past its best sibling, which saves going back and forth between them. */
const SLACK = 2;
const WIN_RANK = 8;

/** One depth-first proof-number search (df-pn) of a threat space. If it is broken off, it can go on later. */
export class ProofNumberSearch {
  /** The limit on turns has ended some line, so a failure says nothing about longer wins. */
  wasCut = false;

  // What `visit` found.
  private proof = 0;
  private disproof = 0;
  private length = 0;

  // What `weigh` found.
  private least = 0;
  private runnerUpLimit = 0;
  private sum = 0;

  /** Wins are stored for all searches. The other numbers are this one's own, under keys changed by `salt`. */
  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly table: SolverTable,
    private readonly nodes: PerPly<Node>,
    readonly space: ThreatSpace,
    private readonly salt: number,
  ) {}

  /** The outcome within so many turns, which stay the same from call to call. */
  run(turns: number): number {
    this.visit(turns, INFINITE, INFINITE);
    return this.proof === 0 ? this.length : this.wasCut || !this.space.isComplete ? CUT : FAILS;
  }

  private visit(turns: number, proofLimit: number, disproofLimit: number): void {
    const { solverBoard } = this;
    const { board, budget } = solverBoard;
    budget.countNode();
    const nodesBefore = budget.nodes;
    const node = this.nodes.at(board.ply);
    node.moves.clear();
    node.length = 1;
    const outcome =
      board.winner === NOBODY
        ? this.space.expand(node, turns)
        : board.winner === solverBoard.attacker
          ? 1
          : FAILS;

    let move = NO_CELL;
    if (outcome !== OPEN) this.settle(outcome);
    else if (board.side === solverBoard.attacker) move = this.attack(node, turns, proofLimit, disproofLimit);
    else this.defend(node, turns, proofLimit, disproofLimit);

    const rank = rankOfWork(budget.nodes - nodesBefore);
    if (this.proof === 0)
      this.table.store(solverBoard.keyLow, solverBoard.keyHigh, this.length, move, rank + WIN_RANK);
    else
      this.table.store(
        solverBoard.keyLow,
        solverBoard.keyHigh ^ this.salt,
        this.proof,
        this.disproof,
        rank + 1,
      );
  }

  /** Returns the winning move, if it finds one. */
  private attack(node: Node, turns: number, proofLimit: number, disproofLimit: number): number {
    const { moves, proofs, disproofs, costs } = node;
    const spent = this.solverBoard.board.stonesLeft === 1 ? 1 : 0;
    const doubt = this.space.doubt();
    for (let index = 0; index < moves.size; index++) {
      const cell = moves.cells[index];
      if (this.recall(cell, turns - spent, INFINITE)) this.guess(this.space.defencesTo(cell), doubt);
      if (this.proof === 0) return this.winWith(cell, spent);
      costs[index] = moves.size === 1 ? 1 : this.space.costOf(cell);
      proofs[index] = scaled(this.proof, costs[index]);
      disproofs[index] = this.disproof;
    }
    for (;;) {
      const best = this.weigh(proofs, disproofs, moves.size);
      this.proof = this.least;
      this.disproof = this.sum;
      if (this.least >= proofLimit || this.sum >= disproofLimit) return NO_CELL;
      const limit = scaled(Math.min(proofLimit, this.runnerUpLimit), 1 / costs[best]);
      this.descend(node, best, turns - spent, limit, disproofLimit - this.sum + disproofs[best]);
      if (this.proof === 0) return this.winWith(moves.cells[best], spent);
      proofs[best] = scaled(this.proof, costs[best]);
    }
  }

  private defend(node: Node, turns: number, proofLimit: number, disproofLimit: number): void {
    const { moves, proofs, disproofs } = node;
    const doubt = this.space.doubt();
    let count = 0;
    for (;;) {
      let best = this.weigh(disproofs, proofs, count);
      while (this.sum === 0 && count < moves.size) {
        for (const end = count < node.likely ? node.likely : moves.size; count < end; count++) {
          const isNew = this.recall(moves.cells[count], turns, 0);
          if (isNew) this.guess(1, doubt);
          proofs[count] = isNew && count >= node.likely ? 1 : this.proof;
          disproofs[count] = this.disproof;
          node.length = Math.max(node.length, this.length);
        }
        best = this.weigh(disproofs, proofs, count);
      }
      this.proof = this.sum;
      this.disproof = this.least;
      this.length = node.length;
      if (this.sum >= proofLimit || this.least >= disproofLimit) return;
      const limit = Math.min(disproofLimit, this.runnerUpLimit);
      this.descend(node, best, turns, proofLimit - this.sum + proofs[best], limit);
      if (this.proof === 0) node.length = Math.max(node.length, this.length);
    }
  }

  private descend(node: Node, index: number, turns: number, proofLimit: number, disproofLimit: number): void {
    this.solverBoard.play(node.moves.cells[index]);
    this.visit(turns, proofLimit, disproofLimit);
    this.solverBoard.undo();
    node.proofs[index] = this.proof;
    node.disproofs[index] = this.disproof;
  }

  /** Takes the numbers after a move from the table. True: it has none. */
  private recall(cell: number, turns: number, barredProof: number): boolean {
    const { solverBoard, table } = this;
    this.length = 0;
    if (!solverBoard.allows(cell)) {
      this.proof = barredProof;
      this.disproof = INFINITE - barredProof;
      return false;
    }
    const low = solverBoard.keyAfter(cell, 0);
    const high = solverBoard.keyAfter(cell, 1);
    const win = table.find(low, high);
    if (win !== MISSING && table.first(win) <= turns) {
      this.settle(table.first(win));
      return false;
    }
    const entry = table.find(low, high ^ this.salt);
    if (entry === MISSING) return true;
    this.proof = table.first(entry);
    this.disproof = table.second(entry);
    return false;
  }

  /** The numbers of a leaf that will have so many defences. */
  private guess(defences: number, doubt: number): void {
    this.proof = Math.ceil(defences * UNIT * doubt);
    this.disproof = Math.ceil(UNIT / doubt);
  }

  /** The move with the least of the mover's `own` numbers. It needs one of those to reach 0, or all `others`. */
  private weigh(own: Int32Array, others: Int32Array, count: number): number {
    let best = 0;
    let least = INFINITE;
    let runnerUp = INFINITE;
    let sum = 0;
    for (let index = 0; index < count; index++) {
      sum = Math.min(sum + others[index], INFINITE - 1);
      if (own[index] >= runnerUp) continue;
      runnerUp = Math.max(own[index], least);
      if (own[index] < least) best = index;
      least = Math.min(own[index], least);
    }
    this.least = least;
    this.runnerUpLimit = Math.min(INFINITE, runnerUp * SLACK);
    this.sum = least === 0 ? INFINITE : sum;
    return best;
  }

  private winWith(cell: number, spent: number): number {
    this.settle(this.length + spent);
    return cell;
  }

  private settle(outcome: number): void {
    if (outcome === CUT) this.wasCut = true;
    this.proof = outcome > 0 ? 0 : INFINITE;
    this.disproof = INFINITE - this.proof;
    this.length = outcome;
  }
}

function scaled(number: number, factor: number): number {
  return number === INFINITE ? number : Math.min(Math.ceil(number * factor), INFINITE - 1);
}
