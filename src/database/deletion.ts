/** Deletes positions, with what was concluded from them. */

import type { Game } from '../game/game.js';
import { parentsOf, readConclusion, reconclude } from './conclusions.js';
import type { Database } from './database.js';
import { PositionKey } from './key.js';
import { readSummary, type Summary } from './knowledge.js';
import { deleteEntries, readChildren } from './positions.js';

export function deletePosition(database: Database, game: Game): void {
  database.write((sql) => {
    deleteEntries(sql, PositionKey.of(game));
    reconclude(sql, [game]);
  });
}

/**
 * Deletes each position after `start` that `isDoomed`, with all that follows it, and counts them. One that another
 * kept line reaches stays. With `searchesOn`, the positions that are not doomed are searched in turn.
 */
export function pruneBranch(
  database: Database,
  start: Game,
  isDoomed: (summary: Summary) => boolean,
  searchesOn: boolean,
): number {
  return database.write((sql) => {
    const searched = new Set([PositionKey.of(start).hash]);
    const deleted: Game[] = [];
    const isReachedOtherwise = (game: Game): boolean =>
      parentsOf(sql, game).some((parent) => !searched.has(PositionKey.of(parent).hash));
    // By the count of moves, so that all the ways to a position are settled before it is.
    const waiting = [{ game: start, isGone: false }];
    for (const { game, isGone } of waiting) {
      for (const { game: next, key } of readChildren(sql, game)) {
        const summary = readSummary(sql, key);
        if (!summary) continue;
        if (isGone || isDoomed(summary)) {
          if (isReachedOtherwise(next)) continue;
          deleteEntries(sql, key);
          deleted.push(next);
          waiting.push({ game: next, isGone: true });
        } else if (searchesOn && !searched.has(key.hash)) {
          searched.add(key.hash);
          waiting.push({ game: next, isGone: false });
        }
      }
    }
    reconclude(
      sql,
      deleted.toReversed().filter((game) => game.result || readConclusion(sql, PositionKey.of(game))),
    );
    return deleted.length;
  });
}
