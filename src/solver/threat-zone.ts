import { NO_CELL } from '../kernels/layout.js';
import { ATTACKS, FORK, MAKES_FOUR, TAKES, WINS } from '../kernels/patterns.js';
import { CellList } from './cell-list.js';
import { RAYS, type SolverBoard } from './solver-board.js';
import type { Node } from './space.js';

/**
 * The points on which a stone of the defender's may spoil a VCF. It is told each step of that VCF. A stone
 * matters only if it is in the way, gives the defender a four on the way, or changes a capture or a ban.
 */
export class ThreatZone {
  private readonly cells = new CellList();
  /** The VCF rests on what is forbidden, which a stone almost anywhere can change. */
  private restsOnBans = false;

  constructor(private readonly solverBoard: SolverBoard) {}

  clear(): void {
    const { doubleThree, doubleFour } = this.solverBoard.board.rule.illegalForks;
    this.cells.clear();
    this.restsOnBans = doubleThree || doubleFour;
  }

  /** Before the attacker plays on a cell. */
  noteAttack(cell: number): void {
    const { board, attacker } = this.solverBoard;
    this.cells.add(cell);
    if (board.rule.closedFiveFails && (board.flags(cell, attacker) & WINS) !== 0) this.addRowEnds(cell);
    if (board.rule.renjuBans && attacker === 0 && (board.flags(cell, attacker) & FORK) !== 0)
      this.restsOnBans = true;
  }

  /** When the defender faces a four, and has these points to try. */
  noteDefence(stops: CellList): void {
    const { solverBoard, cells } = this;
    const { board, attacker } = solverBoard;
    const defenderHasBans = board.rule.renjuBans && attacker === 1;
    const wins = board.collect(WINS | TAKES, attacker);
    for (let index = 0; index < wins; index++) {
      const cell = board.found[index];
      cells.add(cell);
      if (board.rule.closedFiveFails) this.addRowEnds(cell);
      if (defenderHasBans && wins === 1 && stops.size === 0) this.restsOnBans = true;
    }
    for (let index = 0; index < stops.size; index++) cells.add(stops.cells[index]);
    // A banned point shows only FORK, though it may make a four, and may be free to play a move earlier.
    solverBoard.addFlagged(
      cells,
      MAKES_FOUR | WINS | TAKES | ATTACKS | (defenderHasBans ? FORK : 0),
      board.side,
    );
  }

  /** Back where the defender is to move. */
  listIn(node: Node): void {
    const { solverBoard, cells } = this;
    const { board } = solverBoard;
    for (let index = 0; index < cells.size; index++) {
      if (solverBoard.isEmpty(cells.cells[index])) node.moves.add(cells.cells[index]);
    }
    node.likely = node.moves.size;
    if (this.restsOnBans) solverBoard.addEmpties(node.moves);
    if (!board.rule.captures) return;
    // Every stone that takes part in a capture touches another.
    for (let cell = 0; cell < board.area; cell++) {
      if (board.cells[cell] === 0 && !cells.has(cell)) continue;
      for (let ray = 0; ray < RAYS; ray++) {
        const neighbour = solverBoard.along(cell, ray, 1);
        if (solverBoard.isEmpty(neighbour)) node.moves.add(neighbour);
      }
    }
  }

  /** Caro: the points just beyond the attacker's rows through a cell. */
  private addRowEnds(cell: number): void {
    const { solverBoard } = this;
    for (let ray = 0; ray < RAYS; ray++) {
      let end = solverBoard.along(cell, ray, 1);
      while (solverBoard.board.cells[end] === solverBoard.attacker + 1) end = solverBoard.along(end, ray, 1);
      if (end !== NO_CELL) this.cells.add(end);
    }
  }
}
