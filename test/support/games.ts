import { Game } from '../../src/game/game.js';
import { distance } from '../../src/game/geometry.js';
import { pick, type Random, shuffled } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';

/** Every way in which the fast board's work differs. Opening rules are not its business. */
export const BOARD_RULES = [
  'freestyle',
  'standard',
  'renju',
  'caro',
  'caro+overline',
  'standard+no-double-three+no-double-four',
  'ninuki+free',
  'ninuki+free+no-double-three',
  'ninuki+free+boat+no-play-into-capture',
  'pente+free',
  'keryo-pente+free',
  'keryo-pente+free+boat+no-double-four',
  'poof-pente+free',
  'boat-pente+free',
  'connect6+free',
];

/** Each position of a random game whose stones cluster, so that rows, forks and captures are common. */
export function* randomGame(ruleName: string, size, random: Random, maxMoves = 120): Generator<Game> {
  let game = Game.start(parseRule(ruleName), size);
  while (!game.result && game.moveCount < maxMoves) {
    yield game;
    const own = game.stones(game.toMove);
    const anchor = own.length > 0 && random() < 0.85 ? pick(random, own) : null;
    const empty = shuffled(random, game.grid().pointsWith('empty'));
    const near = anchor ? empty.filter((point) => distance(point, anchor) <= 2) : [];
    const point = [...near, ...empty].find((each) => game.allows(each));
    if (!point) return;
    game = game.play(point);
  }
  yield game;
}
