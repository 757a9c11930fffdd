// The network's graph in plain integers, worked out afresh each time. The kernels must give the same.
import type { Board } from '../../src/board/board.js';
import { isQuietCode } from '../../src/eval/codes.js';
import { blockOf, type Weights } from '../../src/eval/weights.js';
import { LINES } from '../../src/game/geometry.js';
import type { Point } from '../../src/game/types.js';
import * as sizes from '../../src/kernels/shape.js';
import { network, type Operations, type Outputs, type Points, type Source } from '../../src/network/graph.js';
import { matrixOf, specOf, type TensorName } from '../../src/network/tensors.js';
import { type Link, linksOf } from './links.js';

type Vector = number[];
/** By cell. */
type FeatureMap = Vector[];
type Logits = (cell: number) => number;

const { GROUP } = sizes;
const OFF_BOARD = -1;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const sum = (terms: readonly number[]): number => terms.reduce((total, term) => total + term, 0);
const sumOf = (vectors: readonly Vector[], width: number): Vector =>
  range(width).map((lane) => sum(vectors.map((vector) => vector[lane])));
const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
const wrapped = (value: number): number => (value << 16) >> 16;

class Twin implements Operations<Vector, FeatureMap, FeatureMap, Logits> {
  /** By cell. Only a forcing point has a list. */
  private readonly links: (Link[] | undefined)[];

  constructor(
    private readonly board: Board,
    private readonly weights: Weights,
  ) {
    this.links = weights.shape.links ? linksOf(board) : [];
  }

  accumulate(embedding: TensorName, goals: TensorName): Vector {
    const { board } = this;
    const { captures } = board.rule;
    return [board.side, board.side ^ 1].flatMap((side) => {
      const pairs = captures ? Math.ceil((captures.goal - board.captured(side)) / 2) : sizes.GOAL_ROWS;
      const goal = this.rowsOf(goals, 0, side)(within(pairs, 1, sizes.GOAL_ROWS) - 1);
      const codes = range(board.area).flatMap((cell) => this.codesAt(cell, side));
      return sumOf([goal, ...codes.map(this.rowsOf(embedding, 0, side))], sizes.LANES).map(wrapped);
    });
  }

  dense(inputs: Vector, layer: TensorName, group = 0): Vector {
    const rows = range(specOf(layer).rows).map(this.rowsOf(layer, group));
    return rows[rows.length - 1].map(
      (bias, unit) => bias + (sum(inputs.map((input, row) => input * rows[row][unit])) >> sizes.WEIGHT_SHIFT),
    );
  }

  clip(vector: Vector, least: number, most: number): Vector {
    return vector.map((value) => within(value, least, most));
  }

  add(one: Vector, other: Vector): Vector {
    return sumOf([one, other], one.length);
  }

  join(vectors: readonly Vector[]): Vector {
    return vectors.flat();
  }

  lookUp(source: Source, table: TensorName, group: number): FeatureMap {
    const rowOf = this.rowsOf(table, group);
    return range(this.board.area).map((cell) => sumOf(this.pickedBy(source, cell).map(rowOf), GROUP));
  }

  spread(signals: FeatureMap, rings: TensorName, reach: number, group: number): FeatureMap {
    return this.alongLines(signals, reach, this.rowsOf(rings, group));
  }

  cast(signals: FeatureMap, rays: TensorName, group: number): FeatureMap {
    const { board } = this;
    const sides = [board.side, board.side ^ 1];
    const weightsOf = this.rowsOf(rays, group);
    return this.alongLines(signals, sizes.RAY_REACH, (step, sender, line) => {
      const isQuiet = sides.every((side) => isQuietCode(board.code(sender, side)));
      const direction = line.y === 0 ? 0 : [3, 1, 2][1 + line.x * line.y];
      const [own, enemy] = sides.map((side) => (board.patterns(sender, side) >> (4 * direction)) & 15);
      return weightsOf((isQuiet ? 0 : 16 * own + enemy) * sizes.RAY_STEPS + step);
    });
  }

  carry(features: FeatureMap): FeatureMap {
    return features;
  }

  relay(features: FeatureMap, weights: TensorName): FeatureMap {
    const weightsOf = this.rowsOf(weights);
    const heard = ({ far, row }: Link): Vector =>
      weightsOf(row >> sizes.LEVEL_BITS).map(
        (weight, lane) => weight * (features[far][lane] >> sizes.RELAY_SHIFT),
      );
    return features.map((_, cell) => sumOf(this.links[cell]?.map(heard) ?? [], GROUP));
  }

  rectify(points: Points, terms: readonly FeatureMap[]): FeatureMap {
    const total = (cell: number): Vector =>
      sumOf(points === 'board' || this.links[cell] ? terms.map((term) => term[cell]) : [], GROUP);
    return range(this.board.area).map((cell) => total(cell).map((value) => Math.max(wrapped(value), 0)));
  }

