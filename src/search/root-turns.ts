// The turns that the root chooses between: single stones, or in Connect6 pairs of them.
import type { Board } from '../board/board.js';
import { cellOfRank, type Evaluator, policyOfRank } from '../eval/evaluator.js';
import { centreOf, distance } from '../game/geometry.js';
import { CALM, FORK, FOUR_THREE, OPEN_FOUR, TAKES, UNDECIDED, WINS } from '../kernels/patterns.js';
import { type CellMap, selfSymmetries, sizeOf } from './mirrors.js';
import { INFINITE } from './score.js';
import type { SearchedTurn, SearchRequest } from './types.js';

export interface RootTurn extends SearchedTurn {
  readonly policy: number;
  /** The symmetries that give the other listed turns that are mirror images of this one. */
  readonly mirrors: CellMap[];
  /** -INFINITE unless it was among the best in its last search. */
  score: number;
  line: readonly number[];
  nodes: number;
  isLost: boolean;
}

/** Every turn but one has been seen to lose. */
export function hasOneWayOut(turns: readonly SearchedTurn[]): boolean {
  return turns.filter((turn) => !turn.isLost).length === 1;
}

export type RootChoice = Pick<SearchRequest, 'only' | 'exclude' | 'lines' | 'distinct'>;

export interface RootTurns {
  readonly turns: RootTurn[];
  /** Whether every turn that is left out is known to lose, or was not allowed. */
  readonly isComplete: boolean;
}

/** How many stones are paired with each other in a two-stone turn. */
const PAIRED_STONES = 24;
const MAX_PAIRS = 160;
/** Below this many stones, points near them are candidates even if they build nothing. */
const OPENING_STONES = 6;
const NEAR = 2;

export class RootLister {
  private readonly excluded: Set<number>;
  private readonly wanted: number;
  private readonly symmetries: readonly CellMap[];
  private isComplete = true;

  constructor(
    private readonly board: Board,
    private readonly evaluator: Evaluator,
    private readonly request: RootChoice,
  ) {
    this.excluded = new Set(request.exclude?.map((point) => board.cellOf(point)));
    this.symmetries = selfSymmetries(board);
    this.wanted = (request.lines ?? 1) * (request.distinct ? this.symmetries.length + 1 : 1);
  }

  list(): RootTurns {
    const { board } = this;
    const firsts = this.stones(this.request.only?.map((point) => board.cellOf(point)));
    const turns = board.stonesLeft === 1 ? firsts.map((rank) => turnOf([rank])) : this.pairs(firsts);
    // A position that is lost on sight needs no list of tries to prove it.
    return { turns: this.oncePerImage(turns), isComplete: this.isComplete || board.tacticalScore() < 0 };
  }

  private oncePerImage(turns: RootTurn[]): RootTurn[] {
    if (this.symmetries.length === 0) return turns;
    const left = new Set(turns.map(({ cells }) => this.nameOf(cells)));
    return turns.filter(({ cells, mirrors }) => {
      if (!left.delete(this.nameOf(cells))) return false;
      mirrors.push(
        ...this.symmetries.filter((map) => left.delete(this.nameOf(cells.map((cell) => map[cell])))),
      );
      return true;
    });
  }

  /** The same for a pair in either order. */
  private nameOf(cells: readonly number[]): number {
    return Math.min(...cells) * this.board.area + Math.max(...cells);
  }

  private pairs(firsts: readonly number[]): RootTurn[] {
    const { board } = this;
    const pairs = new Map<number, RootTurn>();
    const tacticalScore = board.tacticalScore();
    const blocks = board.pressure !== CALM && this.wanted > 1 ? this.listed(tacticalScore) : [];
    for (const first of firsts.slice(0, Math.max(PAIRED_STONES, this.wanted))) {
      board.make(cellOfRank(first));
      const seconds = board.winner < 0 ? this.stones().slice(0, PAIRED_STONES) : [];
      board.undo();
      for (const ranks of seconds.length > 0 ? seconds.map((second) => [first, second]) : [[first]]) {
        const turn = turnOf(ranks);
        const name = this.nameOf(turn.cells);
        if (!pairs.has(name)) pairs.set(name, turn);
      }
    }
    const kept = Math.max(MAX_PAIRS, this.wanted);
    this.isComplete &&= firsts.length <= PAIRED_STONES && pairs.size <= Math.min(kept, PAIRED_STONES - 1);
    const turns = [...pairs.values()];
    const isWon = (board.threats(board.side) & OPEN_FOUR) !== 0;
    if (isWon) return turns.slice(0, kept);
    // The reserves that fill out several lines must not crowd out the blocks, whatever the policy thinks of them.
    const isBlock = (turn: RootTurn): number => Number(blocks.includes(turn.cells[0]));
    return turns.sort((a, b) => isBlock(b) - isBlock(a) || b.policy - a.policy).slice(0, kept);
  }

