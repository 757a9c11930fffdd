// A game holds only the moves that a search chose, yet the network is mostly asked about those that it turns down.
// So positions from inside a search are labelled too.
import type { Game } from '../../game/game.js';
import { pointOf } from '../../game/geometry.js';
import type { Random } from '../../game/random.js';
import type { Branch } from '../self-play-game.js';
import type { InProcessPlayer } from './in-process-player.js';

/** Enough for lines about as long as those of real play. */
const TREE_NODES = 8000;
/** About half of them are at rest. */
const TREE_SAMPLES = 96;

export function branchesFrom(
  player: InProcessPlayer,
  game: Game,
  nodes: number,
  random: Random,
): Omit<Branch, 'after'>[] {
  return player.sampleTree(game, TREE_NODES, TREE_SAMPLES).flatMap((line) => {
    const leaf = game.playAll(line.map((cell) => pointOf(game.size, cell)));
    const steps = player.label(leaf, nodes, random)?.steps;
    return steps?.[0].score === undefined ? [] : [{ line, steps: [...steps] }];
  });
}
