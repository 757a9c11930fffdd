/** Ninuki for points: what a round scores, and the match that rounds add up to. */

import type { Game } from './game.js';
import { rowsOf } from './rows.js';
import { bySide } from './sides.js';
import type { BySide } from './types.js';

const POINTS_FOR_FIVE = 5;

/** What each side scores if the round ends as it stands: for a five, for pairs taken, and for solid fours. */
export function roundPoints(game: Game): BySide<number> {
  const grid = game.grid();
  return bySide((side) => {
    const madeFive = game.result?.winner === side && game.result.reason === 'five';
    const pairs = Math.floor(game.captured[side] / 2);
    const fours = rowsOf(grid, side).filter((row) => row.length === 4).length;
    return (madeFive ? POINTS_FOR_FIVE : 0) + pairs + fours;
  });
}
