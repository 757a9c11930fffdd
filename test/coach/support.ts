import { Engine } from '../../src/engine/engine.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { inProcessThreads } from '../support/in-process.js';

export const engine = new Engine(inProcessThreads(nodeAssets), { hash: 2 });

export const LIMITS = { nodes: 2000 };

/** White meets an open three with one of its own, and then Black fails to use it. */
export const CARELESS_GAME = 'h8 h9 i8 i9 j8 j9 a1';

/** White ignores an open three, in a position that its twos would make good under any weights. */
export const IGNORED_THREE = '(;GM[4]SZ[15]RU[freestyle]AB[hh][ih][jh]AW[hg][ig][cc][dc]PL[W];W[ao])';
