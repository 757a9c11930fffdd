/** Changes to a position by hand. Each gives a new game that starts from placed stones. */

import { Game } from '../game/game.js';
import { centreOf, isOnBoard, samePoint } from '../game/geometry.js';
import { formatSize } from '../game/notation.js';
import { bySide, opponent } from '../game/sides.js';
import type { Point, Rule, Setup, Side, Size } from '../game/types.js';

export function withSetup(game: Game, changes: Partial<Setup>): Game {
  return Game.start(game.rule, game.size, { ...game.toSetup(), ...changes });
}

/** Null clears the point. */
export function withStone(game: Game, point: Point, owner: Side | null): Game {
  const stonesOf = (side: Side): Point[] => [
    ...game.stones(side).filter((stone) => !samePoint(stone, point)),
    ...(side === owner ? [point] : []),
  ];
  return withSetup(game, bySide(stonesOf));
}

/**
 * The same picture under another rule: stones keep their colours, whichever side opens there. A board of the
 * old rule's size becomes one of the new rule's, about the same centre, if the stones fit on it.
 */
export function withRule(game: Game, rule: Rule): Game {
  const keepsSides = rule.colours.first === game.rule.colours.first;
  const counterpart = (side: Side): Side => (keepsSides ? side : opponent(side));
  const stonesOn = (size: Size): Record<Side, Point[]> =>
    bySide((side) => game.stones(counterpart(side)).map((stone) => recentred(stone, game.size, size)));
  const all = Object.values(stonesOn(rule.size)).flat();
  const hasUsualSize = formatSize(game.size) === formatSize(game.rule.size);
  const size = hasUsualSize && all.every((stone) => isOnBoard(stone, rule.size)) ? rule.size : game.size;
  const captured = bySide((side) => {
    const count = game.captured[counterpart(side)];
    return captureCounts(rule).findLast((possible) => possible <= count) ?? 0;
  });
  if (all.length === 0 && captured.first + captured.second === 0) return Game.start(rule, size);
  const setup = { ...stonesOn(size), toMove: counterpart(game.toMove), captured };
  return Game.start(rule, size, setup);
}

/** How many stones a side can have taken in a game that goes on, from 0 up. */
export function captureCounts({ captures }: Rule): number[] {
  if (!captures) return [0];
  // A stone that vanishes with several partners counts once, so any number from two can go at a stroke.
  const lengths = captures.intoCapture === 'vanishes' ? [2, 3] : captures.lengths;
  const counts = [0];
  for (let count = 1; count < captures.goal; count++) {
    if (lengths.some((length) => counts.includes(count - length))) counts.push(count);
  }
  return counts;
}

function recentred({ x, y }: Point, from: Size, to: Size): Point {
  const [before, after] = [from, to].map(centreOf);
  return { x: x - before.x + after.x, y: y - before.y + after.y };
}
