/** The kept positions that can be reached from one, a move at a time. */

import type { Game } from '../game/game.js';
import { parentsOf, readConclusion, reconclude } from './conclusions.js';
import type { Database } from './database.js';
import { PositionKey } from './key.js';
import { BLANK_SUMMARY, readSummary, type Summary } from './knowledge.js';
import { deleteEntries, isKept, readChildren } from './positions.js';
import type { Sql } from './store.js';

export interface BranchNode {
  readonly game: Game;
  readonly key: PositionKey;
  /** Undefined only at the start, which need not be kept. */
  readonly summary?: Summary;
  /** Another order of moves has led here already, so the walk does not go on. */
  readonly isRepeat: boolean;
}

/** Each node comes before those after it. Of moves that are mirror images only one is followed. */
export function* walkBranch(sql: Sql, start: Game, seen = new Set<number>()): Generator<BranchNode> {
  const waiting = [start];
  for (let game = waiting.pop(); game; game = waiting.pop()) {
    const key = PositionKey.of(game);
    const isRepeat = seen.has(key.hash);
    seen.add(key.hash);
    const summary = readSummary(sql, key);
    yield { game, key, summary, isRepeat };
    if (!isRepeat) waiting.push(...nextPositions(sql, game, summary ?? BLANK_SUMMARY).reverse());
  }
}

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

/** The best kept move comes first, so that it is the main line of a tree. */
function nextPositions(sql: Sql, game: Game, { line: [best] }: Summary): Game[] {
  const bestHash = best && !game.whyIllegal(best) ? PositionKey.of(game.play(best)).hash : undefined;
  const distinct = new Map(readChildren(sql, game).map((child) => [child.key.hash, child]));
  const children = [...distinct.values()].sort(
    (a, b) => Number(b.key.hash === bestHash) - Number(a.key.hash === bestHash),
  );
  const passed = game.whyIllegal('pass') ? undefined : game.play('pass');
  const isPassKept = passed && !passed.result && isKept(sql, PositionKey.of(passed));
  return [...children.map((child) => child.game), ...(isPassKept ? [passed] : [])];
}
