/** Connect6: the turns that win at once, or leave threats that take both of the defender's stones to block. */

import type { Game } from './game.js';
import { cellOf, pointOf } from './geometry.js';
import { opponent } from './sides.js';
import { unfinishedRows, winsWith } from './sudden-wins.js';
import type { Point, Side } from './types.js';

export interface DoubleThreat {
  readonly turn: readonly Point[];
  /** Every pair that stops all the threats. None if the turn wins, or its threats are too many. */
  readonly blocks: readonly (readonly Point[])[];
}

/** The empty cells of a row. */
type Gaps = readonly number[];

/** All of them, or `asked` if it is one. */
export function* doubleThreats(game: Game, asked?: readonly Point[]): Generator<DoubleThreat> {
  const { rule, size, toMove, stonesLeft } = game;
  const cellsOf = (points: readonly Point[]): number[] => points.map((point) => cellOf(size, point));
  const pointsOf = (cells: Gaps): Point[] => cells.map((cell) => pointOf(size, cell));
  const rowsOf = (side: Side, mostGaps: number): Gaps[] =>
    unfinishedRows(game.grid(), rule, side)
      .filter((gaps) => gaps.length <= mostGaps)
      .map(cellsOf);
  const [own, theirs] = [rowsOf(toMove, stonesLeft + 2), rowsOf(opponent(toMove), 2)];
  const empty = cellsOf(game.legalPoints());
  const sudden = new Set(own.filter((gaps) => gaps.length === 1 && winsWith(game, pointsOf(gaps))).flat());
  const useful = [...new Set(own.flat())];
  const turns = asked ? [cellsOf(asked)] : turnsWithOneOf(useful, empty, stonesLeft, sudden);

  for (const turn of turns) {
    const threats = own.map((gaps) => without(gaps, turn)).filter((gaps) => gaps.length <= 2);
    if (threats.some((gaps) => gaps.length === 0)) {
      if (winsWith(game, pointsOf(turn))) yield { turn: pointsOf(turn), blocks: [] };
      continue;
    }
    const cells = [...new Set(threats.flat())];
    const isDouble = cells.length > 0 && !cells.some((cell) => stops([cell], threats));
    if (!isDouble || !stops(turn, theirs)) continue;
    const blocks = pairsOf(cells).filter((pair) => stops(pair, threats));
    yield { turn: pointsOf(turn), blocks: blocks.map(pointsOf) };
  }
}

/** A `sudden` cell ends the game, so it takes no partner. */
function turnsWithOneOf(useful: Gaps, empty: Gaps, stones: number, sudden: ReadonlySet<number>): Gaps[] {
  if (stones === 1) return empty.map((cell) => [cell]);
  const firsts = without(useful, [...sudden]);
  const spare = without(empty, useful);
  return [
    ...[...sudden].map((cell) => [cell]),
    ...pairsOf(firsts),
    ...firsts.flatMap((first) => spare.map((second) => [first, second])),
  ];
}

function stops(stones: Gaps, threats: readonly Gaps[]): boolean {
  return threats.every((gaps) => gaps.some((cell) => stones.includes(cell)));
}

function without(cells: Gaps, others: Gaps): Gaps {
  return cells.filter((cell) => !others.includes(cell));
}

function pairsOf(cells: Gaps): Gaps[] {
  return cells.flatMap((first, index) => cells.slice(index + 1).map((second) => [first, second]));
}
