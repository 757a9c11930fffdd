import type { Board } from '../board/board.js';
import { DIRECTIONS } from '../game/geometry.js';
import { seededRandom } from '../game/random.js';
import type { Point, Size } from '../game/types.js';
import { MAX_CELLS, MAX_PLY, NO_CELL } from '../kernels/layout.js';
import { TAKES, WEDGED } from '../kernels/patterns.js';
import { Budget } from './budget.js';
import type { CellList } from './cell-list.js';
import type { SolveRequest } from './types.js';

export const NOBODY = -1;
export const RAYS = DIRECTIONS.length;

const random = seededRandom(1);
/** Two words for each side and cell. A pass has the keys of NO_CELL. */
const STONE_KEYS = Int32Array.from({ length: 4 * MAX_CELLS }, () => random() * 2 ** 32);

/**
 * The board as the solver moves on it. Its keys are made from the moves since the start, and not from the
 * stones, so that the key after a move is known without playing it.
 */
export class SolverBoard {
  readonly budget = new Budget();
  attacker = 0;
  size: Size = { width: 0, height: 0 };
  private readonly keys = new Int32Array(2 * (MAX_PLY + 1));
  private readonly played = new Int16Array(MAX_PLY);
  /** The cells on which the win may not start. */
  private barredAtStart: readonly number[] = [];

  constructor(readonly board: Board) {}

  start({ position, only, exclude }: Pick<SolveRequest, 'position' | 'only' | 'exclude'>): void {
    this.board.load(position);
    this.attacker = this.board.side;
    this.size = position.size;
    const has = (points: readonly Point[], cell: number): boolean =>
      points.some((point) => this.board.cellOf(point) === cell);
    this.barredAtStart = this.empties().filter(
      (cell) => (only && !has(only, cell)) || (exclude && has(exclude, cell)),
    );
  }

  /** The moves since the start. A pass is NO_CELL. */
  line(): number[] {
    return Array.from(this.played.subarray(0, this.board.ply));
  }

  /** Whether some moves here are barred by the request, and not by the rule. */
  get isRestricted(): boolean {
    return this.board.ply === 0 && this.barredAtStart.length > 0;
  }

  barred(): number[] {
    return this.isRestricted ? [...this.barredAtStart] : [];
  }

  /** Whether both the rule and the request let the side to move play on an empty cell. */
  allows(cell: number): boolean {
    return this.board.allows(cell) && !(this.isRestricted && this.barredAtStart.includes(cell));
  }

  get keyLow(): number {
    return this.keys[2 * this.board.ply];
  }

  get keyHigh(): number {
    return this.keys[2 * this.board.ply + 1];
  }

  /** Word 0 is the low one. Moves give the same key in any order, unless one of them may remove stones. */
  keyAfter(cell: number, word: number): number {
    const { board } = this;
    const key = this.keys[2 * board.ply + word] ^ STONE_KEYS[4 * cell + 2 * board.side + word];
    return (board.flags(cell, board.side) & (TAKES | WEDGED)) === 0 ? key : scrambled(key);
  }

  play(cell: number): void {
    const next = 2 * (this.board.ply + 1);
    this.keys[next] = this.keyAfter(cell, 0);
    this.keys[next + 1] = this.keyAfter(cell, 1);
    this.played[this.board.ply] = cell;
    if (cell === NO_CELL) this.board.pass();
    else this.board.make(cell);
  }

  pass(): void {
    this.play(NO_CELL);
  }

  undo(): void {
    this.board.undo();
  }

  /** As `Budget.within`, and leaves the board where it was. */
  within<T>(nodes: number, work: () => T): T | undefined {
    const { ply } = this.board;
    const outcome = this.budget.within(nodes, work);
    while (this.board.ply > ply) this.undo();
    return outcome;
  }

  /** The cell so many steps along one of the eight rays, or NO_CELL off the board. */
  along(cell: number, ray: number, steps: number): number {
    const { width } = this.board;
    const x = (cell % width) + DIRECTIONS[ray].x * steps;
    const y = ((cell / width) | 0) + DIRECTIONS[ray].y * steps;
    return x >= 0 && x < width && y >= 0 && y < this.size.height ? y * width + x : NO_CELL;
  }

  /** Whether two cells can belong to one row. */
  areInLine(cell: number, other: number): boolean {
    const { width, rule } = this.board;
    const across = Math.abs((cell % width) - (other % width));
    const down = Math.abs(((cell / width) | 0) - ((other / width) | 0));
    return (across === 0 || down === 0 || across === down) && Math.max(across, down) < rule.rowLength;
  }

  /** Whether a cell is in line with the last stone of the side to move, if it has played one. */
  followsOn(cell: number): boolean {
    const { ply } = this.board;
    return ply < 2 || this.areInLine(cell, this.played[ply - 2]);
  }

  isEmpty(cell: number): boolean {
    return cell !== NO_CELL && this.board.cells[cell] === 0;
  }

  addFlagged(list: CellList, flags: number, side: number): void {
    const { board } = this;
    if ((board.threats(side) & flags) === 0) return;
    const count = board.collect(flags, side);
    for (let index = 0; index < count; index++) list.add(board.found[index]);
  }

  empties(): number[] {
    const { area, cells } = this.board;
    const found: number[] = [];
    for (let cell = 0; cell < area; cell++) if (cells[cell] === 0) found.push(cell);
    return found;
  }

  addEmpties(list: CellList): void {
    const { area, cells } = this.board;
    for (let cell = 0; cell < area; cell++) if (cells[cell] === 0) list.add(cell);
  }
}

function scrambled(key: number): number {
  const mixed = Math.imul(key ^ (key >>> 16), 0x2c9277b5);
  return mixed ^ (mixed >>> 15);
}
