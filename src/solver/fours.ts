import { NO_CELL } from '../kernels/layout.js';
import { MAKES_FOUR, OPEN_FOUR, WINS } from '../kernels/patterns.js';
import { CellList, PerPly } from './cell-list.js';
import { addFours, addLinkedFours, addStops, isForced, isStuck, winsAt } from './forcing.js';
import { CUT, FAILS } from './outcome.js';
import { NOBODY, type SolverBoard } from './solver-board.js';
import { MISSING, rankOfWork, type SolverTable } from './table.js';

// A table entry holds a win, as its move and its length, and the most turns within which there is none.
const FOURS_KEY = 0x51ed270b;
const MOVE_SHIFT = 16;
const LENGTH_MASK = (1 << MOVE_SHIFT) - 1;
/** The quick search's failures lie above the full one's. */
const QUICK_SHIFT = 8;
const NEVER = (1 << QUICK_SHIFT) - 1;
const WIN_RANK = 2;

/** VCF for the side to move, depth first. With one reply to most fours, proof numbers would not pay. */
export class FourSearch {
  /** The first move of the win that `search` has just found. */
  move = NO_CELL;
  private isQuick = false;
  private readonly lists = new PerPly(() => new CellList());

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly table: SolverTable,
  ) {}

  /** The outcome within so many turns. A win need not be the shortest. */
  search(turns: number): number {
    this.isQuick = false;
    return this.visit(turns, NO_CELL);
  }

  /** Follows only fours that lead from one to the next, so a failure shows nothing. */
  searchQuickly(turns: number): number {
    this.isQuick = true;
    return this.visit(turns, NO_CELL);
  }

  private visit(turns: number, lastFour: number): number {
    const { board, budget } = this.solverBoard;
    budget.countNode();
    const threats = board.threats(board.side);
    this.move = (threats & WINS) === 0 ? NO_CELL : board.winningCell();
    if (this.move !== NO_CELL) return this.solverBoard.isRestricted ? this.withBarredWin(turns) : 1;
    if (!board.rule.captures) {
      if ((threats & MAKES_FOUR) === 0) return FAILS;
      // Only a ban lets a four that one stone stops win.
      if (turns === 2 && (threats & OPEN_FOUR) === 0 && !board.rule.renjuBans) return CUT;
    }
    if (turns === 1) return CUT;
    const moves = this.fours(lastFour);
    return moves.size === 0 ? FAILS : this.recallOrAttack(moves, turns);
  }

  /** The win at once may be barred. If they all are, any other move threatens it again. */
  private withBarredWin(turns: number): number {
    const { solverBoard } = this;
    const moves = this.emptyList();
    for (const cell of solverBoard.empties().filter((each) => solverBoard.allows(each))) {
      this.move = cell;
      if (winsAt(solverBoard, cell)) return 1;
      moves.add(cell);
    }
    return turns === 1 ? CUT : this.recallOrAttack(moves, turns);
  }

  private recallOrAttack(moves: CellList, turns: number): number {
    const { solverBoard, table } = this;
    const { budget, keyLow } = solverBoard;
    const keyHigh = solverBoard.keyHigh ^ FOURS_KEY;
    const entry = table.find(keyLow, keyHigh);
    const win = entry === MISSING ? 0 : table.first(entry);
    const failures = entry === MISSING ? 0 : table.second(entry);
    const shift = this.isQuick ? QUICK_SHIFT : 0;
    const failsWithin = (failures >> shift) & NEVER;
    if (win !== 0 && (win & LENGTH_MASK) <= turns) {
      this.move = win >> MOVE_SHIFT;
      return win & LENGTH_MASK;
    }
    if (failsWithin >= turns) return failsWithin === NEVER ? FAILS : CUT;

    const nodesBefore = budget.nodes;
    const outcome = this.attack(moves, turns);
    const rank = rankOfWork(budget.nodes - nodesBefore);
    const longer = (outcome === FAILS ? NEVER : turns) - failsWithin;
    if (outcome > 0)
      table.store(keyLow, keyHigh, outcome | (this.move << MOVE_SHIFT), failures, rank + WIN_RANK);
    else table.store(keyLow, keyHigh, win, failures + (longer << shift), rank);
    return outcome;
  }

  /** After an attacking move: the points that may stop it, or undefined if it is no threat or comes too late. */
  stops(): CellList | undefined {
    const { solverBoard } = this;
    solverBoard.board.tacticalScore();
    if (!isForced(solverBoard) || isStuck(solverBoard)) return undefined;
    const stops = this.emptyList();
    addStops(solverBoard, stops);
    return stops;
  }

  private attack(moves: CellList, turns: number): number {
    const { solverBoard } = this;
    const { board } = solverBoard;
    let failure = FAILS;
    for (let index = 0; index < moves.size; index++) {
      const cell = moves.cells[index];
      if (!solverBoard.allows(cell)) continue;
      solverBoard.play(cell);
      const outcome = board.winner === NOBODY ? this.defend(turns - 1, cell) : FAILS;
      solverBoard.undo();
      if (outcome > 0) {
        this.move = cell;
        return outcome + 1;
      }
      if (outcome === CUT) failure = CUT;
    }
    return failure;
  }

  private defend(turns: number, four: number): number {
    const { solverBoard } = this;
    const { board } = solverBoard;
    const defender = board.side;
    const stops = this.stops();
    if (!stops) return FAILS;
    let longest = 1;
    for (let index = 0; index < stops.size; index++) {
      const cell = stops.cells[index];
      if (!board.allows(cell)) continue;
      solverBoard.play(cell);
      const outcome =
        board.winner === NOBODY ? this.visit(turns, four) : board.winner === defender ? FAILS : 1;
      solverBoard.undo();
      if (outcome <= 0) return outcome;
      longest = Math.max(longest, outcome);
    }
    return longest;
  }

  private fours(lastFour: number): CellList {
    const { solverBoard } = this;
    const { board } = solverBoard;
    const moves = this.emptyList();
    const mayBeForced = (board.threats(board.side ^ 1) & WINS) !== 0 || board.rule.captures?.breakableFive;
    if (mayBeForced) board.tacticalScore();
    if (mayBeForced && isForced(solverBoard)) addStops(solverBoard, moves);
    else if (this.isQuick) addLinkedFours(solverBoard, moves, lastFour);
    else addFours(solverBoard, moves);
    return moves;
  }

  private emptyList(): CellList {
    const list = this.lists.at(this.solverBoard.board.ply);
    list.clear();
    return list;
  }
}
