/** How a recorded game ended, where the board does not show it. */

import type { Game } from '../game/game.js';
import { colourName, opponent } from '../game/sides.js';
import { describeStatus } from '../game/verdict.js';
import type { GameInfo } from './record.js';
import type { GameTree } from './tree.js';

/** The record's own result, at the end of a main line that the board does not decide. */
export function resultAt({ here: { game, data, route }, record }: GameTree): GameInfo['result'] {
  return game.result || data.children.length > 0 || route.some(Boolean) ? undefined : record.info.result;
}

/** As `describeStatus`, but at the end of the main line the record's own result counts. */
export function statusAt(tree: GameTree): string {
  return statusWith(tree.here.game, resultAt(tree));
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
