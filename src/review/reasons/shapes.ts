/** What the referee sees in a turn: the threats that it makes, and the stones that it takes. */

import { isAmong } from '../../engine/fallback.js';
import type { Game } from '../../game/game.js';
import { samePoint } from '../../game/geometry.js';
import { namedThreats, type Threat } from '../../game/threats.js';
import type { Point, Side } from '../../game/types.js';

export interface Fork {
  readonly name: 'double four' | 'four-three' | 'double three';
  readonly stones: readonly Point[];
}

export function threatsOf(game: Game, side: Side): Threat[] {
  return namedThreats(game).filter((threat) => threat.side === side);
}

export function isThree({ stones }: Threat): boolean {
  return stones.length === 3;
}

/** Those that these stones of the side to move would be part of. */
export function threatsMadeBy(game: Game, ...turn: readonly Point[]): Threat[] {
  return threatsOf(game.playAll(turn), game.toMove).filter(({ stones }) =>
    turn.some((stone) => isAmong(stone, stones)),
  );
}

export function forkMadeBy(game: Game, stone: Point): Fork | undefined {
  const threats = threatsMadeBy(game, stone);
  const [four, secondFour] = threats.filter(({ kind }) => kind === 'four');
  const first = four ?? threats.find(isThree);
  // Two fours may share a line, but a three counts only on a line of its own.
  const second =
    secondFour ??
    threats.find((other) => isThree(other) && !other.stones.every((one) => isInLine(one, first)));
  if (!second) return undefined;
  const name = secondFour ? 'double four' : four ? 'four-three' : 'double three';
  return { name, stones: [...first.stones, ...second.stones].filter((other) => !samePoint(other, stone)) };
}

export function isInLine({ x, y }: Point, { stones: [one, other] }: Threat): boolean {
  return (x - one.x) * (other.y - one.y) === (y - one.y) * (other.x - one.x);
}

/** Whether stones of the side to move, in the threat's line, put an end to it. */
export function isBlockedBy(game: Game, turn: readonly Point[], threat: Threat): boolean {
  if (!turn.some((stone) => isInLine(stone, threat))) return false;
  const blocked = game.playAll(turn);
  return !blocked.result && !threatsOf(blocked, threat.side).some((other) => isPartOf(threat, other.stones));
}

export function isPartOf({ stones }: Threat, row: readonly Point[]): boolean {
  return stones.every((stone) => isAmong(stone, row));
}

/** The opponent's stones that a stone of the side to move would take. */
export function takenBy(game: Game, stone: Point | undefined): Point[] {
  if (!stone || !game.rule.captures || !game.allows(stone)) return [];
  return game.play(stone).removed.filter((point) => ![game.toMove, null].includes(game.at(point)));
}

/** As much of a line as the referee lets stand. The search knows no opening rule, so its lines may break one. */
export function legalStart(game: Game, [stone, ...rest]: readonly Point[]): Point[] {
  return stone && !game.whyIllegal(stone) ? [stone, ...legalStart(game.play(stone), rest)] : [];
}
