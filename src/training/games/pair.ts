// Two games between two players from one fresh opening, with each colour.
import type { Game } from '../../game/game.js';
import { pointOf } from '../../game/geometry.js';
import { type Random, seededRandom } from '../../game/random.js';
import { opponent } from '../../game/sides.js';
import type { Rule, Side, Size } from '../../game/types.js';
import { budgetFor } from '../../search/clock.js';
import { DRAWN_AT_STONES, type SelfPlayGame, type SelfPlayStep } from '../self-play-game.js';
import type { InProcessPlayer } from './in-process-player.js';
import type { PlayedPair, SearchAllowance } from './orders.js';
import { cellsOf, randomOpening } from './random-opening.js';

export interface Participant {
  readonly player: InProcessPlayer;
  readonly allowance: SearchAllowance;
}

const OPENING_NODES = 2000;

type Score = PlayedPair['scores'][number];

/** The first participant moves first. A game ends with the first proven win. One that is lost on time teaches nothing. */
function playOut(participants: readonly Participant[], opening: Game, random: Random): SelfPlayGame {
  const spentMs = [0, 0];
  const steps: SelfPlayStep[] = [];
  for (const { player } of participants) player.forget();
  let game = opening;
  while (!game.result && game.moveCount < DRAWN_AT_STONES) {
    const mover = game.toMove === opening.toMove ? 0 : 1;
    const { player, allowance } = participants[mover];
    const limit =
      'nodes' in allowance
        ? allowance
        : { time: budgetFor({ leftMs: allowance.gameMs - spentMs[mover] }, game.moveCount) };
    const startedAt = performance.now();
    const thought = player.think(game, limit, random);
    spentMs[mover] += performance.now() - startedAt;
    if (!thought) break;
    steps.push(...thought.steps);
    if ('gameMs' in allowance && spentMs[mover] > allowance.gameMs)
      return { opening: cellsOf(opening), steps: [], result: opponent(game.toMove) };
    if (thought.isProvenWin) return { opening: cellsOf(opening), steps, result: game.toMove };
    game = game.playAll(thought.steps.map(({ played }) => pointOf(game.size, played)));
  }
  return { opening: cellsOf(opening), steps, result: game.result?.winner ?? 'draw' };
}

function scoreFor(side: Side, { result }: SelfPlayGame): Score {
  return result === 'draw' ? 0.5 : result === side ? 1 : 0;
}

/** The two take turns, by the seed, to judge that the opening is even. */
export function pairFrom(
  [one, other]: readonly Participant[],
  rule: Rule,
  size: Size,
  seed: number,
): PlayedPair {
  const random = seededRandom(seed);
  const { player } = seed % 2 === 0 ? one : other;
  const opening = randomOpening(
    rule,
    size,
    random,
    (game) => player.label(game, OPENING_NODES, random)?.steps[0].score,
  );
  const games = [playOut([one, other], opening, random), playOut([other, one], opening, random)];
  const { toMove } = opening;
  return { scores: [scoreFor(toMove, games[0]), (1 - scoreFor(toMove, games[1])) as Score], games };
}
