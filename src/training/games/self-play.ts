// One game of the engine against itself. The same order always gives the same game.
import type { Game } from '../../game/game.js';
import { cellOf, distance } from '../../game/geometry.js';
import { pick, type Random, seededRandom } from '../../game/random.js';
import type { Point, Rule, Size } from '../../game/types.js';
import { isDecided } from '../../search/score.js';
import type { SelfPlayGame, SelfPlayStep } from '../data-file.js';
import { pointNear, randomOpening } from './random-opening.js';
import type { Sparrer } from './sparrer.js';

const MAX_STONES = 110;
/** A rough look is enough to refuse most openings. */
const OPENING_NODES = 500;
/** How often a stone goes astray, so that the data holds the kind of position that a search must refute. */
const STRAY_RATE = 0.04;

function strayFrom(game: Game, best: Point, random: Random): Point {
  const anchor = pick(random, [best, ...game.snapshot().recent]);
  return pointNear(game, anchor, distance(anchor, best) > 1 ? 1 : 2, random) ?? best;
}

export function selfPlayGame(
  sparrer: Sparrer,
  rule: Rule,
  size: Size,
  nodes: number,
  seed: number,
): SelfPlayGame {
  const random = seededRandom(seed);
  const glance = { nodes: Math.min(nodes, OPENING_NODES) };
  let game = randomOpening(rule, size, random, (some) => sparrer.think(some, glance, random));
  const opening = (game.moves as Point[]).map((point) => cellOf(size, point));

  const steps: SelfPlayStep[] = [];
  while (!game.result && game.moveCount < MAX_STONES) {
    const line = sparrer.think(game, { nodes }, random);
    if (!line) break;
    for (const best of line.moves.slice(0, game.stonesLeft)) {
      const played = game.stonesLeft === 1 && random() < STRAY_RATE ? strayFrom(game, best, random) : best;
      steps.push({ played: cellOf(size, played), best: cellOf(size, best), score: line.score });
      game = game.play(played);
    }
    // The rest of a won game teaches little.
    if (isDecided(line.score) && line.score < 0) break;
  }
  return { opening, steps };
}
