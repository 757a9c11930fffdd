/** How a recorded game ended, where the board does not show it. */

import { colourName, opponent } from '../game/sides.js';
import { describeStatus } from '../game/verdict.js';
import type { GameTree } from './tree.js';

/** As `describeStatus`, but at the end of the main line the record's own result counts. */
export function statusAt({ here, record }: GameTree): string {
  const { game, data, route } = here;
  const { result } = record.info;
  if (!result || game.result || data.children.length > 0 || route.some(Boolean)) return describeStatus(game);
  if (!result.winner) return 'Draw';
  const [winner, loser] = [result.winner, opponent(result.winner)].map((side) => colourName(game.rule, side));
  if (/^t(ime)?$/i.test(result.by ?? '')) return `${winner} wins on time`;
  return /^r(esign)?$/i.test(result.by ?? '') ? `${winner} wins: ${loser} resigned` : `${winner} wins`;
}
