// The layers of network/graph.ts, by hand. Tests hold them to that graph.
import { ACTIVATIONS, QUERY, RANK_SHIFT, UNITS, VIEW_HIDDEN } from '../layout';
import {
  BANK,
  FEATURE_SHIFT,
  HIDDEN,
  HIDDEN_CEILING,
  INPUTS,
  POOL_INPUT,
  POOLED,
  QUERY_CEILING,
  SITUATIONS,
  WEIGHT_SHIFT,
} from '../shape';
import { activateAccumulators, forgetAccumulators } from './accumulators';
import { frame } from './frame';
import { biased, positive, total, weighed, within } from './lanes';
import * as offsets from './offsets';
import { poolFeatures } from './pooling';
import { cellIn } from './scan';
import { cachedValue, cacheValue, forgetValues, NOT_CACHED } from './value-cache';
import { featureMapOf, featuresAt, forgetViews, viewOf } from './views';
import { blockOf, groupOf, groups, storeShape } from './weights';

/** Call it after writing new weights. */
export function adoptWeights(blocks: i32, groupCount: i32): void {
  storeShape(blocks, groupCount);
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

/** Works out a hidden layer of the mover's. It has rows for `room` inputs, of which it is given `count`. */
function feedUnits(inputs: i32, count: i32, room: i32, layer: i32, units: i32, to: i32): void {
  const weights = blockOf(frame.side) + layer;
  for (let unit = 0; unit < units; unit += BANK) {
    const biases = weights + (room * units + unit) * 2;
    feedBank(inputs, count, weights + unit * room * 2, biases, to + unit * 2, 0, HIDDEN_CEILING);
  }
}

/** Works out a layer of the mover's that has one unit. */
function outputOf(inputs: i32, count: i32, layer: i32): i32 {
  const weights = blockOf(frame.side) + layer;
  let sums = i32x4.splat(0);
  for (let at = 0; at < count * 2; at += 16) sums = weighed(sums, v128.load(inputs + at), weights + at);
  return (total(sums) >> WEIGHT_SHIFT) + load<i16>(weights + count * 2);
}

/** Outputs are in 256ths. */
export function glance(): i32 {
  activateAccumulators(ACTIVATIONS);
  feedUnits(ACTIVATIONS, POOL_INPUT, POOL_INPUT, offsets.glanceUnits, BANK, UNITS);
  return outputOf(UNITS, BANK, offsets.glance);
}

/** Follows `glance`. */
export function volatility(): i32 {
  return outputOf(UNITS, BANK, offsets.volatility);
}

/** The address of this position's hidden units. A node's value and its policy share them. */
function hiddenUnits(): i32 {
  const view = viewOf(frame.side);
  const hidden = changetype<i32>(view) + VIEW_HIDDEN;
  if (view.isLaid && view.key === frame.key) return hidden;
  activateAccumulators(ACTIVATIONS);
  poolFeatures(view, ACTIVATIONS + POOL_INPUT * 2);
  feedUnits(ACTIVATIONS, POOL_INPUT + groups * POOLED, INPUTS, offsets.hidden, HIDDEN, hidden);
  view.key = frame.key;
  view.isLaid = true;
  return hidden;
}

export function evaluate(): i32 {
  const known = cachedValue();
  if (known !== NOT_CACHED) return known;
  const hidden = hiddenUnits();
  feedUnits(hidden, HIDDEN, HIDDEN, offsets.deepUnits, BANK, UNITS);
  return cacheValue(outputOf(hidden, HIDDEN, offsets.value) + outputOf(UNITS, BANK, offsets.deepValue));
}

export function draw(): i32 {
  return outputOf(hiddenUnits(), HIDDEN, offsets.draw);
}

/** Adds to each cell's rank how well a group's features there answer what the position asks for. */
export function addMatches(group: i32, situation: i32, cells: i32, count: i32, ranks: i32): void {
  const layer = groupOf(frame.side, group) + offsets.queries;
  const weights = layer + situation * HIDDEN * BANK * 2;
  const biases = layer + (SITUATIONS * HIDDEN + situation) * BANK * 2;
  feedBank(hiddenUnits(), HIDDEN, weights, biases, QUERY, -QUERY_CEILING, QUERY_CEILING);
  const low = v128.load(QUERY);
  const high = v128.load(QUERY + 16);
  const map = featureMapOf(viewOf(frame.side), group);
  for (let index = 0; index < count; index++) {
    const features = featuresAt(map, cellIn(cells, index));
    const sums = i32x4.add(
      i32x4.dot_i16x8_s(positive(v128.load(features)), low),
      i32x4.dot_i16x8_s(positive(v128.load(features, 16)), high),
    );
    // Kept to 16 bits, so that any weights leave room for the cell in a rank.
    const match = <i32>(<i16>(total(sums) >> FEATURE_SHIFT));
    store<i32>(ranks + (index << 2), load<i32>(ranks + (index << 2)) + (match << RANK_SHIFT));
  }
}
