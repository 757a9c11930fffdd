// The features of the forcing points. They are few, and a move changes most of them, so they are worked out afresh.
import { FAR_CELLS, FORCING_SIGNALS, LINKS, VIEW_FORCING_CELLS, VIEW_FORCING_FEATURES } from '../layout';
import { LEVEL_BITS, RELAY_SHIFT } from '../shape';
import { frame } from './frame';
import { positive } from './lanes';
import { linkTotal, listLinks } from './links';
import * as offsets from './offsets';
import { poolRun, storePooled } from './pooling';
import { cellIn } from './scan';
import { addAt, featureMapOf, featuresAt, POINT_BYTES, View } from './views';
import { blockOf } from './weights';

/** The cell of the point with a number. */
export function forcingCell(view: View, number: i32): i32 {
  return cellIn(changetype<i32>(view) + VIEW_FORCING_CELLS, number - 1);
}

/** Where its features lie, before their ReLU. */
export function forcingFeatures(view: View, number: i32): i32 {
  return changetype<i32>(view) + VIEW_FORCING_FEATURES + number * POINT_BYTES;
}

function copyRectified(from: i32, to: i32): void {
  v128.store(to, positive(v128.load(from)));
  v128.store(to, positive(v128.load(from, 16)), 16);
}

function addLinks(view: View): void {
  const rows = blockOf(frame.side) + offsets.linkFeatures;
  for (let link = 0, end = linkTotal << 2; link < end; link += 4) {
    const row = rows + <i32>load<u16>(link, LINKS + 2) * POINT_BYTES;
    addAt(forcingFeatures(view, load<u16>(link, LINKS)), v128.load(row), v128.load(row, 16));
  }
}

function storeSignal(cell: i32, low: v128, high: v128): void {
  v128.store(cell * POINT_BYTES, i16x8.shr_u(low, RELAY_SHIFT), FORCING_SIGNALS);
  v128.store(cell * POINT_BYTES, i16x8.shr_u(high, RELAY_SHIFT), FORCING_SIGNALS + 16);
}

function addRelays(view: View): void {
  const count = view.forcingCount;
  for (let number = 1; number <= count; number++) {
    const features = forcingFeatures(view, number);
    copyRectified(features, features);
    storeSignal(forcingCell(view, number), v128.load(features), v128.load(features, 16));
  }
  const rows = blockOf(frame.side) + offsets.relays;
  for (let link = 0, end = linkTotal << 2; link < end; link += 4) {
    const row = rows + (<i32>load<u16>(link, LINKS + 2) >> LEVEL_BITS) * POINT_BYTES;
    const signal = <i32>load<u16>(link >> 1, FAR_CELLS) * POINT_BYTES;
    addAt(
      forcingFeatures(view, load<u16>(link, LINKS)),
      i16x8.mul(v128.load(signal, FORCING_SIGNALS), v128.load(row)),
      i16x8.mul(v128.load(signal, FORCING_SIGNALS + 16), v128.load(row, 16)),
    );
  }
  for (let number = 1; number <= count; number++)
    storeSignal(forcingCell(view, number), i16x8.splat(0), i16x8.splat(0));
}

function poolPoints(view: View, to: i32): void {
  poolRun(forcingFeatures(view, 1), forcingFeatures(view, view.forcingCount + 1), to, to + POINT_BYTES);
  for (let at = to; at < to + POINT_BYTES; at += 16)
    storePooled(at, v128.load(at), v128.load(at, POINT_BYTES));
}

/** Follows `poolFeatures`. Writes the sums and peaks of the forcing points' channels as activations. */
export function poolForcing(view: View, to: i32): void {
  const count = listLinks(changetype<i32>(view) + VIEW_FORCING_CELLS);
  const map = featureMapOf(view, 0);
  view.forcingCount = count;
  for (let number = 1; number <= count; number++)
    copyRectified(featuresAt(map, forcingCell(view, number)), forcingFeatures(view, number));
  addLinks(view);
  addRelays(view);
  poolPoints(view, to);
}
