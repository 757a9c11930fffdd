/**
 * The table of conclusions: for each position of the first shelf, what its `Evidence` comes to. It is only a
 * cache, and is worked out again, upwards, from wherever a fact comes or goes.
 */

import { Game } from '../game/game.js';
import { opponent } from '../game/sides.js';
import { parseStored } from './entry.js';
import { Evidence } from './evidence.js';
import { gameOfRow, PositionKey } from './key.js';
import { type Child, isKept, OWN_SHELF, type PositionRow, readChildren, readEntry } from './positions.js';
import type { Sql } from './store.js';
import { finalValue, type Value, type ValuedLine, valueBefore } from './value.js';
import { withFreeOpening } from './variant.js';

type StoredLine = Value & { readonly moves: readonly number[] };

export function readConclusion(sql: Sql, key: PositionKey): ValuedLine | undefined {
  const text = storedText(sql, key);
  if (text === undefined) return undefined;
  return parseStored(text, (line: StoredLine) => ({
    ...line,
    moves: line.moves.map((code) => key.point(code)),
  }));
}

export function evidenceOf(
  sql: Sql,
  game: Game,
  children: readonly Child[] = readChildren(sql, game, OWN_SHELF),
): Evidence {
  const childLines = children.flatMap(({ point, game: after, key }) => {
    const later = after.result ? undefined : readConclusion(sql, key);
    const value = finalValue(after) ?? later;
    return value ? [{ ...valueBefore(value, game), moves: [point, ...(later?.moves ?? [])] }] : [];
  });
  return new Evidence(game, readEntry(sql, PositionKey.of(game), OWN_SHELF)?.facts ?? [], childLines);
}

/** For positions whose rows have changed, come or gone. The latest are best given first. */
export function reconclude(sql: Sql, changed: Iterable<Game>): void {
  const waiting = new Map(Array.from(changed, (game) => [PositionKey.of(game).hash, game]));
  for (const [hash, game] of waiting) {
    waiting.delete(hash);
    if (!game.result && !conclude(sql, game)) continue;
    for (const parent of parentsOf(sql, game, OWN_SHELF)) {
      const { hash } = PositionKey.of(parent);
      if (!waiting.has(hash)) waiting.set(hash, parent);
    }
  }
}

/** As `reconclude`, for positions as they are stored. */
export function reconcludeRows(sql: Sql, rows: readonly Pick<PositionRow, 'variant' | 'stones'>[]): void {
  reconclude(sql, rows.toSorted((a, b) => b.stones.length - a.stones.length).map(gameOfRow));
}

/** The kept positions that lead here by one stone, in any order of moves. */
export function parentsOf(sql: Sql, game: Game, shelves?: typeof OWN_SHELF): Game[] {
  const { rule, size, toMove, previous } = game;
  const setup = game.toSetup();
  const isMidTurn = game.stonesLeft < rule.stonesPerTurn;
  const mover = isMidTurn ? toMove : opponent(toMove);
  const withOneFewer = setup[mover]
    .map((stone) => setup[mover].filter((other) => other !== stone))
    .map((stones) => ({ ...setup, [mover]: stones, toMove: mover, stonesLeft: isMidTurn ? 2 : 1 }))
    .filter((earlier) => isKept(sql, new PositionKey(game, earlier), shelves))
    .map((earlier) => Game.start(withFreeOpening(rule), size, earlier));
  if (!rule.captures) return withOneFewer;
  const linked = sql.all<PositionRow>(
    `SELECT variant, stones FROM positions
      WHERE ${OWN_SHELF} AND hash IN (SELECT parent FROM captures WHERE child = ?)`,
    [PositionKey.of(game).hash],
  );
  const isPreviousKept = previous && isKept(sql, PositionKey.of(previous), shelves);
  return [...(isPreviousKept ? [previous] : []), ...withOneFewer, ...linked.map(gameOfRow)];
}

/** False if nothing changed. An opening rule plays no part, as all such rules share the position. */
function conclude(sql: Sql, given: Game): boolean {
  const isFree = given.restrictions().length === 0;
  const game = isFree ? given : Game.start(withFreeOpening(given.rule), given.size, given.toSetup());
  const key = PositionKey.of(game);
  const children = readChildren(sql, game, OWN_SHELF);
  for (const child of children.filter(({ game: after }) => after.removed.length > 0))
    sql.run('INSERT OR IGNORE INTO captures VALUES (?, ?)', [child.key.hash, key.hash]);

  const line = isKept(sql, key, OWN_SHELF) ? evidenceOf(sql, game, children).conclusion : undefined;
  const text = line && JSON.stringify({ ...line, moves: line.moves.map((point) => key.code(point)) });
  if (text === storedText(sql, key)) return false;
  if (text) sql.run('INSERT OR REPLACE INTO conclusions VALUES (?, ?, ?)', [key.hash, key.stones, text]);
  else sql.run('DELETE FROM conclusions WHERE hash = ? AND stones = ?', [key.hash, key.stones]);
  return true;
}

function storedText(sql: Sql, { hash, stones }: PositionKey): string | undefined {
  const text = 'SELECT line FROM conclusions WHERE hash = ? AND stones = ?';
  return sql.all<{ line: string }>(text, [hash, stones])[0]?.line;
}