  pool(features: FeatureMap): Vector {
    const sums = sumOf(features, GROUP).map((total) => Math.min(total, 0xffff) >> sizes.POOL_SHIFT);
    const peaks = range(GROUP).map(
      (lane) => Math.max(...features.map((point) => point[lane])) >> sizes.PEAK_SHIFT,
    );
    return [...sums, ...peaks];
  }

  score(codes: TensorName, distances: TensorName): Logits {
    const { side, kernels } = this.board;
    const inColumn = (table: TensorName, rows: number[], part: number): number =>
      sum(rows.map((row) => this.rowsOf(table)(row)[2 * kernels.situation() + part]));
    return (cell) =>
      sum(
        [0, 1].map(
          (part) =>
            inColumn(codes, this.codesAt(cell, side ^ part), part) +
            inColumn(distances, [kernels.distanceClass(cell, part)], part),
        ),
      );
  }

  match(logits: Logits, features: FeatureMap, queries: Vector): Logits {
    return (cell) => {
      const query = queries.slice(GROUP * this.board.kernels.situation());
      return (
        logits(cell) +
        wrapped(sum(features[cell].map((feature, lane) => feature * query[lane])) >> sizes.FEATURE_SHIFT)
      );
    };
  }

  private rowsOf(name: TensorName, group = 0, side: number = this.board.side): (row: number) => Vector {
    const matrix = matrixOf(blockOf(this.weights, side), name, group);
    const { columns } = specOf(name);
    return (row) => [...matrix.subarray(row * columns, (row + 1) * columns)];
  }

  private alongLines(
    signals: FeatureMap,
    reach: number,
    weightsOf: (step: number, sender: number, line: Point) => Vector,
  ): FeatureMap {
    const offsets = range(2 * reach + 1).flatMap((index) => (index === reach ? [] : [index - reach]));
    return signals.map((_, cell) => {
      const heard = LINES.flatMap((line) =>
        offsets.flatMap((offset) => {
          const sender = this.cellAlong(cell, line, offset);
          if (!signals[sender]?.some(Boolean)) return [];
          const step = 2 * (Math.abs(offset) - 1) + Math.abs(line.x * line.y);
          return [weightsOf(step, sender, line).map((weight, lane) => weight * signals[sender][lane])];
        }),
      );
      return sumOf(heard, GROUP);
    });
  }

  private codesAt(cell: number, side: number): number[] {
    return range(this.board.rule.captures ? 2 : 1).map((plane) => this.board.code(cell, side, plane));
  }

  private pickedBy(source: Source, cell: number): number[] {
    if (source === 'links') return this.links[cell]?.map(({ row }) => row) ?? [];
    if (source === 'segments') return LINES.map((line) => this.segmentRow(cell, line));
    const side = this.board.side ^ Number(source === 'enemyCodes');
    return this.codesAt(cell, side).filter((code) => !isQuietCode(code));
  }

  private cellAlong(cell: number, line: Point, offset: number): number {
    const { width, area } = this.board;
    const { x, y } = this.board.pointOf(cell);
    const [column, row] = [x + offset * line.x, y + offset * line.y];
    return column < 0 || column >= width || row < 0 || row * width >= area ? OFF_BOARD : row * width + column;
  }

  private segmentRow(cell: number, line: Point): number {
    const { cells, side } = this.board;
    const fieldAt = (offset: number): number => {
      const stone = cells[this.cellAlong(cell, line, offset)] ?? OFF_BOARD;
      return stone <= 0 ? stone : stone === side + 1 ? 1 : 2;
    };
    const reach = this.weights.shape.segment >> 1;
    // The ways to fill a half, and then the points after its first, its second, and so on.
    const [halves, ...ways] = [121, 40, 13, 4, 1].slice(4 - reach);
    const [lesser, greater] = [1, -1]
      .map((sign) => {
        const fields = range(reach).map((index) => fieldAt(sign * (index + 1)));
        const room = fields.includes(OFF_BOARD) ? fields.indexOf(OFF_BOARD) : reach;
        return sum(range(room).map((index) => fields[index] * ways[index])) + 3 * (ways[room] ?? 0);
      })
      .sort((a, b) => a - b);
    const kind = fieldAt(0) + (reach === 4 ? 3 * Math.abs(line.x * line.y) : 0);
    return (kind * halves * (halves + 1)) / 2 + (greater * (greater + 1)) / 2 + lesser;
  }
}

/** Every output is in 256ths. */
export function twinOf(board: Board, weights: Weights): Outputs<Vector, Logits> {
  return network(new Twin(board, weights), weights.shape);
}
