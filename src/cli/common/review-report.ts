import type { Game } from '../../game/game.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { colourName } from '../../game/sides.js';
import {
  adviceFor,
  betterTurn,
  FLAW_MARKS,
  faultsOf,
  type MoveReview,
  percent,
  type Review,
  reasonFor,
  summarise,
} from '../../review/model.js';
import { colours } from './output.js';

const PAINT = { inaccuracy: colours.yellow, mistake: colours.magenta, blunder: colours.red };

/** A table of the turns, and what it comes to. */
export function reviewReport(review: Review, coords?: Coords): string[] {
  const width = 6 + 4 * (review.game.rule.stonesPerTurn - 1);
  const heading = rowOf(width, 'Move', 'Side', 'Played', 'Win rate', 'Loss', 'Better', 'Remark');
  const turns = review.moves.filter(({ turn }) => turn.length > 0);
  return [
    colours.bold(heading),
    ...turns.map((move) => turnRow(review.game, move, width, coords)),
    '',
    ...turns.flatMap((move) => reasonLines(review.game, move, coords)),
    ...(turns.some(({ explanation }) => explanation) ? [''] : []),
    ...summarise(review, coords),
  ];
}

function reasonLines(game: Game, move: MoveReview, coords?: Coords): string[] {
  if (!move.explanation) return [];
  const [played, refutation] = [move.turn, move.explanation.refutation].map((moves) =>
    formatMoves(moves, game.size, coords),
  );
  return [
    `${String(move.number).padStart(4)}. ${played}: ${reasonFor(game, move, coords)}`,
    ...(refutation ? [`      Refutation: ${refutation}`] : []),
  ];
}

function turnRow({ rule, size }: Game, reviewed: MoveReview, width: number, coords?: Coords): string {
  const { number, side, turn, winRate, mate, loss, flaw, missedWin } = reviewed;
  const advice = adviceFor(reviewed);
  const remark = faultsOf(reviewed).join(', ') + (missedWin ? `: ${formatMoves(advice, size, coords)}` : '');
  const row = rowOf(
    width,
    String(number),
    colourName(rule, side),
    formatMoves(turn, size, coords) + (flaw ? FLAW_MARKS[flaw] : ''),
    mate === null ? percent(winRate) : mate > 0 ? 'won' : 'lost',
    loss === null ? '' : percent(loss),
    formatMoves(betterTurn(reviewed), size, coords),
    loss === null ? 'opening' : remark,
  );
  return flaw ? PAINT[flaw](row) : row;
}

function rowOf(width: number, ...[number, side, played, rate, loss, better, remark]: string[]): string {
  const cells = [
    number.padStart(4),
    side.padEnd(5),
    played.padEnd(width),
    rate.padStart(8),
    loss.padStart(4),
  ];
  return [...cells, better.padEnd(width), remark].join('  ').trimEnd();
}
