import { pointOf } from '../game/geometry.js';
import { FREESTYLE } from '../game/rules.js';
import type { Point, Rule, Snapshot } from '../game/types.js';
import { instantiate, type Kernels } from '../kernels/kernels.js';
import {
  FLAGS,
  FOUND,
  FRAME_CAPTURED,
  FRAME_COMPLETE,
  FRAME_KEY_HIGH,
  FRAME_KEY_LOW,
  FRAME_LAST,
  FRAME_MOVES,
  FRAME_PRESSURE,
  FRAME_SIDE,
  FRAME_STONES,
  FRAME_STONES_LEFT,
  FRAME_THREATS,
  FRAME_WINNER,
  FRAME_WORDS,
  FRAMES,
  MAX_CELLS,
  MOVE_LIST_BYTES,
  MOVE_LISTS,
  NO_CELL,
  POINTS,
  STONES,
} from '../kernels/layout.js';
import { BARRING_TRAITS, CALM, FORCED, SIDE_FLAGS, UNDECIDED } from '../kernels/patterns.js';
import { captureLengthsOf, traitsOf } from './traits.js';

/**
 * The fast position. It lives in the kernels' memory, and this class is the way in. A side is 0 (the first)
 * or 1, and a cell is `y * width + x`. Flags and patterns are those of kernels/patterns.ts.
 */
export class Board {
  readonly kernels: Kernels;
  readonly memory: ArrayBuffer;
  /** For each cell: 0 is empty, and a stone is its side plus one. */
  readonly cells: Uint8Array;
  /** The cells that `collect` found. */
  readonly found: Uint16Array;
  rule: Rule = FREESTYLE;
  width = 0;
  area = 0;

  private readonly frames: Int32Array;
  private readonly halfWords: Uint16Array;
  private frame = 0;
  private barsPoints = false;

  constructor(module: WebAssembly.Module) {
    ({ kernels: this.kernels, memory: this.memory } = instantiate(module));
    this.cells = new Uint8Array(this.memory, STONES, MAX_CELLS);
    this.found = new Uint16Array(this.memory, FOUND, MAX_CELLS);
    this.frames = new Int32Array(this.memory, FRAMES);
    this.halfWords = new Uint16Array(this.memory);
  }

