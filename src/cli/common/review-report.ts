import type { Game } from '../../game/game.js';
import { type Coords, formatMove, formatMoves } from '../../game/notation.js';
import { colourName } from '../../game/sides.js';
import {
  adviceFor,
  FLAW_MARKS,
  faultsOf,
  type MoveReview,
  percent,
  type Review,
  summarise,
} from '../../review/model.js';
import { colours } from './output.js';

const PAINT = { inaccuracy: colours.yellow, mistake: colours.magenta, blunder: colours.red };

/** A table of the moves, and what it comes to. */
export function reviewReport(review: Review, coords?: Coords): string[] {
  const heading = rowOf('Move', 'Side', 'Played', 'Win rate', 'Loss', 'Better', 'Remark');
  return [
    colours.bold(heading),
    ...review.moves.map((move) => moveRow(review.game, move, coords)),
    '',
    ...summarise(review, coords),
  ];
}

function moveRow({ rule, size }: Game, reviewed: MoveReview, coords?: Coords): string {
  const { number, side, move, winRate, mate, loss, flaw, missedWin } = reviewed;
  const advice = adviceFor(reviewed);
  const remark = faultsOf(reviewed).join(', ') + (missedWin ? `: ${formatMoves(advice, size, coords)}` : '');
  const row = rowOf(
    String(number),
    colourName(rule, side),
    formatMove(move, size, coords) + (flaw ? FLAW_MARKS[flaw] : ''),
    mate === null ? percent(winRate) : mate > 0 ? 'won' : 'lost',
    loss === null ? '' : percent(loss),
    formatMoves(advice.slice(0, 1), size, coords),
    loss === null ? 'opening' : remark,
  );
  return flaw ? PAINT[flaw](row) : row;
}

function rowOf(...[number, side, played, rate, loss, better, remark]: string[]): string {
  const cells = [number.padStart(4), side.padEnd(5), played.padEnd(6), rate.padStart(8), loss.padStart(4)];
  return [...cells, better.padEnd(6), remark].join('  ').trimEnd();
}
