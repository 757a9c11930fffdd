/** A proof as lines that can be played, for people and for formats that know only moves. */

import type { Game } from '../game/game.js';
import { distance, samePoint } from '../game/geometry.js';
import type { Move, Point } from '../game/types.js';
import { type Attack, attacksIn, endsTheGame } from './proof.js';
import { verifyAttack } from './verify.js';

export interface Branch {
  readonly defence: readonly Move[];
  readonly answer: Attack;
  /** The answer is a threat or a quiet move's shared line, and the defence is one of the many that lose to it. */
  readonly isExample: boolean;
}

/** How the game can go on once `attack` has been played: the replies, then an example for each other line. */
export function* branchesAfter(game: Game, attack: Attack): Generator<Branch> {
  for (const { stones, answer } of attack.replies) {
    if (game.allows(stones[0])) yield { defence: stones, answer, isExample: false };
  }
  const used = attack.replies.flatMap(({ stones }) => stones);
  for (const answer of attack.otherwise ? [...attack.threats, attack.otherwise] : attack.threats) {
    const defence = exampleDefence(game, attack, answer, used);
    if (defence) used.push(defence[0]);
    yield { defence: defence ?? ['pass'], answer, isExample: true };
  }
}

/** Both sides' stones through the winning one, by the first branch each time. */
export function mainLineOf(start: Game, attack: Attack): Point[] {
  const game = playTurn(start, attack.stones);
  const played = attack.stones.slice(0, game.moveCount - start.moveCount);
  if (game.result) return played;
  for (const { defence, answer } of branchesAfter(game, attack)) {
    if (defence[0] !== 'pass')
      return [...played, ...(defence as Point[]), ...mainLineOf(game.playAll(defence), answer)];
  }
  // Every point left loses on the spot: it is banned, or it leaves Boat's five standing.
  const last = emptyPoints(game).find((point) => !game.whyIllegal(point));
  return last ? [...played, last] : played;
}

/** A turn of two stones can win with its first. */
export function playTurn(game: Game, stones: readonly Point[]): Game {
  return stones.reduce((before, stone) => (before.result ? before : before.play(stone)), game);
}

/** Against a move that wins at once, a block of another threat looks natural. Otherwise it is a move far away. */
function exampleDefence(
  game: Game,
  attack: Attack,
  threat: Attack,
  used: readonly Point[],
): Point[] | undefined {
  const needed = attacksIn(threat).flatMap(({ stones, replies }) => [
    ...stones,
    ...replies.flatMap((reply) => reply.stones),
  ]);
  const isFree = (point: Point): boolean => !needed.some((other) => samePoint(other, point));
  const isNew = (point: Point): boolean => !used.some((other) => samePoint(other, point));
  const way = endsTheGame(threat) ? 1 : -1;
  const away = (point: Point): number => way * distance(point, threat.stones[0]);
  const points = [
    ...attack.threats.map(({ stones }) => stones[0]),
    ...emptyPoints(game).sort((a, b) => away(a) - away(b)),
  ];
  const free = points.filter(isFree);
  const choices = [
    ...free.filter(isNew),
    ...(threat === attack.otherwise ? points.filter(isNew) : [...free, ...points]),
  ];

  for (const first of choices) {
    if (!game.allows(first)) continue;
    const second = game.stonesLeft === 2 ? choices.find((point) => !samePoint(point, first)) : undefined;
    const turn = second ? [first, second] : [first];
    const next = game.playAll(turn);
    if (verifyAttack(next, threat).valid) return turn;
  }
  return undefined;
}

function emptyPoints(game: Game): Point[] {
  return game.grid().pointsWith('empty');
}
