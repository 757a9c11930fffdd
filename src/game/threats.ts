/** The threats on the board, under the names that each game's players use. */

import type { Game } from './game.js';
import { samePoint, step } from './geometry.js';
import type { Grid } from './grid.js';
import { type Row, rowsOf, rowThrough, stonesOf } from './rows.js';
import { isOpenFour, openFourEnds, winningEnds } from './shapes.js';
import { SIDES } from './sides.js';
import type { Point, Rule, Side } from './types.js';

export type ThreatKind = 'open three' | 'four' | 'open four' | 'tria' | 'tessera' | 'five';

export interface Threat {
  readonly side: Side;
  readonly kind: ThreatKind;
  readonly stones: readonly Point[];
}

/** Both sides' threats, read from the board and not from the last move. A finished game has none. */
export function namedThreats(game: Game): Threat[] {
  if (game.result) return [];
  const grid = game.grid();
  const find = game.rule.stonesPerTurn === 1 ? threatsOfRow : connect6ThreatsFrom;
  return SIDES.flatMap((side) => distinct(rowsOf(grid, side).flatMap((row) => find(grid, game.rule, row))));
}

function threatsOfRow(grid: Grid, rule: Rule, row: Row): Threat[] {
  const { side, line } = row;
  // Under Boat's ending a five can stand on the board while the game goes on.
  if (row.length >= rule.rowLength) {
    return row.length === rule.rowLength && rule.captures?.breakableFive
      ? [{ side, kind: 'five', stones: stonesOf(row) }]
      : [];
  }
  if (isOpenFour(grid, rule, row))
    return [{ side, kind: rule.captures ? 'tessera' : 'open four', stones: stonesOf(row) }];

  const completedAt = (end: Point, kind: ThreatKind): Threat => {
    const stones = stonesOf(rowThrough(grid, end, line, side)).filter((stone) => !samePoint(stone, end));
    return { side, kind, stones };
  };
  return [
    ...winningEnds(grid, rule, row).map((end) => completedAt(end, 'four')),
    ...openFourEnds(grid, rule, row).map((end) => completedAt(end, rule.captures ? 'tria' : 'open three')),
  ];
}

/** Windows of six points that hold a row's first stone, and that one turn would fill. */
function connect6ThreatsFrom(grid: Grid, rule: Rule, { side, start, line }: Row): Threat[] {
  const length = rule.rowLength;
  return Array.from({ length }, (_, back) =>
    stonesOf({ side, start: step(start, line, -back), line, length }),
  )
    .filter((window) => window.every((point) => grid.at(point) === side || grid.at(point) === 'empty'))
    .map((window) => window.filter((point) => grid.at(point) === side))
    .filter((stones) => stones.length >= length - rule.stonesPerTurn)
    .map((stones) => ({ side, kind: stones.length === 4 ? 'four' : 'five', stones }));
}

/** Largest first, without those whose stones are all part of another. */
function distinct(threats: readonly Threat[]): Threat[] {
  const kept: Threat[] = [];
  for (const threat of threats.toSorted((a, b) => b.stones.length - a.stones.length)) {
    const covers = ({ stones }: Threat): boolean =>
      threat.stones.every((stone) => stones.some((other) => samePoint(stone, other)));
    if (!kept.some(covers)) kept.push(threat);
  }
  return kept;
}
