/** Search speed on fixed positions. With one thread the node count is the signature of the search. */

import { Game } from '../game/game.js';
import { centreOf, isOnBoard } from '../game/geometry.js';
import { parsePoints } from '../game/notation.js';
import { bySide, sideOfStone } from '../game/sides.js';
import type { Rule, Size } from '../game/types.js';
import type { Engine } from './engine.js';
import type { AnalyseOptions, Control, Limits } from './types.js';

/** Open positions from the engine's own games, in playing order on 19x19, with no capture so far. */
type Suite = readonly string[];

const DRAWN_ON: Size = { width: 19, height: 19 };

const ROWS: Suite = [
  'j10 k11 l12 j9 k13 j14',
  'j10 j11 m10 l10 m12',
  'j10 k11 g12 m12 i11 h12 g11 g10 h13 j11 i10 h11',
  'j10 j11 j13 i12 k11 k13 l9',
  'j10 i10 h8 j8 k7 h9 i8 k11 i5',
];

const CAPTURES: Suite = [
  'j10 k11 m10 n10 l9 k8',
  'j10 j11 g13 g10 i8 l10 m8',
  'j10 l11 n10 n12 k9 i11 l8 m9',
  'j10 k9 j14 m9 i7 n10 j9 o11 p12',
];

const TWO_STONES: Suite = [
  'j10 k11 i11 k13 i13',
  'j10 k10 j12 k11 l12 i11 i12',
  'j10 l11 k12 k11 l10 k10 j11 j12 m9',
  'j10 j11 l8 l9 k8 m10 m9 j9 k11 k9 i10 m13 l12',
];

/** For each position: enough for Node to finish compiling the hot code before the timing starts. */
const WARM_UP_NODES = 80_000;
/** With no limit, a search ends with the depth that passes `enoughNodes`, unless that depth is a very long one. */
const USUAL_LIMITS: AnalyseOptions = { enoughNodes: 60_000, nodes: 300_000 };

export interface Speed {
  readonly nodes: number;
  readonly timeMs: number;
  readonly nodesPerSecond: number;
}

export function speedOf(searches: readonly Pick<Speed, 'nodes' | 'timeMs'>[]): Speed {
  const nodes = searches.reduce((sum, search) => sum + search.nodes, 0);
  const timeMs = searches.reduce((sum, search) => sum + search.timeMs, 0);
  return {
    nodes,
    timeMs: Math.round(timeMs),
    nodesPerSecond: timeMs > 0 ? Math.round((1000 * nodes) / timeMs) : 0,
  };
}

/** The rule's positions about the centre of this board. A small board loses the stones that do not fit. */
export function benchGames(rule: Rule, size: Size): Game[] {
  const [from, to] = [centreOf(DRAWN_ON), centreOf(size)];
  return suiteOf(rule).map((moves) => {
    const points = parsePoints(moves, DRAWN_ON).map(({ x, y }) => ({
      x: x - from.x + to.x,
      y: y - from.y + to.y,
    }));
    const stones = bySide((side) =>
      points.filter((point, index) => sideOfStone(rule, index) === side && isOnBoard(point, size)),
    );
    const turn = { toMove: sideOfStone(rule, points.length), stonesLeft: rule.stonesPerTurn };
    return Game.start(rule, size, { ...stones, ...turn, captured: bySide(() => 0) });
  });
}

/** Each position is searched afresh. */
export async function measureSpeed(
  engine: Engine,
  rule: Rule,
  size: Size,
  options: Limits & Pick<Control<never>, 'signal'> = {},
): Promise<Speed> {
  const isLimited = (options.timeMs ?? options.depth ?? options.nodes) !== undefined;
  async function searchEach(limits: AnalyseOptions): Promise<Speed> {
    const searches = [];
    for (const game of benchGames(rule, size)) {
      engine.clear();
      searches.push(await engine.analyse(game, { ...options, ...limits }));
    }
    return speedOf(searches);
  }
  await searchEach(isLimited ? { nodes: Math.min(options.nodes ?? Infinity, WARM_UP_NODES) } : USUAL_LIMITS);
  return searchEach(isLimited ? {} : USUAL_LIMITS);
}

function suiteOf({ captures, stonesPerTurn }: Rule): Suite {
  if (stonesPerTurn === 2) return TWO_STONES;
  return captures ? CAPTURES : ROWS;
}
