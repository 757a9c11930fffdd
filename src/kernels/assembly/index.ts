// The kernels' exports. `Kernels` in ../kernels.ts and `FloatKernels` in ../floats.ts describe them to TypeScript.
import { deriveSqueezes } from './links';
import { deriveDistanceClasses } from './moves';
import { deriveSegmentHalves } from './segments';

export { goalRow } from './accumulators';
export { allows } from './bans';
export * from './float-layers';
export * from './float-maps';
export * from './float-rays';
export * from './float-tables';
export { linkCount, listLinks } from './links';
export { distanceClass, rankBelow, rankMoves, rankOf, situation } from './moves';
export { adoptWeights, draw, evaluate, glance, volatility } from './network';
export { finishLoad, loadStone, make, pass, startLoad, undo } from './play';
export { collect } from './scan';
export { listSegments } from './segments';
export { listCodes, listGates } from './signals';
export { tacticalScore, winningPoint } from './tactics';
export { findVcf, vcfMove, vcfNodesLeft } from './vcf';
export { placeOfCell } from './views';

deriveDistanceClasses();
deriveSegmentHalves();
deriveSqueezes();
