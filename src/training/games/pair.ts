// Two games between two sparrers from one fresh opening, with each colour.
import type { Pair } from '../../arena/statistics.js';
import type { Game } from '../../game/game.js';
import { type Random, seededRandom } from '../../game/random.js';
import type { Rule, Size } from '../../game/types.js';
import { budgetFor } from '../../search/clock.js';
import type { SearchAllowance } from './orders.js';
import { randomOpening } from './random-opening.js';
import type { Sparrer } from './sparrer.js';

export interface Participant {
  readonly sparrer: Sparrer;
  readonly allowance: SearchAllowance;
}

const DRAWN_AT_STONES = 150;
const OPENING_NODES = 2000;

/** The score of the participant that moves first. A game ends with the first proven win. */
function scoreOf(participants: readonly Participant[], opening: Game, random: Random): number {
  const spentMs = [0, 0];
  for (const { sparrer } of participants) sparrer.forget();
  let game = opening;
  while (!game.result && game.moveCount < DRAWN_AT_STONES) {
    const mover = game.toMove === opening.toMove ? 0 : 1;
    const { sparrer, allowance } = participants[mover];
    const limit =
      'nodes' in allowance
        ? allowance
        : { time: budgetFor({ leftMs: allowance.gameMs - spentMs[mover] }, game.moveCount) };
    const startedAt = performance.now();
    const line = sparrer.think(game, limit, random);
    spentMs[mover] += performance.now() - startedAt;
    if (!line) break;
    if ((line.mate ?? 0) > 0) return 1 - mover;
    game = game.playAll(line.moves.slice(0, game.stonesLeft));
  }
  return game.result?.winner ? Number(game.result.winner === opening.toMove) : 0.5;
}

/** The first participant's scores. The two take turns, by the seed, to judge that the opening is even. */
export function pairFrom([one, other]: readonly Participant[], rule: Rule, size: Size, seed: number): Pair {
  const random = seededRandom(seed);
  const { sparrer } = seed % 2 === 0 ? one : other;
  const opening = randomOpening(rule, size, random, (game) =>
    sparrer.think(game, { nodes: OPENING_NODES }, random),
  );
  return [scoreOf([one, other], opening, random), 1 - scoreOf([other, one], opening, random)];
}
