// The network's two heads. The small one glances at the accumulators alone. The main one sees the pooled
// features too, and gives the value, and a query that scores each point's features for the policy.
import { ACTIVATIONS, QUERY, RANK_SHIFT, UNITS, VIEW_HIDDEN } from '../layout';
import {
  BANK,
  DEEP_AT,
  FEATURE_SHIFT,
  GLANCE_AT,
  HIDDEN,
  HIDDEN_AT,
  HIDDEN_BIAS_AT,
  HIDDEN_CEILING,
  INPUTS,
  OUTPUT_AT,
  POOL_INPUT,
  POOLED,
  QUERIES_AT,
  QUERY_BIAS_AT,
  QUERY_CEILING,
  QUERY_SIZE,
  VOLATILITY_AT,
  WEIGHT_SHIFT,
} from '../shape';
import { activateAccumulators, forgetAccumulators } from './accumulators';
import { frame } from './frame';
import { biased, positive, total, weighed, within } from './lanes';
import { poolFeatures } from './pooling';
import { cellIn } from './scan';
import { cachedValue, cacheValue, forgetValues, NOT_CACHED } from './value-cache';
import { featuresAt, forgetViews, sheetOf, viewOf } from './views';
import { blockOf, groupOf, groups, storeShape } from './weights';

/** Call it after writing new weights. */
export function adoptWeights(blocks: i32, groupCount: i32, reach: i32, segment: i32): void {
  storeShape(blocks, groupCount, reach, segment);
  forgetAccumulators();
  forgetViews();
  forgetValues();
}

/** Works out one bank of a layer's units from `count` inputs, and keeps them between two bounds. */
function feedBank(inputs: i32, count: i32, weights: i32, biases: i32, to: i32, least: i32, most: i32): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at = inputs, row = weights; at < inputs + count * 2; at += 4, row += BANK * 4) {
    const pair = v128.load32_splat(at);
    a = weighed(a, pair, row);
    b = weighed(b, pair, row + 16);
    c = weighed(c, pair, row + 32);
    d = weighed(d, pair, row + 48);
  }
  v128.store(to, within(biased(a, b, biases), least, most));
  v128.store(to, within(biased(c, d, biases + 16), least, most), 16);
}

/** The bias follows the weights. */
function outputOf(hidden: i32, count: i32, weights: i32): i32 {
  let sums = i32x4.splat(0);
  for (let at = 0; at < count * 2; at += 16) sums = weighed(sums, v128.load(hidden + at), weights + at);
  return (total(sums) >> WEIGHT_SHIFT) + load<i16>(weights + count * 2);
}

/** Works out a head of one bank, whose weights, biases and output follow each other from `weights`. */
function smallHead(inputs: i32, count: i32, weights: i32): i32 {
  const biases = weights + count * BANK * 2;
  feedBank(inputs, count, weights, biases, UNITS, 0, HIDDEN_CEILING);
  return outputOf(UNITS, BANK, biases + BANK * 2);
}

/** As `evaluate`, for a fraction of its cost, and blind to where things lie. */
export function glance(): i32 {
  activateAccumulators(ACTIVATIONS);
  return smallHead(ACTIVATIONS, POOL_INPUT, blockOf(frame.side) + GLANCE_AT * 2);
}

/** Follows `glance`. How far a search will move the value, as the logarithm of its ratio to the usual, in 256ths. */
export function volatility(): i32 {
  return outputOf(UNITS, BANK, blockOf(frame.side) + VOLATILITY_AT * 2);
}

/** The address of this position's hidden units. A node's value and its policy share them. */
function hiddenUnits(): i32 {
  const view = viewOf(frame.side);
  const hidden = changetype<i32>(view) + VIEW_HIDDEN;
  if (view.isLaid && view.key === frame.key) return hidden;
  activateAccumulators(ACTIVATIONS);
  poolFeatures(view, ACTIVATIONS + POOL_INPUT * 2);
  const block = blockOf(frame.side);
  for (let unit = 0; unit < HIDDEN; unit += BANK) {
    const weights = block + (HIDDEN_AT + unit * INPUTS) * 2;
    const biases = block + (HIDDEN_BIAS_AT + unit) * 2;
    feedBank(
      ACTIVATIONS,
      POOL_INPUT + groups * POOLED,
      weights,
      biases,
      hidden + unit * 2,
      0,
      HIDDEN_CEILING,
    );
  }
  view.key = frame.key;
  view.isLaid = true;
  return hidden;
}

/** The logit of the side to move's win rate, in 256ths. */
export function evaluate(): i32 {
  if (groups === 0) return glance();
  const known = cachedValue();
  if (known !== NOT_CACHED) return known;
  const block = blockOf(frame.side);
  const hidden = hiddenUnits();
  const deep = smallHead(hidden, HIDDEN, block + DEEP_AT * 2);
  return cacheValue(outputOf(hidden, HIDDEN, block + OUTPUT_AT * 2) + deep);
}

/** Adds to each cell's rank how well a group's features there answer what the position asks for. */
export function addMatches(group: i32, situation: i32, cells: i32, count: i32, ranks: i32): void {
  const layer = groupOf(frame.side, group) + (QUERIES_AT + situation * QUERY_SIZE) * 2;
  feedBank(hiddenUnits(), HIDDEN, layer, layer + QUERY_BIAS_AT * 2, QUERY, -QUERY_CEILING, QUERY_CEILING);
  const low = v128.load(QUERY);
  const high = v128.load(QUERY + 16);
  const sheet = sheetOf(viewOf(frame.side), group);
  for (let index = 0; index < count; index++) {
    const features = featuresAt(sheet, cellIn(cells, index));
    const sums = i32x4.add(
      i32x4.dot_i16x8_s(positive(v128.load(features)), low),
      i32x4.dot_i16x8_s(positive(v128.load(features, 16)), high),
    );
    // Kept to 16 bits, so that any weights leave room for the cell in a rank.
    const match = <i32>(<i16>(total(sums) >> FEATURE_SHIFT));
    store<i32>(ranks + (index << 2), load<i32>(ranks + (index << 2)) + (match << RANK_SHIFT));
  }
}
