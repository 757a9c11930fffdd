/** Renju's 26 openings: the patterns that three stones in the central squares can make. */

import type { Game } from './game.js';
import { centreOf } from './geometry.js';
import { parsePoints } from './notation.js';
import { RENJU } from './rules.js';
import { SYMMETRIES, transform } from './symmetry.js';
import type { Move, Point, Size } from './types.js';

export interface NamedOpening {
  /** Such as `Kagetsu`. */
  readonly name: string;
  /** Such as `D4`: direct or indirect, and its number. */
  readonly code: string;
  /** On 15x15. */
  readonly stones: readonly Point[];
}

const DIRECT =
  'Kansei h10, Keigetsu i10, Sosei j10, Kagetsu i9, Zangetsu j9, Ugetsu i8, Kinsei j8, Shogetsu h7, ' +
  'Kyugetsu i7, Shingetsu j7, Zuisei h6, Sangetsu i6, Yusei j6';
const INDIRECT =
  'Chosei j10, Kyogetsu j9, Kosei j8, Suigetsu j7, Ryusei j6, Ungetsu i8, Hogetsu i7, Rangetsu i6, ' +
  'Gingetsu h7, Myojo h6, Shagetsu g7, Meigetsu g6, Suisei f6';

function family(letter: string, secondStone: string, list: string): NamedOpening[] {
  return list.split(', ').map((entry, index) => {
    const [name, third] = entry.split(' ');
    return {
      name,
      code: `${letter}${index + 1}`,
      stones: parsePoints(['h8', secondStone, third], RENJU.size),
    };
  });
}

export const NAMED_OPENINGS: readonly NamedOpening[] = [
  ...family('D', 'h9', DIRECT),
  ...family('I', 'i9', INDIRECT),
];

const BY_STONES = new Map(
  NAMED_OPENINGS.flatMap((opening) =>
    SYMMETRIES.map((symmetry) => {
      const image = opening.stones.map((stone) => transform(stone, symmetry, RENJU.size));
      return [nameOfStones(image), opening] as const;
    }),
  ),
);

function nameOfStones(stones: readonly Point[]): string {
  return stones.map(({ x, y }) => `${x},${y}`).join(' ');
}

/** The opening that the first three moves make from the centre, in any orientation. */
export function openingOfMoves(moves: readonly Move[], size: Size): NamedOpening | undefined {
  const stones = moves.slice(0, 3).filter((move) => move !== 'pass');
  return BY_STONES.get(nameOfStones(stones.map((stone) => recentred(stone, size, RENJU.size))));
}

/** The names belong to the games of five in a row without captures. */
export function openingOf({ rule, setup, moves, size }: Game): NamedOpening | undefined {
  return setup || rule.captures || rule.stonesPerTurn > 1 ? undefined : openingOfMoves(moves, size);
}

export function openingName(game: Game): string | null {
  return openingOf(game)?.name ?? null;
}

/** By its name in any letter case, with or without macrons. A code such as `D4` would pass for a point. */
export function findOpening(name: string): NamedOpening | undefined {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '').trim().toLowerCase();
  return NAMED_OPENINGS.find((opening) => opening.name.toLowerCase() === plain);
}

/** Around the centre of a board of this size. */
export function stonesOfOpening({ stones }: NamedOpening, size: Size): Point[] {
  return stones.map((stone) => recentred(stone, RENJU.size, size));
}

function recentred({ x, y }: Point, from: Size, to: Size): Point {
  const [old, centre] = [centreOf(from), centreOf(to)];
  return { x: x - old.x + centre.x, y: y - old.y + centre.y };
}