  /** The ranks of the stones worth playing now, best first. */
  private stones(only?: readonly number[]): number[] {
    const { board, evaluator } = this;
    const tacticalScore = board.tacticalScore();
    const isOpen = (cell: number): boolean =>
      board.cells[cell] === 0 && !this.excluded.has(cell) && board.allows(cell);
    const listed = this.listed(tacticalScore).filter(
      (cell) => isOpen(cell) && (!only || only.includes(cell)),
    );
    const isEnough =
      listed.length >= this.wanted && (board.pressure !== CALM || board.stones >= OPENING_STONES);
    if (isEnough) this.isComplete &&= board.listIsComplete;
    const reserves = isEnough ? [] : this.reserves(only, isOpen);
    // With no time to search, the first turn is played, so wins come first and reserves last.
    const wins = listed.filter(
      (cell) => tacticalScore !== UNDECIDED && tacticalScore > 0 && this.mayWin(cell),
    );
    const ranked = (cells: readonly number[]): number[] =>
      cells.map((cell) => evaluator.rankOf(cell)).sort((a, b) => b - a);
    return [...new Set([...ranked(wins), ...ranked(listed), ...ranked(reserves)])];
  }

  private mayWin(cell: number): boolean {
    const { board } = this;
    const best = board.threats(board.side) & WINS ? WINS | TAKES : OPEN_FOUR | FOUR_THREE | FORK;
    return (board.flags(cell, board.side) & best) !== 0;
  }

  private listed(tacticalScore: number): number[] {
    const { board, evaluator } = this;
    const flagged = (flags: number, side: number): number[] => [
      ...board.found.subarray(0, board.collect(flags, side)),
    ];
    const count = evaluator.rankMoves();
    const cells = Array.from({ length: count }, (_, index) => board.listed(index));
    if (tacticalScore === UNDECIDED) return cells;
    // A decided position lists no replies, and a lost one should still block.
    const last = board.rule.stonesPerTurn === 1 ? WINS : WINS | OPEN_FOUR;
    return tacticalScore > 0
      ? [...flagged(WINS | OPEN_FOUR | TAKES, board.side), ...cells]
      : flagged(last, board.side ^ 1);
  }

  /** More cells, for when the usual ones are too few: those near a stone if they will do, or else all. */
  private reserves(only: readonly number[] | undefined, isOpen: (cell: number) => boolean): number[] {
    const { board } = this;
    const open = (only ?? Array.from({ length: board.area }, (_, cell) => cell)).filter(isOpen);
    if (only && only.length <= PAIRED_STONES) return open;
    const anchors = board.stones > 0 ? this.occupied() : [board.cellOf(centreOf(sizeOf(board)))];
    const distances = open.map((cell) => Math.min(...anchors.map((anchor) => this.distance(cell, anchor))));
    const sorted = [...distances].sort((a, b) => a - b);
    const reach = Math.max(board.stones > 0 ? NEAR : 0, sorted[Math.min(this.wanted, sorted.length) - 1]);
    const near = open.filter((_, index) => distances[index] <= reach);
    this.isComplete &&= near.length === open.length;
    return near;
  }

  private occupied(): number[] {
    return Array.from({ length: this.board.area }, (_, cell) => cell).filter(
      (cell) => this.board.cells[cell] !== 0,
    );
  }

  private distance(cell: number, other: number): number {
    return distance(this.board.pointOf(cell), this.board.pointOf(other));
  }
}

function turnOf(ranks: readonly number[]): RootTurn {
  const cells = ranks.map(cellOfRank);
  const policy = ranks.reduce((sum, rank) => sum + policyOfRank(rank), 0);
  return { cells, policy, mirrors: [], score: -INFINITE, line: cells, nodes: 0, isLost: false };
}
