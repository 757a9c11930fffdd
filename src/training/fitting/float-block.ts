// One block of weights as parameters: what each part is, where its integers lie, and how fast it learns.
import { blockSizeOf, groupAt, groupsIn, type Shape, segmentsAt } from '../../eval/blocks.js';
import { isQuietCode } from '../../eval/codes.js';
import type { Random } from '../../game/random.js';
import { CODES } from '../../kernels/patterns.js';
import {
  ACTIVATION_UNIT,
  BANK,
  CODE_ROWS,
  DEEP_AT,
  DISTANCES,
  EMBEDDING_AT,
  ENEMY_CODE_AT,
  FEATURE_SHIFT,
  GLANCE_AT,
  GOAL_ROWS,
  GROUP,
  HIDDEN,
  HIDDEN_AT,
  INPUTS,
  LANES,
  LAST_DISTANCE_AT,
  MAX_RINGS,
  OWN_CODE_AT,
  POINT_ROW,
  POLICY_AT,
  POLICY_SIZE,
  POLICY_UNIT,
  POOL_INPUT,
  POOLED,
  QUERIES_AT,
  QUERY_SIZE,
  RING_UNIT,
  RING_WEIGHTS_AT,
  SIGNAL_UNIT,
  SITUATIONS,
  VOLATILITY_AT,
} from '../../kernels/shape.js';
import { Dense } from './dense.js';
import type { RowsSeen } from './examples.js';
import { codeFactors, holdsStone, listSegmentRows, segmentFactors } from './factors.js';
import { FloatHead, FloatOutput } from './float-head.js';
import type { FloatMemory, Floats } from './float-memory.js';
import { Layer, type Placing, run, slow } from './parameters.js';
import { RowTable, type TablePlacing } from './row-table.js';

const FEATURE_UNIT = 1 << FEATURE_SHIFT;

/** A code's scores are, for each situation, as the mover's and as the opponent's. */
export const SCORES_WIDTH = 8;

const EMBEDDING: TablePlacing = {
  factors: codeFactors(),
  units: Array(LANES).fill(ACTIVATION_UNIT),
  at: (code, lane) => EMBEDDING_AT + code * LANES + lane,
  isFitted: (code) => !isQuietCode(code),
  shared: { pace: 0.015, decay: 0 },
  own: { pace: 0.03, decay: 10 },
};

const SCORES: TablePlacing = {
  factors: codeFactors(CODES),
  units: Array(SCORES_WIDTH).fill(POLICY_UNIT),
  at: (code, lane) =>
    lane < 2 * SITUATIONS
      ? POLICY_AT + (lane >> 1) * POLICY_SIZE + (lane & 1 ? ENEMY_CODE_AT : OWN_CODE_AT) + code
      : undefined,
  isFitted: () => true,
  shared: { pace: 0.5, decay: 0 },
  own: { pace: 2, decay: 0.5 },
};

const DISTANCE_SCORES: Placing = {
  pace: 2,
  decay: 0,
  length: SITUATIONS * 2 * DISTANCES,
  unit: POLICY_UNIT,
  at: (index) =>
    POLICY_AT +
    Math.floor(index / (2 * DISTANCES)) * POLICY_SIZE +
    LAST_DISTANCE_AT +
    (index % (2 * DISTANCES)),
};

function pointRows(from: number): TablePlacing {
  return {
    factors: codeFactors(),
    units: Array.from({ length: POINT_ROW }, (_, lane) => (lane & GROUP ? FEATURE_UNIT : SIGNAL_UNIT)),
    at: (code, lane) => from + code * POINT_ROW + lane,
    isFitted: (code) => !isQuietCode(code),
    shared: { pace: 0.4, decay: 0 },
    own: { pace: 0.4, decay: 0.7 },
  };
}

function segmentRows(memory: FloatMemory, from: number): TablePlacing {
  const segments = listSegmentRows(memory.kernels);
  return {
    factors: segmentFactors(segments),
    units: Array(GROUP).fill(FEATURE_UNIT),
    at: (row, lane) => from + row * GROUP + lane,
    isFitted: (row) => holdsStone(segments[row]),
    shared: { pace: 0.3, decay: 0 },
    own: { pace: 0.08, decay: 0.7 },
  };
}

function scatter(values: Float32Array, random: Random, spread: number): void {
  for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * spread;
}

function isBlank(values: Float32Array): boolean {
  return values.every((value) => value === 0);
}

