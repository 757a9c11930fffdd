// Turns games into what the trainer fits. The network gives the same answer under all eight symmetries of the
// board, so one example stands for its seven images.
import type { Board } from '../../board/board.js';
import { isQuietCode } from '../../eval/codes.js';
import type { Size, Snapshot } from '../../game/types.js';
import { MAX_CELLS, SEGMENT_LIST } from '../../kernels/layout.js';
import { FORCED, UNDECIDED } from '../../kernels/patterns.js';
import { CODE_ROWS, MAX_REACH, SEGMENT_ROWS } from '../../kernels/shape.js';
import { isDecided } from '../../search/score.js';
import type { SelfPlayGame, SelfPlayStep } from '../self-play-game.js';
import { searchedSteps, valueTargets } from './targets.js';

export interface Example {
  readonly size: Size;
  readonly side: number;
  /** 2 with captures, else 1. */
  readonly planes: number;
  /** Of the points that are not quiet: all their places, the mover's codes plane by plane, then the opponent's. */
  readonly points: Uint16Array;
  readonly pointCount: number;
  /** Of the segments that hold a stone: the place of each, and its row. */
  readonly segments: Uint16Array;
  readonly ownGoal: number;
  readonly enemyGoal: number;
  readonly hasValue: boolean;
  readonly winRate: number;
  readonly situation: number;
  /** For each move: its place, its two distance classes, then both sides' codes in each plane. The best is first. */
  readonly moves: Uint16Array;
  /** 0 if the position teaches no policy. */
  readonly moveCount: number;
}

/** 1 for each code, and each segment's row, that some example holds. */
export interface RowsSeen {
  readonly codes: Uint8Array;
  readonly segments: Uint8Array;
}

export const MOVE_CODES_AT = 3;

export function moveLength(planes: number): number {
  return MOVE_CODES_AT + 2 * planes;
}

const VCF_NODES = 60;
const VCF_PLIES = 24;
const POOL_WORDS = 2 ** 22;

/** Each code, or 0 for a quiet one. */
const LOUD = Uint16Array.from({ length: CODE_ROWS }, (_, code) => (isQuietCode(code) ? 0 : code));

export class ExampleMaker {
  readonly examples: Example[] = [];
  readonly seen: RowsSeen = { codes: new Uint8Array(CODE_ROWS), segments: new Uint8Array(SEGMENT_ROWS) };
  private readonly cells = new Uint16Array(MAX_CELLS);
  private pool = new Uint16Array(0);

  /** `hindsight` is how much of a position's target comes from the targets after it, and not its own search. */
  constructor(
    private readonly board: Board,
    private readonly hindsight: number,
  ) {}

  add(start: Snapshot, { opening, steps, result }: SelfPlayGame): void {
    const { board } = this;
    board.load(start);
    for (const cell of opening) board.make(cell);
    const targets = valueTargets(searchedSteps(board, steps), result, this.hindsight);
    steps.forEach((step, index) => {
      if (board.verdict() === UNDECIDED) this.addPosition(start.size, step, targets[index]);
      board.make(step.played);
    });
  }

  private addPosition(size: Size, { best, score }: SelfPlayStep, target: number | undefined): void {
    const { board, planes } = this;
    const { side, kernels } = board;
    const isAtRest = board.pressure !== FORCED && board.stonesLeft === board.rule.stonesPerTurn;
    // The search has no use for the value of a position in which it sees a VCF.
    const hasValue = target !== undefined && isAtRest && kernels.findVcf(VCF_NODES, VCF_PLIES, 0) === 0;
    const moveCount = score !== undefined && isDecided(score) && score < 0 ? 0 : this.listMoves(best);
    if (!hasValue && moveCount === 0) return;
    const moves = this.describeMoves(moveCount);
    const pointCount = this.listPoints();
    this.examples.push({
      size,
      side,
      planes,
      points: this.describePoints(pointCount),
      pointCount,
      segments: this.describeSegments(),
      ownGoal: kernels.goalRow(side) - CODE_ROWS,
      enemyGoal: kernels.goalRow(side ^ 1) - CODE_ROWS,
      hasValue,
      winRate: target ?? 0.5,
      situation: kernels.situation(),
      moves,
      moveCount,
    });
  }

  private get planes(): number {
    return this.board.rule.captures ? 2 : 1;
  }

  /** Puts the moves that the search would list in `cells`, and returns how many, or 0 if there was no choice. */
  private listMoves(best: number): number {
    const { board, cells } = this;
    board.verdict();
    const listed = board.kernels.rankMoves();
    let count = 1;
    let hasBest = false;
    cells[0] = best;
    for (let index = 0; index < listed; index++) {
      const cell = board.listed(index);
      if (cell === best) hasBest = true;
      else if (board.allows(cell)) cells[count++] = cell;
    }
    return hasBest && count > 1 ? count : 0;
  }

  private describeMoves(count: number): Uint16Array {
    const { board, planes } = this;
    const moves = this.take(count * moveLength(planes));
    for (let index = 0, at = 0; index < count; index++) {
      const cell = this.cells[index];
      moves[at++] = this.placeOf(cell);
      moves[at++] = board.kernels.distanceClass(cell, 0);
      moves[at++] = board.kernels.distanceClass(cell, 1);
      for (let part = 0; part < 2 * planes; part++)
        moves[at++] = this.noted(board.code(cell, board.side ^ (part & 1), part >> 1));
    }
    return moves;
  }

  private listPoints(): number {
    const { board, planes, cells } = this;
    let count = 0;
    for (let cell = 0; cell < board.area; cell++) {
      let codes = 0;
      for (let plane = 0; plane < planes; plane++)
        codes |= LOUD[board.code(cell, 0, plane)] | LOUD[board.code(cell, 1, plane)];
      cells[count] = cell;
      count += Math.min(codes, 1);
    }
    return count;
  }

  private describePoints(count: number): Uint16Array {
    const { board, planes, cells } = this;
    const points = this.take(count * (1 + 2 * planes));
    let at = 0;
    for (let index = 0; index < count; index++) points[at++] = this.placeOf(cells[index]);
    for (let role = 0; role < 2; role++) {
      const side = board.side ^ role;
      for (let plane = 0; plane < planes; plane++) {
        for (let index = 0; index < count; index++)
          points[at++] = this.noted(LOUD[board.code(cells[index], side, plane)]);
      }
    }
    return points;
  }

  private describeSegments(): Uint16Array {
    const { kernels, memory } = this.board;
    const segments = this.take(2 * kernels.listSegments(SEGMENT_LIST));
    segments.set(new Uint16Array(memory, SEGMENT_LIST, segments.length));
    for (let at = 1; at < segments.length; at += 2) this.seen.segments[segments[at]] = 1;
    return segments;
  }

  private noted(code: number): number {
    this.seen.codes[code] = 1;
    return code;
  }

  /** A cell's number in the network's grid, which has margins. */
  private placeOf(cell: number): number {
    const { width } = this.board;
    return cell + MAX_REACH * (((cell / width) | 0) + width + MAX_REACH + 1);
  }

  /** Millions of small buffers would be slow, so examples are cut from large ones. */
  private take(length: number): Uint16Array {
    if (this.pool.length < length) this.pool = new Uint16Array(POOL_WORDS);
    const words = this.pool.subarray(0, length);
    this.pool = this.pool.subarray(length);
    return words;
  }
}
