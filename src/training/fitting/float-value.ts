// The network in floating point, as far as the value. kernels/assembly/network.ts is the one that plays.
import type { Shape } from '../../eval/blocks.js';
import type { FloatKernels } from '../../kernels/floats.js';
import { GRID_CELLS, MAX_CELLS } from '../../kernels/layout.js';
import {
  ACTIVATION_UNIT,
  FEATURE_SHIFT,
  GROUP,
  INPUTS,
  LANE_CEILING,
  LANES,
  MAX_GROUPS,
  POOL_INPUT,
  POOL_SHIFT,
  POOLED,
} from '../../kernels/shape.js';
import type { Example } from './examples.js';
import type { FloatBlock } from './float-block.js';
import { cutOff } from './float-head.js';
import type { FloatMemory, Floats, Words } from './float-memory.js';

const INPUT_TOP = LANE_CEILING / ACTIVATION_UNIT;
const POOL_SCALE = 2 ** (FEATURE_SHIFT - POOL_SHIFT) / ACTIVATION_UNIT;
/** What each input is multiplied by: only the channels' sums are scaled. */
const SCALES = Float32Array.from({ length: INPUTS }, (_, input) =>
  input >= POOL_INPUT && input % POOLED < GROUP ? POOL_SCALE : 1,
);

/** A group's numbers for one position: a grid of features and one of their slopes, and the points' signals. */
export interface Sheet {
  readonly features: Floats;
  readonly slopes: Floats;
  readonly signals: Floats;
}

/** Works through one example at a time: `forward`, then `backToFeatures` and `backToCodes` if it is to learn. */
export class FloatValue {
  /** The logits of the mover's win rate. */
  glanced = 0;
  logit = 0;
  volatility = 0;
  /** The policy adds to their slopes. */
  readonly sheets: readonly Sheet[];
  private readonly kernels: FloatKernels;
  private readonly points: Words;
  private readonly segments: Words;
  private readonly inputs: Floats;
  private readonly inputSlopes: Floats;

  constructor(
    memory: FloatMemory,
    private readonly shape: Shape,
  ) {
    this.kernels = memory.kernels;
    this.points = memory.words(5 * MAX_CELLS);
    this.segments = memory.words(8 * MAX_CELLS);
    this.inputs = memory.floats(INPUTS);
    this.inputSlopes = memory.floats(INPUTS);
    this.sheets = Array.from({ length: MAX_GROUPS }, () => ({
      features: memory.floats(GRID_CELLS * GROUP),
      slopes: memory.floats(GRID_CELLS * GROUP),
      signals: memory.floats(MAX_CELLS * GROUP),
    }));
  }

  forward(example: Example, own: FloatBlock, enemy: FloatBlock): void {
    this.feedInputs(example, own, enemy);
    this.glanced = own.glance.feed(this.inputs);
    const { main } = own;
    this.volatility = main?.volatility.feed() ?? 0;
    this.logit = main ? main.head.feed(this.inputs) + main.deep.feed(main.head.hidden) : this.glanced;
  }

  /** Takes the slopes of the two logits back through the heads, and starts the sheets' slopes. */
  backToFeatures(glanceSlope: number, slope: number, own: FloatBlock): void {
    const { inputs, inputSlopes } = this;
    inputSlopes.fill(0);
    if (glanceSlope !== 0) own.glance.back(glanceSlope, inputs, inputSlopes);
    const { main } = own;
    if (slope !== 0) main?.deep.back(slope, main.head.hidden, main.head.hiddenSlopes);
    main?.head.back(slope, inputs, inputSlopes);
    cutOff(inputSlopes, inputs, INPUT_TOP);
    for (let input = POOL_INPUT; input < INPUTS; input++) inputSlopes[input] *= SCALES[input];
    for (let group = 0; group < own.groups.length; group++) {
      const { features, slopes } = this.sheets[group];
      const at = poolOffset(group);
      this.kernels.spreadSlopes(
        features.address,
        slopes.address,
        inputs.address + at,
        inputSlopes.address + at,
      );
    }
  }

  backToCodes(example: Example, own: FloatBlock, enemy: FloatBlock): void {
    const { kernels, inputSlopes } = this;
    for (let role = 0; role < 2; role++) {
      const { embedding, goals } = role === 0 ? own : enemy;
      const from = inputSlopes.address + 4 * role * LANES;
      kernels.addScaled(goals.slopes.address + goalOffset(example, role), from, 1, LANES);
      kernels.scatterRows(
        from,
        embedding.slopes.address,
        LANES,
        this.codesOf(example, role),
        example.planes * example.pointCount,
      );
    }
    for (let group = 0; group < own.groups.length; group++) {
      const { points, segments, rings, roundedRings } = own.groups[group];
      const { signals, slopes } = this.sheets[group];
      if (segments) kernels.backSegments(segments.slopes.address, slopes.address);
      kernels.backNeighbourhood(
        points.slopes.address,
        roundedRings.address,
        rings.slopes.address,
        signals.address,
        slopes.address,
      );
    }
  }

  private feedInputs(example: Example, own: FloatBlock, enemy: FloatBlock): void {
    const { kernels, inputs, shape } = this;
    const { pointCount, planes, size } = example;
    this.points.set(example.points);
    this.segments.set(example.segments);
    inputs.fill(0);
    for (let role = 0; role < 2; role++) {
      const { embedding, goals } = role === 0 ? own : enemy;
      const to = inputs.address + 4 * role * LANES;
      kernels.addScaled(to, goals.values.address + goalOffset(example, role), 1, LANES);
      kernels.gatherRows(to, embedding.rows.address, LANES, this.codesOf(example, role), planes * pointCount);
    }
    kernels.aimAtPoints(this.points.address, pointCount, planes, size.width, size.height, shape.reach);
    kernels.aimAtSegments(this.segments.address, shape.segment > 0 ? example.segments.length / 2 : 0);
    for (let group = 0; group < own.groups.length; group++) {
      const { points, segments, roundedRings } = own.groups[group];
      const { signals, features } = this.sheets[group];
      kernels.feedNeighbourhood(
        points.rows.address,
        segments?.rows.address ?? 0,
        roundedRings.address,
        signals.address,
        features.address,
        inputs.address + poolOffset(group),
      );
    }
    for (let input = 0; input < INPUTS; input++)
      inputs[input] = Math.min(Math.max(inputs[input] * SCALES[input], 0), INPUT_TOP);
  }

  /** Role 0 is the mover, and 1 the opponent. */
  private codesOf({ pointCount, planes }: Example, role: number): number {
    return this.points.address + 2 * pointCount * (1 + role * planes);
  }
}

function goalOffset(example: Example, role: number): number {
  return 4 * LANES * (role === 0 ? example.ownGoal : example.enemyGoal);
}

function poolOffset(group: number): number {
  return 4 * (POOL_INPUT + group * POOLED);
}
