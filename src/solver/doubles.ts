import { NO_CELL } from '../kernels/layout.js';
import { LIVE, MAKES_FOUR, MAKES_THREE, OPEN_FOUR, STRONG_FOUR, WINS } from '../kernels/patterns.js';
import type { Attack } from '../proof/proof.js';
import { addStops, isForced } from './forcing.js';
import { CUT, FAILS, OPEN } from './outcome.js';
import type { ProofBuilder } from './proof-builder.js';
import { RAYS, type SolverBoard } from './solver-board.js';
import { type Node, surcharge, type ThreatSpace } from './space.js';

const ROW_LENGTH = 6;
/** For each of Connect6's row patterns, how much it adds to an attack. */
const PROMISE = [0, 0, 0, 0, 1, 2, 2, 4, 6, 7, 7, 8, 14, 8, 14, 14];

/** Connect6: each attacking turn leaves threats that take both of the defender's stones to block. */
export class DoubleThreatSpace implements ThreatSpace {
  /** The complete space tries every point for a stone that the threats leave free. */
  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly builder: ProofBuilder,
    readonly isComplete: boolean,
  ) {}

  expand(node: Node, turns: number): number {
    const { solverBoard } = this;
    const { board, attacker } = solverBoard;
    const tacticalScore = board.tacticalScore();
    if (board.side !== attacker) {
      if (!isForced(solverBoard)) return FAILS;
      addStops(solverBoard, node.moves);
      node.likely = node.moves.size;
      return OPEN;
    }
    if (this.winsThisTurn()) return 1;
    if (tacticalScore < 0) return FAILS;
    if (board.stonesLeft === 2) solverBoard.addFlagged(node.moves, MAKES_THREE | MAKES_FOUR, attacker);
    else if (isForced(solverBoard)) addStops(solverBoard, node.moves);
    else this.addSecondStones(node);
    return node.moves.size > 0 && turns === 1 ? CUT : OPEN;
  }

  doubt(): number {
    return 1;
  }

  defencesTo(): number {
    return 2;
  }

  costOf(cell: number): number {
    const { board, attacker } = this.solverBoard;
    return 1 + surcharge(board.patterns(cell, attacker), PROMISE);
  }

  finish(): Attack {
    const [shortest] = this.gapsOfThreats().sort((a, b) => a.length - b.length);
    return this.builder.attack(shortest);
  }

  threats(node: Node, turns: number): Attack[] {
    this.expand(node, turns);
    return this.gapsOfThreats().map((gaps) => this.builder.attack(gaps));
  }

  private winsThisTurn(): boolean {
    const { board } = this.solverBoard;
    return (board.threats(board.side) & (board.stonesLeft === 2 ? OPEN_FOUR | WINS : WINS)) !== 0;
  }

  private addSecondStones(node: Node): void {
    const { solverBoard } = this;
    const { board, attacker } = solverBoard;
    const hasThreat = (board.threats(attacker) & OPEN_FOUR) !== 0;
    solverBoard.addFlagged(node.moves, hasThreat ? MAKES_FOUR : STRONG_FOUR, attacker);
    if (!hasThreat) return;
    solverBoard.pass();
    board.tacticalScore();
    const isDouble = isForced(solverBoard);
    solverBoard.undo();
    if (isDouble && this.isComplete) solverBoard.addEmpties(node.moves);
    else if (isDouble) solverBoard.addFlagged(node.moves, LIVE, attacker);
  }

  /** The empty points of each window of six that the attacker can fill in one turn. */
  private gapsOfThreats(): number[][] {
    const { solverBoard } = this;
    const { board, attacker } = solverBoard;
    const threats = new Map<string, number[]>();
    for (const gap of board.found.slice(0, board.collect(OPEN_FOUR | WINS, attacker))) {
      for (let ray = 0; ray < RAYS; ray += 2) {
        for (let back = 0; back < ROW_LENGTH; back++) {
          const row = Array.from({ length: ROW_LENGTH }, (_, index) =>
            solverBoard.along(gap, ray, index - back),
          );
          const gaps = row.filter((cell) => cell === NO_CELL || board.cells[cell] !== attacker + 1);
          if (gaps.length <= 2 && gaps.every((cell) => solverBoard.isEmpty(cell)))
            threats.set(`${gaps}`, gaps);
        }
      }
    }
    return [...threats.values()];
  }
}
