// One game of the engine against itself. The same order always gives the same game.
import type { Game } from '../../game/game.js';
import { cellOf, distance, pointOf } from '../../game/geometry.js';
import { pick, type Random, randomBelow, seededRandom } from '../../game/random.js';
import { opponent } from '../../game/sides.js';
import type { Point, Rule, Size } from '../../game/types.js';
import { isDecided, LIKELY } from '../../search/score.js';
import { DRAWN_AT_STONES, LATE_STONES, type SelfPlayGame, type SelfPlayStep } from '../self-play-game.js';
import type { InProcessPlayer } from './in-process-player.js';
import { cellsOf, randomOpening } from './random-opening.js';

/** A rough look is enough to refuse most openings. */
const OPENING_NODES = 400;
/** How often a stone goes astray, so that the data holds the kind of position that a search must refute. A block never does. */
const STRAY_RATE = 0.04;
const STRAY_TRIES = 20;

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

export function selfPlayGame(
  player: InProcessPlayer,
  rule: Rule,
  size: Size,
  nodes: number,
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
  while (!game.result && game.moveCount < DRAWN_AT_STONES) {
    const turn = player.label(game, game.moveCount < LATE_STONES ? nodes : nodes / 4, random)?.steps;
    if (!turn) break;
    const { score = 0 } = turn[0];
    // The rest of a won game teaches little.
    if (score <= -LIKELY) return { opening, steps: [...steps, ...turn], result: opponent(game.toMove) };
    for (const step of turn) {
      const mayStray = game.stonesLeft === 1 && player.isCalm && !isDecided(score);
      const chosen = pointOf(size, step.played);
      const played = mayStray && random() < STRAY_RATE ? strayFrom(game, chosen, random) : chosen;
      steps.push({ ...step, played: cellOf(size, played) });
      game = game.play(played);
    }
  }
  return { opening, steps, result: game.result?.winner ?? 'draw' };
}