export class FloatGroup {
  readonly points: RowTable;
  readonly segments: RowTable | undefined;
  readonly rings: Layer;
  /** The rings' weights as the kernels will read them. */
  readonly roundedRings: Floats;
  /** For each situation. */
  readonly queries: readonly Dense[];

  constructor(memory: FloatMemory, shape: Shape, group: number, start: Int16Array, random: Random) {
    const from = groupAt(group);
    this.points = new RowTable(memory, pointRows(from), start);
    if (shape.segment > 0)
      this.segments = new RowTable(memory, segmentRows(memory, segmentsAt(shape, group)), start);
    this.rings = new Layer(memory, slow(run(from + RING_WEIGHTS_AT, MAX_RINGS * GROUP, RING_UNIT)), start);
    this.roundedRings = memory.floats(MAX_RINGS * GROUP);
    this.queries = Array.from(
      { length: SITUATIONS },
      (_, situation) => new Dense(memory, HIDDEN, GROUP, from + QUERIES_AT + situation * QUERY_SIZE, start),
    );
    if (!isBlank(this.rings.values)) return;
    this.points.scatter(random, 0.06);
    scatter(this.rings.values, random, 0.3);
  }

  roundRings(): void {
    this.roundedRings.set(this.rings.values.map((weight) => Math.round(weight * RING_UNIT) / RING_UNIT));
  }
}

interface MainParts {
  readonly head: FloatHead;
  readonly deep: FloatHead;
  readonly volatility: FloatOutput;
}

export class FloatBlock {
  readonly embedding: RowTable;
  readonly goals: Layer;
  readonly glance: FloatHead;
  /** With no groups, there is only the glance. */
  readonly main: MainParts | undefined;
  readonly scores: RowTable;
  readonly distances: Layer;
  readonly groups: readonly FloatGroup[];
  private readonly tables: readonly RowTable[];
  private readonly layers: readonly (Layer | Dense | FloatHead | FloatOutput | RowTable)[];

  /** Whatever the block to go on from lacks, or has never used, starts at random. */
  constructor(memory: FloatMemory, shape: Shape, from: Int16Array | undefined, random: Random) {
    const start = from ?? new Int16Array(blockSizeOf(shape));
    const layer = (placing: Placing): Layer => new Layer(memory, placing, start);
    this.embedding = new RowTable(memory, EMBEDDING, start);
    this.goals = layer(run(EMBEDDING_AT + CODE_ROWS * LANES, GOAL_ROWS * LANES, ACTIVATION_UNIT));
    this.glance = new FloatHead(memory, POOL_INPUT, BANK, GLANCE_AT, start);
    if (shape.channels > 0) {
      this.main = {
        head: new FloatHead(memory, INPUTS, HIDDEN, HIDDEN_AT, start),
        deep: new FloatHead(memory, HIDDEN, BANK, DEEP_AT, start),
        volatility: new FloatOutput(memory, this.glance, VOLATILITY_AT, start),
      };
    }
    this.scores = new RowTable(memory, SCORES, start);
    this.distances = layer(DISTANCE_SCORES);
    this.groups = Array.from(
      { length: groupsIn(shape) },
      (_, group) => new FloatGroup(memory, shape, group, start, random),
    );

    const { goals, glance, main, distances, groups } = this;
    const heads = main ? [glance, main.head, main.deep] : [glance];
    this.tables = [this.embedding, this.scores, ...groups.map((group) => group.points)];
    this.layers = [
      goals,
      ...heads,
      ...(main ? [main.volatility] : []),
      distances,
      ...groups.flatMap(({ rings, queries, segments }) => [
        rings,
        ...queries,
        ...(segments ? [segments] : []),
      ]),
    ];
    if (!from) {
      this.embedding.scatter(random, 0.004);
      goals.values.fill(0.5);
    }
    for (const head of heads) head.wake(POOL_INPUT + groups.length * POOLED, random);
  }

  use(seen?: RowsSeen): void {
    for (const table of this.tables) table.use(seen?.codes);
    for (const group of this.groups) {
      group.segments?.use(seen?.segments);
      group.roundRings();
    }
  }

  step(rate: number): void {
    for (const part of [...this.tables, ...this.layers]) part.step(rate);
    for (const group of this.groups) group.roundRings();
  }

  writeTo(block: Int16Array): void {
    for (const part of [...this.tables, ...this.layers]) part.writeTo(block);
  }
}
