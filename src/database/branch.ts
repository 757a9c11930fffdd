/** The kept positions that can be reached from one, a move at a time. */

import type { Game } from '../game/game.js';
import type { Database } from './database.js';
import { BLANK_ENTRY, deleteEntry, type PositionEntry, readChildren, readEntry } from './entries.js';
import { PositionKey } from './key.js';
import type { Sql } from './store.js';

export interface BranchNode {
  readonly game: Game;
  readonly key: PositionKey;
  readonly entry: PositionEntry;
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
    const entry = readEntry(sql, key) ?? BLANK_ENTRY;
    yield { game, key, entry, isRepeat };
    if (!isRepeat) waiting.push(...nextPositions(sql, game, entry).reverse());
  }
}

/**
 * Deletes each position after `start` that `isDoomed`, with all that follows it, and counts them. With
 * `searchesOn`, the positions that stay are searched in turn.
 */
export function pruneBranch(
  database: Database,
  start: Game,
  isDoomed: (entry: PositionEntry) => boolean,
  searchesOn: boolean,
): number {
  return database.transaction((sql) => {
    const doomed = new Set<number>();
    const spared = new Set<number>();
    const waiting = [start];
    for (const game of waiting) {
      for (const { game: next, entry, hash } of readChildren(sql, game)) {
        if (doomed.has(hash) || spared.has(hash)) continue;
        if (isDoomed(entry)) for (const { key } of walkBranch(sql, next, doomed)) deleteEntry(sql, key);
        else if (spared.add(hash) && searchesOn) waiting.push(next);
      }
    }
    return doomed.size;
  });
}

/** The best kept move comes first, so that it is the main line of a tree. */
function nextPositions(sql: Sql, game: Game, { lines }: PositionEntry): Game[] {
  const best = lines[0]?.moves[0];
  const bestHash = best && !game.whyIllegal(best) ? PositionKey.of(game.play(best)).hash : undefined;
  const distinct = new Map(readChildren(sql, game).map((child) => [child.hash, child]));
  const children = [...distinct.values()].sort(
    (a, b) => Number(b.hash === bestHash) - Number(a.hash === bestHash),
  );
  const passed = game.whyIllegal('pass') ? undefined : game.play('pass');
  const isPassKept = passed && !passed.result && readEntry(sql, PositionKey.of(passed));
  return [...children.map((child) => child.game), ...(isPassKept ? [passed] : [])];
}
