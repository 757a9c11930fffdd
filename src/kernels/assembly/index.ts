// The kernels' exports. `Kernels` in ../kernels.ts and `FloatKernels` in ../floats.ts describe them to TypeScript.
import { deriveDistanceClasses } from './moves';
import { deriveSegmentRows } from './segments';

export { goalRow } from './accumulators';
export { allows } from './bans';
export {
  addMoveSlopes,
  aimAtPoints,
  aimAtSegments,
  backNeighbourhood,
  backSegments,
  feedNeighbourhood,
  spreadSlopes,
} from './float-neighbourhood';
export {
  addScaled,
  backLayer,
  descend,
  dot,
  feedLayer,
  gatherRows,
  isZero,
  roundTo,
  scatterRows,
} from './floats';
export { distanceClass, rankBelow, rankMoves, rankOf, situation } from './moves';
export { adoptWeights, evaluate, glance, volatility } from './network';
export { finishLoad, loadStone, make, pass, startLoad, undo } from './play';
export { collect } from './scan';
export { listSegments, segmentRow } from './segments';
export { findVcf, vcfMove, vcfNodesLeft } from './vcf';
export { verdict, winningPoint } from './verdict';

deriveDistanceClasses();
deriveSegmentRows();
