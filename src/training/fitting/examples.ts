// Turns games into what the trainer fits. The network gives the same answer under all eight symmetries of the
// board, so one example stands for its seven images.
import type { Board } from '../../board/board.js';
import type { Size, Snapshot } from '../../game/types.js';
import { FAR_CELLS, FOUND, LINKS, MAX_CELLS, ROW_LIST } from '../../kernels/layout.js';
import { UNDECIDED } from '../../kernels/patterns.js';
import { SENDER_WORDS } from '../../kernels/shape.js';
import { hasLinks, hasRays, type Shape } from '../../network/shape.js';
import { LIKELY } from '../../search/score.js';
import {
  type Branch,
  isInPortion,
  LATE_STONES,
  type Portion,
  type SelfPlayGame,
  type SelfPlayStep,
  WHOLE_GAME,
} from '../self-play-game.js';
import { labelRate } from './losses.js';
import { policyTargets, searchedSteps, valueTargets } from './targets.js';

export const LIST_NAMES = [
  // Pairs of a point's place in the grid and a row of weights. Empty ground is left out.
  'ownCodes',
  'enemyCodes',
  'segments',
  // For each point that may send rays, its place and its gates.
  'senders',
  // Pairs of a forcing point's number and its place in the grid, and of its number and a link's row.
  'forcingPoints',
  'links',
  // For each link, the number of the point that it leads to, or 0 if that is not forcing.
  'farNumbers',
  // For each move, if the position teaches a policy: its place, and its number if it is forcing or else 0. The best is first.
  'places',
  'forcingNumbers',
] as const;
export type ListName = (typeof LIST_NAMES)[number];

export interface Example extends Readonly<Record<ListName, Uint16Array>> {
  readonly size: Size;
  readonly side: number;
  readonly ownGoal: number;
  readonly enemyGoal: number;
  readonly situation: number;
  /** For each move: its two distance classes, then both sides' codes in each plane. */
  readonly scoreRows: Uint16Array;
  readonly rowsPerMove: number;

  /** The targets, where it has them. The shares are those of the first moves. */
  readonly winRate: number | undefined;
  readonly isDrawn: boolean | undefined;
  readonly shares: readonly number[];
}

/** A long draw has many positions, all alike and slow to fit. One in so many of the late ones is kept. */
const LATE_SAMPLE = 3;
const VCF_NODES = 60;
const VCF_PLIES = 24;
const POOL_WORDS = 2 ** 22;

export class ExampleMaker {
  readonly examples: Example[] = [];
  private readonly cells = new Uint16Array(MAX_CELLS);
  /** By cell, of the forcing points in hand. */
  private readonly numbers = new Uint16Array(MAX_CELLS);
  private readonly words: Uint16Array;
  private readonly pools: Uint16Array[] = [];
  private taken = 0;

  /** `hindsight` is how much of a position's target comes from the targets after it, and not its own search. */
  constructor(
    private readonly board: Board,
    private readonly shape: Shape,
    private readonly hindsight: number,
  ) {
    this.words = new Uint16Array(board.memory);
  }

  /** The next examples take the memory of these, because fresh pages cost more than making them does. */
  clear(): void {
    this.examples.length = 0;
    this.taken = 0;
  }

  /** Takes all of the branches, and the portion's steps. */
  add(
    start: Snapshot,
    { opening, steps, branches = [], result }: SelfPlayGame,
    portion: Portion = WHOLE_GAME,
  ): void {
    const { board } = this;
    board.load(start);
    for (const cell of opening) board.make(cell);
    const targets = valueTargets(searchedSteps(board, steps), result, this.hindsight);
    steps.forEach((step, index) => {
      for (const branch of branches) if (branch.after === index) this.addBranch(start.size, branch);
      if (isInPortion(index, portion) && (board.stones < LATE_STONES || index % LATE_SAMPLE === 0))
        this.addPosition(start.size, step, targets[index], result && result === 'draw');
      board.make(step.played);
    });
  }

  /** Nothing followed a branch, so its search is all that is known of it. */
  private addBranch(size: Size, { line, steps }: Branch): void {
    const { board } = this;
    const { ply } = board;
    for (const cell of line) board.make(cell);
    for (const step of steps) {
      this.addPosition(size, step, step.score === undefined ? undefined : labelRate(step.score));
      board.make(step.played);
    }
    while (board.ply > ply) board.undo();
  }