  /** Takes a game that has not ended. */
  load({ rule, size, cells, toMove, stonesLeft, captured, recent }: Snapshot): void {
    const { kernels } = this;
    const traits = traitsOf(rule);
    this.rule = rule;
    this.width = size.width;
    this.area = cells.length;
    this.frame = 0;
    this.barsPoints = (traits & BARRING_TRAITS) !== 0;
    kernels.startLoad(traits, captureLengthsOf(rule), rule.captures?.goal ?? 0, size.width, size.height);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell]) kernels.loadStone(cell, cells[cell] - 1);
    const [last = NO_CELL, earlier = NO_CELL] = recent.map((point) => this.cellOf(point));
    kernels.finishLoad(
      toMove === 'first' ? 0 : 1,
      stonesLeft,
      captured.first,
      captured.second,
      last,
      earlier,
    );
  }

  cellOf({ x, y }: Point): number {
    return y * this.width + x;
  }

  pointOf(cell: number): Point {
    return pointOf(this, cell);
  }

  /** Plays on an empty cell that the board `allows`. At most MAX_PLY changes can wait to be undone. */
  make(cell: number): void {
    this.kernels.make(cell);
    this.frame += FRAME_WORDS;
  }

  /** Gives up the rest of the turn, in any rule. */
  pass(): void {
    this.kernels.pass();
    this.frame += FRAME_WORDS;
  }

  /** Takes back the last `make` or `pass`. */
  undo(): void {
    this.kernels.undo();
    this.frame -= FRAME_WORDS;
  }

  get ply(): number {
    return this.frame / FRAME_WORDS;
  }

  get side(): number {
    return this.frames[this.frame + FRAME_SIDE];
  }

  get stonesLeft(): number {
    return this.frames[this.frame + FRAME_STONES_LEFT];
  }

  get stones(): number {
    return this.frames[this.frame + FRAME_STONES];
  }

  /** The last stone played (`back` is 0) or the one before, or NO_CELL. */
  recent(back: number): number {
    return this.frames[this.frame + FRAME_LAST + back];
  }

  /** The stones that have been played since the position was loaded. */
  line(): number[] {
    return Array.from({ length: this.ply }, (_, ply) => this.frames[(ply + 1) * FRAME_WORDS + FRAME_LAST]);
  }

  /** Only such a position has an evaluation: a turn is about to start, and it is not forced. Follows `tacticalScore`. */
  get isAtRest(): boolean {
    return this.pressure !== FORCED && !this.isMidTurn;
  }

  get isMidTurn(): boolean {
    return this.stonesLeft < this.rule.stonesPerTurn;
  }

  /** A side, or -1. */
  get winner(): number {
    return this.frames[this.frame + FRAME_WINNER];
  }

  /** The two halves of a key that covers the rule, the size, the stones, the turn and the captures. */
  get keyLow(): number {
    return this.frames[this.frame + FRAME_KEY_LOW];
  }

  get keyHigh(): number {
    return this.frames[this.frame + FRAME_KEY_HIGH];
  }

  captured(side: number): number {
    return this.frames[this.frame + FRAME_CAPTURED + side];
  }

  /** Every flag that the side has on some point, and WINS if it can take its last stones. */
  threats(side: number): number {
    return (this.frames[this.frame + FRAME_THREATS] >> (side << 3)) & SIDE_FLAGS;
  }

  flags(cell: number, side: number): number {
    const at = (FLAGS >> 1) + cell;
    return ((this.halfWords[at] | (this.halfWords[at + MAX_CELLS] << 16)) >> (side << 3)) & SIDE_FLAGS;
  }

  /** Four bits for each direction: across, down, down and right, down and left. Plane 1 is for captures. */
  patterns(cell: number, side: number, plane = 0): number {
    return this.halfWords[(POINTS >> 1) + (plane * MAX_CELLS + cell) * 4 + side];
  }

  code(cell: number, side: number, plane = 0): number {
    return this.halfWords[(POINTS >> 1) + (plane * MAX_CELLS + cell) * 4 + 2 + side];
  }

  /** Puts the cells where a side has any of the flags in `found`, and returns how many. */
  collect(flags: number, side: number): number {
    return this.kernels.collect(flags << (side << 3), FOUND);
  }

  /** Whether the side to move may play on an empty cell, the opening rule aside. */
  allows(cell: number): boolean {
    return !this.barsPoints || this.kernels.allows(cell) !== 0;
  }

  /** As `allows`, for any number, such as a move from the table. */
  isPlayable(cell: number): boolean {
    return cell < this.area && this.cells[cell] === 0 && this.allows(cell);
  }

  /** The exact score for the side to move if the shapes decide it, or UNDECIDED. Sets `pressure`. */
  tacticalScore(): number {
    return this.kernels.tacticalScore();
  }

  /** The shapes decide nothing, and there is no threat to answer. */
  isCalm(): boolean {
    return this.tacticalScore() === UNDECIDED && this.pressure === CALM;
  }

  /** A cell on which the side to move wins at once, or NO_CELL. */
  winningCell(): number {
    return this.kernels.winningPoint();
  }

  /** CALM, THREATENED or FORCED. */
  get pressure(): number {
    return this.frames[this.frame + FRAME_PRESSURE];
  }

  /** The length of this ply's list: the replies after a tactical score of FORCED, or the moves once they are ranked. */
  get listLength(): number {
    return this.frames[this.frame + FRAME_MOVES];
  }

  listed(index: number): number {
    return this.halfWords[((MOVE_LISTS + this.ply * MOVE_LIST_BYTES) >> 1) + index];
  }

  /** Whether every move that is not listed is known to lose. */
  get listIsComplete(): boolean {
    return this.frames[this.frame + FRAME_COMPLETE] !== 0;
  }
}
