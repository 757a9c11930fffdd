/** The kept positions that can be reached from one, a move at a time. */

import type { Game } from '../game/game.js';
import { opponent } from '../game/sides.js';
import type { Move, Setup } from '../game/types.js';
import { hashesAfter, nextHashes, StonesHash } from './hash.js';
import { HashSet } from './hash-set.js';
import { KeptHashes } from './kept-hashes.js';
import { PositionKey } from './key.js';
import { readSummary, type Summary } from './knowledge.js';
import type { Sql } from './store.js';

export interface BranchNode {
  readonly game: Game;
  readonly setup: Setup;
  readonly key: PositionKey;
  /** Undefined only at the start, which need not be kept. */
  readonly summary?: Summary;
  /** Another order of moves has led here already, so the walk does not go on. */
  readonly isRepeat: boolean;
}

/**
 * Each node comes before those after it, and the best kept move first, so that it is the main line of a tree. Of
 * moves that are mirror images only one is followed.
 */
export function* walkBranch(
  sql: Sql,
  start: Game,
  seen: HashSet = new HashSet(),
  kept: KeptHashes = new KeptHashes(sql),
): Generator<BranchNode> {
  const waiting = [{ game: start, setup: start.toSetup() }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { game, setup } = next;
    const stones = new StonesHash(game, setup);
    const key = new PositionKey(game, setup, stones);
    const isRepeat = seen.has(key.hash);
    seen.add(key.hash);
    const summary = readSummary(sql, key);
    yield { game, setup, key, summary, isRepeat };
    if (isRepeat || game.result) continue;
    for (const move of keptMoves(game, stones, kept, summary?.line[0]).reverse()) {
      const after = game.play(move);
      if (move !== 'pass' || !after.result) waiting.push({ game: after, setup: setupAfter(setup, after) });
    }
  }
}

function keptMoves(game: Game, stones: StonesHash, kept: KeptHashes, best?: Move): Move[] {
  const next = game.rule.captures ? nextHashes(game) : undefined;
  const points = next?.map(({ point }) => point) ?? game.grid().pointsWith('empty');
  const hashes = next?.map(({ hash }) => hash) ?? hashesAfter(game, stones, points);
  const moves: Move[] = [...points, 'pass'];
  hashes.push(stones.hash({ toMove: opponent(game.toMove), captured: game.captured }));
  const isKept = kept.among(hashes);
  const distinct = new Map<number, Move>();
  const add = (index: number): void => {
    const [hash, move] = [hashes[index], moves[index]];
    if (isKept.has(hash) && !distinct.has(hash) && !game.whyIllegal(move)) distinct.set(hash, move);
  };
  if (typeof best === 'object') add(points.findIndex(({ x, y }) => x === best.x && y === best.y));
  for (const hash of isKept) add(hashes.indexOf(hash));
  return [...distinct.values()];
}

/** As `after.toSetup()`, which would look at every point of the board. */
function setupAfter(before: Setup, after: Game): Setup {
  const { lastMove, toMove, stonesLeft } = after;
  if (after.rule.captures || !lastMove || lastMove === 'pass') return after.toSetup();
  return { ...before, [before.toMove]: [...before[before.toMove], lastMove], toMove, stonesLeft };
}
