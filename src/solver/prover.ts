import { NO_CELL } from '../kernels/layout.js';
import type { Attack } from '../proof/proof.js';
import { type Attempt, takeTurns } from './attempts.js';
import type { PerPly } from './cell-list.js';
import { CUT } from './outcome.js';
import type { Answered, ProofBuilder } from './proof-builder.js';
import { ProofNumberSearch } from './proof-numbers.js';
import { NOBODY, type SolverBoard } from './solver-board.js';
import type { Node, ThreatSpace } from './space.js';
import { MISSING, type SolverTable } from './table.js';

/** The narrow space gets this many slices for each of the complete one's. */
const NARROW_SHARE = 8;

/** Proves a win in a narrow threat space or a complete one, and then writes it down. */
export class Prover {
  private searches = 0;
  private readonly written = new Map<string, Attack>();

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly table: SolverTable,
    private readonly nodes: PerPly<Node>,
    private readonly builder: ProofBuilder,
    private readonly narrow: ThreatSpace,
    private readonly complete: ThreatSpace,
  ) {}

  prove(turns: number): number {
    const { solverBoard, table } = this;
    const entry = table.find(solverBoard.keyLow, solverBoard.keyHigh);
    if (entry !== MISSING && table.first(entry) <= turns) return table.first(entry);
    return takeTurns([this.attempt(turns)]);
  }

  /** Most wins lie in the narrow space, but a search of it need not end, so the complete one gets a share. */
  attempt(turns: number): Attempt {
    const { solverBoard } = this;
    const [narrow, complete] = [this.searchOf(this.narrow), this.searchOf(this.complete)];
    let hasNarrowEnded = false;
    return (slice) => {
      const quick = hasNarrowEnded ? CUT : solverBoard.within(slice * NARROW_SHARE, () => narrow.run(turns));
      if (quick !== undefined && quick > 0) return quick;
      hasNarrowEnded = quick !== undefined;
      return solverBoard.within(slice * (hasNarrowEnded ? 2 * NARROW_SHARE : 1), () => complete.run(turns));
    };
  }

  /** A win that is known to be there. What the table has dropped of it is proved again. */
  write(turns: number, everyDefence: boolean): Attack {
    const { solverBoard, table, written } = this;
    const key = `${solverBoard.keyLow} ${solverBoard.keyHigh}`;
    const known = written.get(key);
    if (known) return known;

    const { board } = solverBoard;
    const cells: number[] = [];
    let length = turns;
    while (board.side === solverBoard.attacker) {
      length = this.prove(length);
      const move = table.second(table.find(solverBoard.keyLow, solverBoard.keyHigh));
      if (move === NO_CELL) return this.narrow.finish(length);
      cells.push(move);
      solverBoard.play(move);
    }
    const node = this.emptyNode();
    const threats = this.complete.threats(node, length - 1);
    const defences = this.defencesFrom(node.moves.toArray(), length - 1).sort((a, b) => b.length - a.length);
    const answered = defences.slice(0, everyDefence ? undefined : 1).map(({ cells, length }): Answered => {
      for (const cell of cells) solverBoard.play(cell);
      const answer = this.write(length, everyDefence);
      for (const _ of cells) solverBoard.undo();
      return { cells, answer };
    });
    for (const _ of cells) solverBoard.undo();
    const attack = this.builder.attack(cells, threats, answered);
    written.set(key, attack);
    return attack;
  }

  /** The defender's whole turns that start on these cells, each with the length of the win against it. */
  private defencesFrom(cells: readonly number[], turns: number): { cells: number[]; length: number }[] {
    const { solverBoard } = this;
    const { board } = solverBoard;
    return cells.flatMap((cell) => {
      if (!board.allows(cell)) return [];
      solverBoard.play(cell);
      const ends = this.endsOfTurn(turns);
      solverBoard.undo();
      return ends.map((end) => ({ ...end, cells: [cell, ...end.cells] }));
    });
  }

  private endsOfTurn(turns: number): { cells: number[]; length: number }[] {
    const { board, attacker } = this.solverBoard;
    if (board.winner !== NOBODY) return [];
    if (board.side === attacker) return [{ cells: [], length: this.prove(turns) }];
    const node = this.emptyNode();
    this.complete.expand(node, turns);
    return this.defencesFrom(node.moves.toArray(), turns);
  }

  private emptyNode(): Node {
    const node = this.nodes.at(this.solverBoard.board.ply);
    node.moves.clear();
    return node;
  }

  private searchOf(space: ThreatSpace): ProofNumberSearch {
    return new ProofNumberSearch(this.solverBoard, this.table, this.nodes, space, ++this.searches);
  }
}
