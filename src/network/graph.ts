// The whole network. The trainer runs this graph in floating point, forwards and backwards, and the tests run it in
// integers as the twin of the hand-written kernels.
import { HIDDEN_CEILING, LANE_CEILING, QUERY_CEILING } from '../kernels/shape.js';
import { groupsIn, hasLinks, hasLongSegments, hasRays, type Shape } from './shape.js';
import type { TensorName } from './tensors.js';

/** What picks a point's rows: a side's codes there, the segments of its four lines, or its links if it is forcing. */
export type Source = 'ownCodes' | 'enemyCodes' | 'segments' | 'links';
/** Every point, or those at which a stone of either side would make a threat. */
export type Points = 'board' | 'forcing';

/** A `FeatureMap` has one group of channels at each of its points, and `Logits` have a number for every move. */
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
  /** At each point, the signals of those in line with it, by the weights of each sender's gate for that line. */
  cast(signals: FeatureMap, rays: TensorName, group: number): Term;
  /** At each forcing point, its features in another map. */
  carry(features: FeatureMap): Term;
  /** At each forcing point, the features of those that it links to, by the weights of each link's row. */
  relay(features: FeatureMap, weights: TensorName): Term;
  /** The sum of the terms, through a ReLU. */
  rectify(points: Points, terms: readonly Term[]): FeatureMap;
  /** Each channel's sum over the points, and then each one's peak. */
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
  const units = (sums: Vector): Vector => op.clip(sums, 0, HIDDEN_CEILING);
  const activated = (vector: Vector): Vector => op.clip(vector, 0, LANE_CEILING);

  const lanes = activated(op.accumulate('embedding', 'goals'));
  const glanceUnits = units(op.dense(lanes, 'glanceUnits'));

  const segmentTable = hasLongSegments(shape) ? 'longSegmentFeatures' : 'segmentFeatures';
  const maps = Array.from({ length: groupsIn(shape) }, (_, group) => {
    const signals = op.rectify('board', [
      op.lookUp('ownCodes', 'ownSignals', group),
      op.lookUp('enemyCodes', 'enemySignals', group),
    ]);
    return op.rectify('board', [
      op.lookUp('ownCodes', 'ownFeatures', group),
      op.lookUp('enemyCodes', 'enemyFeatures', group),
      ...(shape.segment > 0 ? [op.lookUp('segments', segmentTable, group)] : []),
      hasRays(shape) ? op.cast(signals, 'rays', group) : op.spread(signals, 'rings', shape.reach, group),
    ]);
  });

  const linked =
    hasLinks(shape) && op.rectify('forcing', [op.carry(maps[0]), op.lookUp('links', 'linkFeatures', 0)]);
  const forcing = linked && op.rectify('forcing', [op.carry(linked), op.relay(linked, 'relays')]);

  const pooled = (features: FeatureMap): Vector => activated(op.pool(features));
  const byBoard = op.dense(op.join([lanes, ...maps.map(pooled)]), 'hidden');
  const hidden = units(forcing ? op.add(byBoard, op.dense(pooled(forcing), 'forcingHidden')) : byBoard);

  const matched = (logits: Logits, features: FeatureMap, layer: TensorName, group = 0): Logits =>
    op.match(logits, features, op.clip(op.dense(hidden, layer, group), -QUERY_CEILING, QUERY_CEILING));
  const byPoint = maps.reduce(
    (logits, features, group) => matched(logits, features, 'queries', group),
    op.score('codeScores', 'distanceScores'),
  );

  return {
    value: op.add(op.dense(hidden, 'value'), op.dense(units(op.dense(hidden, 'deepUnits')), 'deepValue')),
    glance: op.dense(glanceUnits, 'glance'),
    volatility: op.dense(glanceUnits, 'volatility'),
    draw: op.dense(hidden, 'draw'),
    policy: forcing ? matched(byPoint, forcing, 'forcingQueries') : byPoint,
  };
}
