/** How a recorded game ended, where the board does not show it. */

import type { Game } from '../game/game.js';
import { colourName, opponent } from '../game/sides.js';
import { describeStatus } from '../game/verdict.js';
import type { GameInfo } from './record.js';
import type { GameTree } from './tree.js';

/** As `describeStatus`, but at the end of the main line the record's own result counts. */
export function statusAt({ here, record }: GameTree): string {
  const { game, data, route } = here;
  return statusWith(game, data.children.length > 0 || route.some(Boolean) ? undefined : record.info.result);
}

/** For a game that is played to the end of its record. The board's own result comes first. */
export function statusWith(game: Game, result: GameInfo['result']): string {
  if (!result || game.result) return describeStatus(game);
  if (!result.winner) return 'Draw';
  const [winner, loser] = [result.winner, opponent(result.winner)].map((side) => colourName(game.rule, side));
  if (/^t(ime)?$/i.test(result.by ?? '')) return `${winner} wins on time`;
  if (/^f(orfeit)?$/i.test(result.by ?? '')) return `${winner} wins by forfeit`;
  return /^r(esign)?$/i.test(result.by ?? '') ? `${winner} wins: ${loser} resigned` : `${winner} wins`;
}
