// Two games between two sparrers from one fresh opening, with each colour.
import type { Game } from '../../game/game.js';
import { cellOf } from '../../game/geometry.js';
import { type Random, seededRandom } from '../../game/random.js';
import type { Point, Rule, Size } from '../../game/types.js';
import { budgetFor } from '../../search/clock.js';
import type { SelfPlayStep } from '../data-file.js';
import type { PlayedPair, SearchAllowance } from './orders.js';
import { randomOpening } from './random-opening.js';
import type { Sparrer } from './sparrer.js';

export interface Participant {
  readonly sparrer: Sparrer;
  readonly allowance: SearchAllowance;
}

const DRAWN_AT_STONES = 150;
const OPENING_NODES = 2000;

type Score = PlayedPair['scores'][number];

/** The score is for the participant that moves first. A game ends with the first proven win. */
function playOut(
  participants: readonly Participant[],
  opening: Game,
  random: Random,
): { score: Score; steps: SelfPlayStep[] } {
  const spentMs = [0, 0];
  const steps: SelfPlayStep[] = [];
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
    const turn = line.moves.slice(0, game.stonesLeft);
    for (const cell of turn.map((point) => cellOf(opening.size, point)))
      steps.push({ played: cell, best: cell, score: line.score });
    if ((line.mate ?? 0) > 0) return { score: mover === 0 ? 1 : 0, steps };
    game = game.playAll(turn);
  }
  const winner = game.result?.winner;
  return { score: winner ? (winner === opening.toMove ? 1 : 0) : 0.5, steps };
}

/** The two take turns, by the seed, to judge that the opening is even. */
export function pairFrom(
  [one, other]: readonly Participant[],
  rule: Rule,
  size: Size,
  seed: number,
): PlayedPair {
  const random = seededRandom(seed);
  const { sparrer } = seed % 2 === 0 ? one : other;
  const opening = randomOpening(rule, size, random, (game) =>
    sparrer.think(game, { nodes: OPENING_NODES }, random),
  );
  const outcomes = [playOut([one, other], opening, random), playOut([other, one], opening, random)];
  const cells = (opening.moves as Point[]).map((point) => cellOf(size, point));
  return {
    scores: [outcomes[0].score, (1 - outcomes[1].score) as Score],
    games: outcomes.map(({ steps }) => ({ opening: cells, steps })),
  };
}
