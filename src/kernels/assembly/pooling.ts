// Each channel's sum and peak over the board, from those of each row.
import { MAP_ROW_PEAKS, MAP_ROW_SUMS } from '../layout';
import { LANE_CEILING, PEAK_SHIFT, POOL_SHIFT, POOLED, RAY_REACH } from '../shape';
import { frame } from './frame';
import { positive, within } from './lanes';
import { height, width } from './lines';
import { refreshSegments } from './segments';
import { refreshSignals } from './signals';
import { featureMapOf, gridOffset, layEmpty, POINT_BYTES, View } from './views';
import { groups, segmentLength } from './weights';

/** Writes each channel's sum and peak over the points between two addresses. */
export function poolRun(start: i32, end: i32, sums: i32, peaks: i32): void {
  let low = i16x8.splat(0);
  let high = low;
  let lowPeak = low;
  let highPeak = low;
  for (let at = start; at < end; at += POINT_BYTES) {
    const lowLanes = positive(v128.load(at));
    const highLanes = positive(v128.load(at, 16));
    low = i16x8.add_sat_u(low, lowLanes);
    high = i16x8.add_sat_u(high, highLanes);
    lowPeak = i16x8.max_s(lowPeak, lowLanes);
    highPeak = i16x8.max_s(highPeak, highLanes);
  }
  v128.store(sums, low);
  v128.store(sums, high, 16);
  v128.store(peaks, lowPeak);
  v128.store(peaks, highPeak, 16);
}

function poolStaleRows(view: View, map: i32): void {
  const left = max(frame.left - RAY_REACH, 0);
  const right = min(frame.right + RAY_REACH, width);
  for (let y = max(view.staleTop, 0), end = min(view.staleBottom, height); y < end; y++) {
    const row = map + y * POINT_BYTES;
    poolRun(map + gridOffset(left, y), map + gridOffset(right, y), row + MAP_ROW_SUMS, row + MAP_ROW_PEAKS);
  }
}

/** Writes eight channels' sums and peaks as activations. */
export function storePooled(to: i32, sum: v128, peak: v128): void {
  v128.store(to, i16x8.shr_u(sum, POOL_SHIFT));
  v128.store(to, within(i16x8.shr_u(peak, PEAK_SHIFT), 0, LANE_CEILING), POINT_BYTES);
}

/** Pools eight of a group's channels over the rows. */
function poolLanes(map: i32, to: i32): void {
  let sum = i16x8.splat(0);
  let peak = sum;
  for (let at = map, end = map + height * POINT_BYTES; at < end; at += POINT_BYTES) {
    sum = i16x8.add_sat_u(sum, v128.load(at, MAP_ROW_SUMS));
    peak = i16x8.max_s(peak, v128.load(at, MAP_ROW_PEAKS));
  }
  storePooled(to, sum, peak);
}

/** Brings the mover's view up to date, and writes its channels' sums and peaks as activations. */
export function poolFeatures(view: View, to: i32): void {
  if (!view.isLaid) layEmpty(view);
  const start = (min<i32>(view.top, frame.top) * width) & ~15;
  const end = min(max<i32>(view.bottom, frame.bottom), height) * width;
  view.top = frame.top;
  view.bottom = frame.bottom;
  view.staleTop = height;
  view.staleBottom = 0;
  if (segmentLength > 0) refreshSegments(view, start, end);
  refreshSignals(view, start, end);
  for (let group = 0; group < groups; group++) {
    poolStaleRows(view, featureMapOf(view, group));
    poolLanes(featureMapOf(view, group), to + group * POOLED * 2);
    poolLanes(featureMapOf(view, group) + 16, to + group * POOLED * 2 + 16);
  }
}
