// One game of the engine against itself. The same order always gives the same game.
import type { Game } from '../../game/game.js';
import { cellOf, distance, pointOf } from '../../game/geometry.js';
import { pick, type Random, randomBelow, seededRandom } from '../../game/random.js';
import { opponent } from '../../game/sides.js';
import type { Point, Rule, Size } from '../../game/types.js';
import { isDecided, LIKELY } from '../../search/score.js';
import {
  type Branch,
  DRAWN_AT_STONES,
  LATE_STONES,
  MAX_BRANCHES,
  type SelfPlayGame,
  type SelfPlayStep,
} from '../self-play-game.js';
import { branchesFrom } from './branches.js';
import type { InProcessPlayer } from './in-process-player.js';
import { cellsOf, randomOpening } from './random-opening.js';

/** A rough look is enough to refuse most openings. */
const OPENING_NODES = 400;
/** How often a stone goes astray, so that the data holds the kind of position that a search must refute. A block never does. */
const STRAY_RATE = 0.04;
const STRAY_TRIES = 20;
/** The share of turns that have branches, of those that are not late and have a score within the bound. */
const BRANCH_RATE = 1 / 2;
const OPEN_SCORE = 500;

function strayFrom(game: Game, best: Point, random: Random): Point {
  const anchor = pick(random, [best, ...game.snapshot().recent]);
  const reach = distance(anchor, best) > 1 ? 1 : 2;
  const offset = (): number => randomBelow(random, 2 * reach + 1) - reach;
  const tries = Array.from({ length: STRAY_TRIES }, () => ({
    x: anchor.x + offset(),
    y: anchor.y + offset(),
  }));
  return tries.find((point) => game.allows(point)) ?? best;
}

export interface SelfPlayEffort {
  readonly nodes: number;
  readonly branchNodes?: number;
}

export function selfPlayGame(
  player: InProcessPlayer,
  rule: Rule,
  size: Size,
  { nodes, branchNodes = 0 }: SelfPlayEffort,
  seed: number,
): SelfPlayGame {
  const random = seededRandom(seed);
  const openingNodes = Math.min(nodes, OPENING_NODES);
  let game = randomOpening(
    rule,
    size,
    random,
    (some) => player.label(some, openingNodes, random)?.steps[0].score,
  );
  const opening = cellsOf(game);

  const steps: SelfPlayStep[] = [];
  const branches: Branch[] = [];
  while (!game.result && game.moveCount < DRAWN_AT_STONES) {
    const turn = player.label(game, game.moveCount < LATE_STONES ? nodes : nodes / 4, random)?.steps;
    if (!turn) break;
    const { score = 0 } = turn[0];
    // The rest of a won game teaches little.
    if (score <= -LIKELY)
      return { opening, steps: [...steps, ...turn], branches, result: opponent(game.toMove) };
    const { isCalm } = player;
    const isOpen = game.moveCount < LATE_STONES && Math.abs(turn[0].score ?? Infinity) < OPEN_SCORE;
    if (branchNodes > 0 && isOpen && random() < BRANCH_RATE)
      for (const branch of branchesFrom(player, game, branchNodes, random))
        branches.push({ after: steps.length, ...branch });
    branches.splice(MAX_BRANCHES);
    for (const step of turn) {
      const mayStray = game.stonesLeft === 1 && isCalm && !isDecided(score);
      const chosen = pointOf(size, step.played);
      const played = mayStray && random() < STRAY_RATE ? strayFrom(game, chosen, random) : chosen;
      steps.push({ ...step, played: cellOf(size, played) });
      game = game.play(played);
    }
  }
  return { opening, steps, branches, result: game.result?.winner ?? 'draw' };
}
