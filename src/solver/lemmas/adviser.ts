import { NO_CELL } from '../../kernels/layout.js';
import type { Guide } from '../guide.js';
import type { SolverBoard } from '../solver-board.js';
import { type Goal, PASS, Try } from './goals.js';

/** A goal's tries are reviewed once it has had this much work, and each time that has grown so many times. */
const REVIEWS = { first: 100_000, growth: 3 };
/** The guide knows better what wins, but not what is short, so it is asked only where much is at stake. */
const ADVICE = { leastWork: 900_000, share: 0.5, mostNodes: 8_000_000, turns: 60 };

/** The most promising move in the position after a line. */
export interface Hint {
  readonly line: readonly number[];
  readonly cell: number;
}

/** Names a favourite move for the goals that prove hard, and passes it on for a later run. */
export class Adviser {
  /** The guide's nodes, which do not count as a goal's work. */
  nodes = 0;
  private readonly hints = new Map<number, number>();

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly guide: Guide,
    private readonly onHint: (hint: Hint) => void,
  ) {}

  /** The board is at the start. False if the line cannot be played. */
  remember({ line, cell }: Hint): boolean {
    const { solverBoard } = this;
    const { board } = solverBoard;
    for (const move of line) {
      if (board.winner >= 0 || (move !== PASS && !board.isPlayable(move))) break;
      solverBoard.play(move);
    }
    const isSound = board.ply === line.length && board.isPlayable(cell);
    if (isSound) this.hints.set(solverBoard.keyLow, cell);
    while (board.ply > 0) solverBoard.undo();
    return isSound;
  }

  /** For a goal whose tries have just been listed. */
  recall(goal: Goal, tries: Try[]): void {
    const cell = this.hints.get(this.solverBoard.keyLow);
    if (cell !== undefined && this.solverBoard.isEmpty(cell) && !tries[0]?.isBlock) favour(goal, tries, cell);
  }

  reviewIfDue(goal: Goal, tries: Try[]): void {
    if (goal.work < Math.max(REVIEWS.first, REVIEWS.growth * goal.workAtReview) || tries.length < 2) return;
    goal.workAtReview = goal.work;
    const advised = goal.work >= ADVICE.leastWork ? this.ask(goal) : NO_CELL;
    if (advised !== NO_CELL) favour(goal, tries, advised);
    const busiest = tries.reduce((most, attempt) => (attempt.work > most.work ? attempt : most));
    this.onHint({ line: this.solverBoard.line(), cell: advised === NO_CELL ? busiest.cell : advised });
  }

  private ask({ work }: Goal): number {
    const { budget } = this.solverBoard;
    const { cell, nodes } = this.guide.advise({
      turns: ADVICE.turns,
      nodes: Math.min(work * ADVICE.share, ADVICE.mostNodes, budget.room),
      barred: [],
      shouldStop: (more) => budget.isStoppedAfter(more),
    });
    this.nodes += nodes;
    budget.countNodes(nodes);
    return cell;
  }
}

function favour(goal: Goal, tries: Try[], cell: number): void {
  goal.favourite = cell;
  if (!tries.some((attempt) => attempt.cell === cell)) tries.push(new Try(cell, goal.plainCost, 1));
}
