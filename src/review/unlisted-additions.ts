/** Games that 1.0.0 reviewed do not list what it added, and nor do those that another program has saved since. */

import type { Notes } from '../record/record.js';

const SIDE = '(?:Black|White)';
const POINT = '[a-z]+\\d+';
const FAULT =
  '(?:[Ii]naccuracy|[Mm]istake|[Bb]lunder|[Mm]issed a forced win|[Aa]llowed a forced win|[Ll]ost the game)';

/** Only a whole remark, to the letter, is known not to be the user's. */
const REMARKS = [
  `(?:Opening stone, not graded\\. )?${SIDE}(?:'s win rate is \\d+%| has won| wins by force)` +
    `(?:\\. ${FAULT}(?:, ${FAULT})*)?(?:\\. Better: (?:${POINT} )+\\(\\d+%\\))?\\.`,
  `${SIDE}: mean loss [\\d.]+%, \\d+ inaccurac(?:y|ies), \\d+ mistakes?, \\d+ blunders?`,
  `${SIDE} lost the game at move \\d+, (?:${POINT}|pass); ${POINT} was better`,
  'Partial review(?:, stopped early)?: (?:no move is|only move \\d+ is|only moves \\d+ to \\d+ are) graded',
];
const SIGNED_REMARK = new RegExp(`(?:${REMARKS.join('|')}) \\(Tessera\\)`, 'g');
const BETTER_LINE = new RegExp(`^Better than (?:${POINT}|pass)\\.$`);

/** Nothing tells whether the moves of a better line were the user's, so none counts as added. */
export function unlistedAdditions({ comment = '', flaw }: Notes): {
  remarks: string[];
  others: ('flaw' | 'line')[];
} {
  if (BETTER_LINE.test(comment)) return { remarks: [comment], others: ['line'] };
  const remarks = comment.match(SIGNED_REMARK) ?? [];
  const isFlawNamed = flaw && remarks.some((remark) => remark.toLowerCase().includes(flaw));
  return { remarks, others: isFlawNamed ? ['flaw'] : [] };
}
