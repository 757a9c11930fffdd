// A game holds only the moves that a search chose, yet the network is mostly asked about those that it turns down.
// So positions from inside a search are labelled too.
import type { Game } from '../../game/game.js';
import { pointOf } from '../../game/geometry.js';
import type { Random } from '../../game/random.js';
import type { Branch } from '../self-play-game.js';
import type { InProcessPlayer } from './in-process-player.js';

/** The positions of one tree share their errors, so many small trees teach more than a few large ones. */
const TREE_NODES = 1200;
/** A search's first polls come sooner, so it gives a few more than this. */
const TREE_SAMPLES = 6;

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
