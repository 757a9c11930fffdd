// Each side to move has a view of the board, which stays as it was last used. Bringing it up to date touches
// only what differs from what it has seen, so making and undoing moves cost nothing.
import {
  GRID_PLACES,
  MAP_BYTES,
  MAP_ROW_SUMS,
  MAP_SEGMENTS,
  MAX_CELLS,
  MAX_ROWS,
  VIEW_BYTES,
  VIEW_MAPS,
  VIEW_POINTS,
  VIEW_STONES,
  VIEWS,
} from '../layout';
import { GROUP, RAY_REACH } from '../shape';
import { area, coordinatesOf, height, width } from './lines';
import { hasCaptures } from './rule';
import { groups } from './weights';

/** One group's lanes at one point. */
export const POINT_BYTES = GROUP * 2;

@unmanaged
export class View {
  /** The position that the view shows, and that its hidden units were worked out for. */
  key: u64;
  isLaid: bool;
  /** The rows outside which it has seen only empty ground. */
  top: i32;
  bottom: i32;
  /** The rows whose features have changed since they were pooled. */
  staleTop: i32;
  staleBottom: i32;
  forcingCount: i32;
}

export function viewOf(side: i32): View {
  return changetype<View>(VIEWS + side * VIEW_BYTES);
}

export function forgetViews(): void {
  viewOf(0).isLaid = false;
  viewOf(1).isLaid = false;
}

export function featureMapOf(view: View, group: i32): i32 {
  return changetype<i32>(view) + VIEW_MAPS + group * MAP_BYTES;
}

/** Neighbouring rows of the grid share the margin between them. */
export function rowStride(): i32 {
  return (width + RAY_REACH) * POINT_BYTES;
}

export function gridOffset(x: i32, y: i32): i32 {
  return (y + RAY_REACH) * rowStride() + (x + RAY_REACH) * POINT_BYTES;
}

/** A cell's number in the grid. */
export function placeOfCell(cell: i32): i32 {
  return gridOffset(coordinatesOf(cell) & 127, coordinatesOf(cell) >> 7) / POINT_BYTES;
}

/** Where a cell's features lie, before their ReLU. */
export function featuresAt(map: i32, cell: i32): i32 {
  return map + load<i32>(cell << 2, GRID_PLACES);
}

export function addAt(features: i32, low: v128, high: v128): void {
  v128.store(features, i16x8.add(v128.load(features), low));
  v128.store(features, i16x8.add(v128.load(features, 16), high), 16);
}

/** Notes that features have changed up to `distance` rows from a cell. */
export function markStale(view: View, cell: i32, distance: i32): void {
  const y = coordinatesOf(cell) >> 7;
  view.staleTop = min(view.staleTop, y - distance);
  view.staleBottom = max(view.staleBottom, y + distance + 1);
}

export function layEmpty(view: View): void {
  for (let cell = 0; cell < area; cell++) store<i32>(cell << 2, placeOfCell(cell) * POINT_BYTES, GRID_PLACES);
  memory.fill(changetype<i32>(view) + VIEW_STONES, 0, area + 64);
  for (let plane = 0; plane <= i32(hasCaptures()); plane++)
    memory.fill(changetype<i32>(view) + VIEW_POINTS + plane * MAX_CELLS * 4, 0, (area + 64) << 2);
  for (let group = 0; group < groups; group++) {
    memory.fill(featureMapOf(view, group), 0, gridOffset(0, height + RAY_REACH));
    memory.fill(featureMapOf(view, group) + MAP_SEGMENTS, 0, area << 3);
    memory.fill(featureMapOf(view, group) + MAP_ROW_SUMS, 0, 2 * (MAX_ROWS + area) * POINT_BYTES);
  }
  view.top = height;
  view.bottom = 0;
}
