// The layers of network/graph.ts, by hand. Tests hold them to that graph.
import { ACTIVATIONS, FORCING_MATCHES, QUERY, UNITS, VIEW_HIDDEN } from '../layout';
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
import { forcingCell, forcingFeatures, poolForcing } from './forcing';
import { frame } from './frame';
import { biased, positive, total, weighed, within } from './lanes';
import { forgetMatches } from './match-cache';
import * as offsets from './offsets';
import { poolFeatures } from './pooling';
import { cellIn } from './scan';
import { cachedValue, cacheValue, forgetValues, NOT_CACHED } from './value-cache';
import { featureMapOf, featuresAt, forgetViews, View, viewOf } from './views';
import { blockOf, groupOf, groups, hasLinks, storeShape } from './weights';

/** Call it after writing new weights. */
export function adoptWeights(blocks: i32, groupCount: i32, reach: i32, segment: i32, links: bool): void {
  storeShape(blocks, groupCount, reach, segment, links);
  forgetAccumulators();
  forgetViews();
  forgetValues();
  forgetMatches();
}

/** Works out one bank of a layer's units from `count` inputs. */
function feedBank(inputs: i32, count: i32, weights: i32, biases: i32, to: i32): void {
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
  v128.store(to, biased(a, b, biases));
  v128.store(to, biased(c, d, biases + 16), 16);
}

/** Works out a layer of the mover's. It has rows for `room` inputs, of which it is given `count`. */
function feedLayer(inputs: i32, count: i32, room: i32, layer: i32, units: i32, to: i32): void {
  const weights = blockOf(frame.side) + layer;
  for (let unit = 0; unit < units; unit += BANK)
    feedBank(inputs, count, weights + unit * room * 2, weights + (room * units + unit) * 2, to + unit * 2);
}

function clip(units: i32, count: i32, least: i32, most: i32): void {
  for (let at = units; at < units + count * 2; at += 16) v128.store(at, within(v128.load(at), least, most));
}

/** Works out a hidden layer of one bank, in UNITS. */
function feedUnits(inputs: i32, count: i32, layer: i32): void {
  feedLayer(inputs, count, count, layer, BANK, UNITS);
  clip(UNITS, BANK, 0, HIDDEN_CEILING);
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
  feedUnits(ACTIVATIONS, POOL_INPUT, offsets.glanceUnits);
  return outputOf(UNITS, BANK, offsets.glance);
}

/** Follows `glance`. */
export function volatility(): i32 {
  return outputOf(UNITS, BANK, offsets.volatility);
}

function addForcing(view: View, hidden: i32): void {
  poolForcing(view, ACTIVATIONS);
  feedLayer(ACTIVATIONS, POOLED, POOLED, offsets.forcingHidden, HIDDEN, UNITS);
  for (let at = 0; at < HIDDEN * 2; at += 16)
    v128.store(hidden + at, i16x8.add_sat_s(v128.load(hidden + at), v128.load(at, UNITS)));
}

/** The address of this position's hidden units. A node's value and its policy share them. */
function hiddenUnits(): i32 {
  const view = viewOf(frame.side);
  const hidden = changetype<i32>(view) + VIEW_HIDDEN;
  if (view.isLaid && view.key === frame.key) return hidden;
  activateAccumulators(ACTIVATIONS);
  poolFeatures(view, ACTIVATIONS + POOL_INPUT * 2);
  feedLayer(ACTIVATIONS, POOL_INPUT + groups * POOLED, INPUTS, offsets.hidden, HIDDEN, hidden);
  if (hasLinks) addForcing(view, hidden);
  clip(hidden, HIDDEN, 0, HIDDEN_CEILING);
  view.key = frame.key;
  view.isLaid = true;
  return hidden;
}

export function evaluate(): i32 {
  const known = cachedValue();
  if (known !== NOT_CACHED) return known;
  const hidden = hiddenUnits();
  feedUnits(hidden, HIDDEN, offsets.deepUnits);
  return cacheValue(outputOf(hidden, HIDDEN, offsets.value) + outputOf(UNITS, BANK, offsets.deepValue));
}

export function draw(): i32 {
  return outputOf(hiddenUnits(), HIDDEN, offsets.draw);
}

/** Writes in QUERY what the position asks of a move's features. `layer` is an address. */
function ask(layer: i32, situation: i32): void {
  const biases = layer + (SITUATIONS * HIDDEN + situation) * BANK * 2;
  feedBank(hiddenUnits(), HIDDEN, layer + situation * HIDDEN * BANK * 2, biases, QUERY);
  clip(QUERY, BANK, -QUERY_CEILING, QUERY_CEILING);
}

function matchOf(features: i32, low: v128, high: v128): i32 {
  const sums = i32x4.add(
    i32x4.dot_i16x8_s(positive(v128.load(features)), low),
    i32x4.dot_i16x8_s(positive(v128.load(features, 16)), high),
  );
  return total(sums) >> FEATURE_SHIFT;
}

function matchForcing(view: View, situation: i32): void {
  ask(blockOf(frame.side) + offsets.forcingQueries, situation);
  const low = v128.load(QUERY);
  const high = v128.load(QUERY + 16);
  for (let number = 1, count = view.forcingCount; number <= count; number++)
    store<i16>(
      forcingCell(view, number) << 1,
      matchOf(forcingFeatures(view, number), low, high),
      FORCING_MATCHES,
    );
}

/** Writes for each cell how well its features answer what the position asks for. */
export function writeMatches(situation: i32, cells: i32, count: i32, matches: i32): void {
  const view = viewOf(frame.side);
  if (hasLinks) matchForcing(view, situation);
  for (let index = 0; index < count; index++)
    store<i16>(matches + (index << 1), load<i16>(cellIn(cells, index) << 1, FORCING_MATCHES));
  for (let number = 1; hasLinks && number <= view.forcingCount; number++)
    store<i16>(forcingCell(view, number) << 1, 0, FORCING_MATCHES);
  for (let group = 0; group < groups; group++) {
    ask(groupOf(frame.side, group) + offsets.queries, situation);
    const low = v128.load(QUERY);
    const high = v128.load(QUERY + 16);
    const map = featureMapOf(view, group);
    for (let index = 0, at = matches; index < count; index++, at += 2)
      store<i16>(at, load<i16>(at) + matchOf(featuresAt(map, cellIn(cells, index)), low, high));
  }
}
