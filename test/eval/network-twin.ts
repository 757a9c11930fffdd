// The network in plain TypeScript, worked out afresh each time. The kernels must give the same integers.
import type { Board } from '../../src/board/board.js';
import { groupAt, layerWeightAt, segmentsAt } from '../../src/eval/blocks.js';
import { blockOf, type Weights } from '../../src/eval/weights.js';
import { QUIET_CODES } from '../../src/kernels/patterns.js';
import * as shape from '../../src/kernels/shape.js';

const { GROUP, HIDDEN, LANES, WEIGHT_SHIFT } = shape;
const STRAIGHT = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const DIAGONAL = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const LINES = [STRAIGHT[0], STRAIGHT[2], DIAGONAL[0], DIAGONAL[1]];

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const sum = (count: number, term: (index: number) => number): number =>
  range(count).reduce((total, index) => total + term(index), 0);
const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
const wrapped = (value: number): number => (value << 16) >> 16;

export class NetworkTwin {
  /** The logit of the mover's win rate, in 256ths. */
  readonly value: number;
  readonly glance: number;
  readonly volatility: number;
  private readonly block: Int16Array;
  private readonly planes: number;
  /** By channel, then by cell. */
  private readonly features: number[][];
  /** By cell, then by line. */
  private readonly segmentRows: number[][];
  private readonly hidden: number[];

  constructor(
    private readonly board: Board,
    private readonly weights: Weights,
  ) {
    const block = blockOf(weights, board.side);
    this.block = block;
    this.planes = board.rule.captures ? 2 : 1;
    this.segmentRows = range(board.area).map((cell) => LINES.map((line) => this.segmentRow(cell, line)));
    this.features = range(weights.shape.channels).map((channel) => this.featuresIn(channel));
    const sums = this.features.map(
      (cells) =>
        Math.min(
          sum(board.area, (cell) => cells[cell]),
          0xffff,
        ) >> shape.POOL_SHIFT,
    );
    const peaks = this.features.map((cells) =>
      Math.min(Math.max(...cells) >> shape.PEAK_SHIFT, shape.LANE_CEILING),
    );
    const pooled = range(sums.length / GROUP).flatMap((group) =>
      [sums, peaks].flatMap((all) => all.slice(group * GROUP, (group + 1) * GROUP)),
    );
    const lanes = [...this.accumulator(board.side), ...this.accumulator(board.side ^ 1)];
    const rectified = (unit: number): number => within(unit, 0, shape.HIDDEN_CEILING);
    const glancing = this.layer(lanes, shape.POOL_INPUT, shape.BANK, shape.GLANCE_AT).map(rectified);
    this.glance = this.output(glancing, shape.GLANCE_OUTPUT_AT);
    this.volatility = this.output(glancing, shape.VOLATILITY_AT);
    this.hidden = this.layer([...lanes, ...pooled], shape.INPUTS, HIDDEN, shape.HIDDEN_AT).map(rectified);
    const deep = this.layer(this.hidden, HIDDEN, shape.BANK, shape.DEEP_AT).map(rectified);
    const value = this.output(this.hidden, shape.OUTPUT_AT) + this.output(deep, shape.DEEP_OUTPUT_AT);
    this.value = pooled.length > 0 ? value : this.glance;
  }

  /** A move's logit, in 256ths. */
  policyOf(cell: number): number {
    const { board, block } = this;
    const { side, kernels } = board;
    const table = shape.POLICY_AT + kernels.situation() * shape.POLICY_SIZE;
    const codes = sum(
      this.planes,
      (plane) =>
        block[table + shape.OWN_CODE_AT + board.code(cell, side, plane)] +
        block[table + shape.ENEMY_CODE_AT + board.code(cell, side ^ 1, plane)],
    );
    const distances =
      block[table + shape.LAST_DISTANCE_AT + kernels.distanceClass(cell, 0)] +
      block[table + shape.EARLIER_DISTANCE_AT + kernels.distanceClass(cell, 1)];
    const match = (group: number): number =>
      sum(GROUP, (lane) => this.features[group * GROUP + lane][cell] * this.query(group, lane)) >>
      shape.FEATURE_SHIFT;
    return codes + distances + sum(this.features.length / GROUP, (group) => wrapped(match(group)));
  }

