// The whole network. The trainer runs this graph in floating point, forwards and backwards, and the tests run it in
// integers as the twin of the hand-written kernels.
import { HIDDEN_CEILING, LANE_CEILING, QUERY_CEILING } from '../kernels/shape.js';
import { groupsIn, type Shape } from './shape.js';
import type { TensorName } from './tensors.js';

/** What picks a point's rows: a side's codes there, or the segments of its four lines. */
export type Source = 'ownCodes' | 'enemyCodes' | 'segments';

/** A `FeatureMap` has one group of channels at every point, and `Logits` have a number for every move. */
export interface Operations<Vector, Term, FeatureMap, Logits> {
  /** For the mover and then the opponent: a row for each of its codes on the board, and one for its goal. */
  accumulate(embedding: TensorName, goals: TensorName): Vector;
  dense(inputs: Vector, layer: TensorName, group?: number): Vector;
  /** The bounds count as activations do. */
  clip(vector: Vector, least: number, most: number): Vector;
  add(one: Vector, other: Vector): Vector;
  join(vectors: readonly Vector[]): Vector;

  lookUp(source: Source, table: TensorName, group: number): Term;
  /** At each point, the signals of the rings around it, by their weights. */
  spread(signals: FeatureMap, rings: TensorName, reach: number, group: number): Term;
  /** The sum of the terms, through a ReLU. */
  rectify(terms: readonly Term[]): FeatureMap;
  /** Each channel's sum over the board, and then each one's peak. */
  pool(features: FeatureMap): Vector;

  /** By both sides' codes at a move, and its distances from the last two stones. */
  score(codes: TensorName, distances: TensorName): Logits;
  /** Adds the product of a move's features and the query for the situation. */
  match(logits: Logits, features: FeatureMap, queries: Vector): Logits;
}

export interface Outputs<Vector, Logits> {
  /** The logit of the mover's expected score. */
  readonly value: Vector;
  /** The same for a fraction of the cost, and blind to where things lie. */
  readonly glance: Vector;
  /** The logarithm of how far a search will move the value, over the usual. */
  readonly volatility: Vector;
  /** The logit of a draw, over the usual. */
  readonly draw: Vector;
  readonly policy: Logits;
}

export function network<Vector, Term, FeatureMap, Logits>(
  op: Operations<Vector, Term, FeatureMap, Logits>,
  shape: Shape,
): Outputs<Vector, Logits> {
  const units = (inputs: Vector, layer: TensorName): Vector =>
    op.clip(op.dense(inputs, layer), 0, HIDDEN_CEILING);
  const activated = (vector: Vector): Vector => op.clip(vector, 0, LANE_CEILING);

  const lanes = activated(op.accumulate('embedding', 'goals'));
  const glanceUnits = units(lanes, 'glanceUnits');

  const maps = Array.from({ length: groupsIn(shape) }, (_, group) => {
    const signals = op.rectify([
      op.lookUp('ownCodes', 'ownSignals', group),
      op.lookUp('enemyCodes', 'enemySignals', group),
    ]);
    return op.rectify([
      op.lookUp('ownCodes', 'ownFeatures', group),
      op.lookUp('enemyCodes', 'enemyFeatures', group),
      ...(shape.segment > 0 ? [op.lookUp('segments', 'segmentFeatures', group)] : []),
      op.spread(signals, 'rings', shape.reach, group),
    ]);
  });

  const hidden = units(op.join([lanes, ...maps.map((features) => activated(op.pool(features)))]), 'hidden');
  const queries = (group: number): Vector =>
    op.clip(op.dense(hidden, 'queries', group), -QUERY_CEILING, QUERY_CEILING);

  return {
    value: op.add(op.dense(hidden, 'value'), op.dense(units(hidden, 'deepUnits'), 'deepValue')),
    glance: op.dense(glanceUnits, 'glance'),
    volatility: op.dense(glanceUnits, 'volatility'),
    draw: op.dense(hidden, 'draw'),
    policy: maps.reduce(
      (logits, features, group) => op.match(logits, features, queries(group)),
      op.score('codeScores', 'distanceScores'),
    ),
  };
}
