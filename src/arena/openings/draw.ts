import type { Game } from '../../game/game.js';
import { pick, type Random } from '../../game/random.js';
import { nearbyPoints } from '../../play/balance.js';
import { isMidTurn } from './checks.js';

/** How far the first stone may fall from the centre, and each later one from the others. */
export interface Scatter {
  readonly first: number;
  readonly later: number;
}

/** Draws stones by lot, and one more where that ends a turn. They may end the game. */
export function drawOpening(start: Game, stones: number, random: Random, { first, later }: Scatter): Game {
  let game = start;
  while (!game.result && (game.moveCount < stones || isMidTurn(game)))
    game = game.play(pick(random, nearbyPoints(game, game.moveCount === 0 ? first : later)));
  return game;
}
