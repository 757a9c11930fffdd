import { Board } from '../../src/board/board.js';
import { Game } from '../../src/game/game.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { ExampleMaker } from '../../src/training/fitting/examples.js';
import { InProcessPlayer } from '../../src/training/games/in-process-player.js';
import { selfPlayGame } from '../../src/training/games/self-play.js';

/** `examplesOf` leaves it at the end of the game. */
export const board = new Board(loadKernels());
const player = new InProcessPlayer(loadKernels(), 2 ** 16);

export function playedGame(rule, seed, branchNodes = 0) {
  player.enter(loadWeights(rule));
  return selfPlayGame(player, rule, rule.size, { nodes: 300, branchNodes }, seed);
}

export function examplesOf(rule, game, shape = loadWeights(rule).shape) {
  const maker = new ExampleMaker(board, shape, 0.7);
  maker.add(Game.start(rule).snapshot(), game);
  return maker.examples;
}
