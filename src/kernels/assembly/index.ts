// The kernels' exports. `Kernels` in ../kernels.ts describes them to TypeScript.
import { deriveDistanceClasses } from './moves';

export { allows, isBanned } from './bans';
export { addScaled, dot } from './floats';
export { distanceClass, rankBelow, rankMoves, rankOf, situation } from './moves';
export { adoptWeights, evaluate, goalRow } from './network';
export { finishLoad, lift, loadStone, make, pass, startLoad, undo } from './play';
export { collect } from './scan';
export { findVcf, vcfMove, vcfNodesLeft } from './vcf';
export { verdict, winningPoint } from './verdict';

deriveDistanceClasses();