  private query(group: number, lane: number): number {
    const at = groupAt(group) + shape.QUERIES_AT + this.board.kernels.situation() * shape.QUERY_SIZE;
    return within(
      this.layer(this.hidden, HIDDEN, GROUP, at)[lane],
      -shape.QUERY_CEILING,
      shape.QUERY_CEILING,
    );
  }

  /** It has room for `width` inputs. */
  private layer(inputs: readonly number[], width: number, units: number, at: number): number[] {
    return range(units).map((unit) => {
      const total = sum(
        inputs.length,
        (input) => inputs[input] * this.block[at + layerWeightAt(width, input, unit)],
      );
      return (total >> WEIGHT_SHIFT) + this.block[at + width * units + unit];
    });
  }

  private output(hidden: readonly number[], at: number): number {
    return (
      (sum(hidden.length, (unit) => hidden[unit] * this.block[at + unit]) >> WEIGHT_SHIFT) +
      this.block[at + hidden.length]
    );
  }

  private accumulator(side: number): number[] {
    const { board } = this;
    const { captures } = board.rule;
    const block = blockOf(this.weights, side);
    const pairs = captures ? Math.ceil((captures.goal - board.captured(side)) / 2) : shape.GOAL_ROWS;
    const goal = shape.CODE_ROWS + within(pairs, 1, shape.GOAL_ROWS) - 1;
    const codes = range(this.planes).flatMap((plane) =>
      range(board.area).map((cell) => board.code(cell, side, plane)),
    );
    return range(LANES).map((lane) => {
      const total = [goal, ...codes].reduce((before, row) => before + block[row * LANES + lane], 0);
      return within(wrapped(total), 0, shape.LANE_CEILING);
    });
  }

  private segmentRow(cell: number, [dx, dy]: number[]): number {
    const { x, y } = this.board.pointOf(cell);
    const { cells, width, area, side } = this.board;
    const OFF_BOARD = -1;
    const fieldAt = (offset: number): number => {
      const [column, row] = [x + offset * dx, y + offset * dy];
      if (column < 0 || column >= width || row < 0 || row * width >= area) return OFF_BOARD;
      const stone = cells[row * width + column];
      return stone === 0 ? 0 : stone === side + 1 ? 1 : 2;
    };
    // The ways to fill the points after the first, second and third.
    const ways = [13, 4, 1];
    const [lesser, greater] = [1, -1]
      .map((sign) => {
        const fields = range(3).map((index) => fieldAt(sign * (index + 1)));
        const room = fields.includes(OFF_BOARD) ? fields.indexOf(OFF_BOARD) : 3;
        return sum(room, (index) => fields[index] * ways[index]) + 3 * (ways[room] ?? 0);
      })
      .sort((a, b) => a - b);
    return fieldAt(0) * shape.HALF_PAIRS + (greater * (greater + 1)) / 2 + lesser;
  }

  private featuresIn(channel: number): number[] {
    const { board, block } = this;
    const { width, area, side } = board;
    const first = groupAt(Math.floor(channel / GROUP)) + (channel % GROUP);
    const segments = segmentsAt(this.weights.shape, Math.floor(channel / GROUP)) + (channel % GROUP);
    const entry = (code: number, at: number): number =>
      code < QUIET_CODES ? 0 : block[first + code * shape.POINT_ROW + at];
    const joint = (cell: number, at: number): number =>
      sum(
        this.planes,
        (plane) =>
          entry(board.code(cell, side, plane), at) + entry(board.code(cell, side ^ 1, plane), 2 * GROUP + at),
      );
    const signals = range(area).map((cell) => Math.max(wrapped(joint(cell, 0)), 0));
    const signalAt = (x: number, y: number): number =>
      x < 0 || x >= width ? 0 : (signals[y * width + x] ?? 0);

    return range(area).map((cell) => {
      const { x, y } = board.pointOf(cell);
      let feature = joint(cell, GROUP);
      if (this.weights.shape.segment > 0)
        feature += sum(4, (line) => block[segments + this.segmentRows[cell][line] * GROUP]);
      for (let ring = 0; ring < 2 * this.weights.shape.reach; ring++) {
        const distance = (ring >> 1) + 1;
        for (const [dx, dy] of ring & 1 ? DIAGONAL : STRAIGHT)
          feature +=
            signalAt(x + dx * distance, y + dy * distance) *
            block[first + shape.RING_WEIGHTS_AT + ring * GROUP];
      }
      return Math.max(wrapped(feature), 0);
    });
  }
}