  private addPosition(size: Size, step: SelfPlayStep, target: number | undefined, isDrawn?: boolean): void {
    const { board, shape } = this;
    const { side, kernels } = board;
    if (board.tacticalScore() !== UNDECIDED) return;
    // The search has no use for the value of a position in which it sees a VCF.
    const valueTarget = board.isAtRest && kernels.findVcf(VCF_NODES, VCF_PLIES, 0) === 0 ? target : undefined;
    const { moveCount, shares } = this.listMoves(step);
    if (valueTarget === undefined && moveCount === 0) return;
    const rowsPerMove = board.rule.captures ? 6 : 4;
    const forcing = board.found.subarray(0, hasLinks(shape) ? kernels.listLinks(FOUND) : 0);
    const linkCount = hasLinks(shape) ? kernels.linkCount() : 0;
    const { cells, numbers, words } = this;
    for (let index = 0; index < forcing.length; index++) numbers[forcing[index]] = index + 1;
    this.examples.push({
      size,
      side,
      ownCodes: this.listed(ROW_LIST, 2 * kernels.listCodes(side, ROW_LIST)),
      enemyCodes: this.listed(ROW_LIST, 2 * kernels.listCodes(side ^ 1, ROW_LIST)),
      segments: this.listed(
        ROW_LIST,
        shape.segment > 0 ? 2 * kernels.listSegments(ROW_LIST, shape.segment) : 0,
      ),
      senders: this.listed(ROW_LIST, hasRays(shape) ? SENDER_WORDS * kernels.listGates(ROW_LIST) : 0),
      forcingPoints: this.numbered(forcing),
      links: this.listed(LINKS, 2 * linkCount),
      farNumbers: this.tabulated(linkCount, (link) => numbers[words[FAR_CELLS / 2 + link]]),
      ownGoal: kernels.goalRow(side),
      enemyGoal: kernels.goalRow(side ^ 1),
      situation: kernels.situation(),
      places: this.tabulated(moveCount, (move) => kernels.placeOfCell(cells[move])),
      forcingNumbers: this.tabulated(moveCount, (move) => numbers[cells[move]]),
      scoreRows: this.scoreRowsOf(moveCount, rowsPerMove),
      rowsPerMove,
      winRate: valueTarget,
      isDrawn,
      shares,
    });
    numbers.fill(0, 0, board.area);
  }

  /** Puts the moves that the search would list in `cells`, those with a share first. None, if it had no choice. */
  private listMoves(step: SelfPlayStep): { moveCount: number; shares: number[] } {
    const { board, cells } = this;
    const none = { moveCount: 0, shares: [] };
    if (step.score === undefined || step.score <= -LIKELY) return none;
    board.tacticalScore();
    let moveCount = 0;
    for (let index = 0, listed = board.kernels.rankMoves(); index < listed; index++)
      if (board.allows(board.listed(index))) cells[moveCount++] = board.listed(index);
    const moves = cells.subarray(0, moveCount);
    if (moveCount < 2 || !moves.includes(step.best)) return none;
    const targets = policyTargets(step, (cell) => moves.includes(cell));
    targets.forEach(({ cell }, index) => {
      moves[moves.indexOf(cell)] = moves[index];
      moves[index] = cell;
    });
    return { moveCount, shares: targets.map(({ share }) => share) };
  }

  private tabulated(length: number, wordAt: (index: number) => number): Uint16Array {
    const words = this.take(length);
    for (let index = 0; index < length; index++) words[index] = wordAt(index);
    return words;
  }

  private numbered(cells: Uint16Array): Uint16Array {
    const pairs = this.take(2 * cells.length);
    cells.forEach((cell, index) => {
      pairs[2 * index] = index + 1;
      pairs[2 * index + 1] = this.board.kernels.placeOfCell(cell);
    });
    return pairs;
  }

  private scoreRowsOf(moveCount: number, rowsPerMove: number): Uint16Array {
    const { board } = this;
    const rows = this.take(moveCount * rowsPerMove);
    for (let move = 0, at = 0; move < moveCount; move++) {
      const cell = this.cells[move];
      rows[at++] = board.kernels.distanceClass(cell, 0);
      rows[at++] = board.kernels.distanceClass(cell, 1);
      for (let part = 0; part < rowsPerMove - 2; part++)
        rows[at++] = board.code(cell, board.side ^ (part & 1), part >> 1);
    }
    return rows;
  }

  /** Keeps what the kernels have just listed. */
  private listed(address: number, length: number): Uint16Array {
    const words = this.take(length);
    words.set(this.words.subarray(address / 2, address / 2 + length));
    return words;
  }

  /** Millions of small buffers would be slow, so examples are cut from large ones. */
  private take(length: number): Uint16Array {
    const pool = Math.floor((this.taken + length) / POOL_WORDS);
    const start = Math.max(this.taken - pool * POOL_WORDS, 0);
    this.taken = pool * POOL_WORDS + start + length;
    this.pools[pool] ??= new Uint16Array(POOL_WORDS);
    return this.pools[pool].subarray(start, start + length);
  }
}
