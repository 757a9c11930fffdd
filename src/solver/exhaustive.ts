import { NO_CELL } from '../kernels/layout.js';
import { isForced } from './forcing.js';
import type { Guide } from './guide.js';
import { CUT, FAILS } from './outcome.js';
import type { Continuation, Replies } from './replies.js';
import type { SolverBoard } from './solver-board.js';
import { MISSING, rankOfWork, type SolverTable } from './table.js';
import { isWin, type WinOrNot, type Wins } from './wins.js';

const FAILURES_KEY = 0x6d1c4a57;
/** As the turns within which there is no win. */
const NEVER = 0x7fff;

/** Tries every move of the attacker's, so a failure is a proof. If it is broken off, the table lets it go on. */
export class ExhaustiveSearch {
  private readonly continuation: Continuation = { quiet: 'always', answer: (_, turns) => this.attack(turns) };

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly table: SolverTable,
    private readonly wins: Wins,
    private readonly replies: Replies,
    private readonly guide: Guide,
  ) {}

  /** Deepens a turn at a time, so a win is the shortest that there is, unless it was already known. */
  run(turns: number): WinOrNot {
    for (let limit = 1; ; limit++) {
      const result = this.attack(limit);
      if (result !== CUT || limit >= turns) return result;
    }
  }

  private attack(turns: number): WinOrNot {
    const { solverBoard, table } = this;
    const known = this.wins.find(turns);
    if (known || turns <= 2) return known ?? CUT;

    const { budget, keyLow } = solverBoard;
    const keyHigh = solverBoard.keyHigh ^ FAILURES_KEY;
    const entry = table.find(keyLow, keyHigh);
    if (entry !== MISSING && table.first(entry) >= turns) return table.first(entry) === NEVER ? FAILS : CUT;

    const nodesBefore = budget.nodes;
    let failure = FAILS;
    for (const cell of this.moves(turns)) {
      const result = this.refutationOf(cell, turns) ?? this.replies.beat(cell, turns, this.continuation);
      if (isWin(result)) return result;
      if (result === CUT) failure = CUT;
    }
    table.store(
      keyLow,
      keyHigh,
      failure === FAILS ? NEVER : turns,
      0,
      rankOfWork(budget.nodes - nodesBefore),
    );
    return failure;
  }

  private moves(turns: number): number[] {
    const { solverBoard } = this;
    const { board } = solverBoard;
    board.tacticalScore();
    const cells = isForced(solverBoard)
      ? Array.from({ length: board.listLength }, (_, index) => board.listed(index))
      : solverBoard.empties();
    const allowed = cells.filter((cell) => solverBoard.allows(cell));
    // So near the end, the network would take longer than the moves.
    return turns <= 3 ? allowed : this.guide.ranked(allowed);
  }

  /** Most moves fail to the first reply that comes to mind, which is cheaper than listing them all. */
  private refutationOf(cell: number, turns: number): number | undefined {
    const { solverBoard, replies } = this;
    solverBoard.budget.countNode();
    solverBoard.play(cell);
    const result = replies.isRefuted() ? FAILS : this.afterLikelyReply(turns - 1);
    solverBoard.undo();
    return isWin(result) ? undefined : result;
  }

  private afterLikelyReply(turns: number): WinOrNot | undefined {
    const { solverBoard } = this;
    const { board } = solverBoard;
    if (isForced(solverBoard)) return undefined;
    const reply = turns <= 2 ? board.cells.indexOf(0) : this.guide.favourite();
    return reply !== NO_CELL && board.allows(reply)
      ? this.replies.after(reply, turns, this.continuation)
      : undefined;
  }
}
