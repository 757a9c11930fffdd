import type { Setup } from '../game/types.js';
import { readConclusion } from './conclusions.js';
import { PositionKey, setupOf } from './key.js';
import { type Summary, summaryOf } from './knowledge.js';
import { ANY_SHELF, countRows, hashRanges, mergedRows, type PositionRow } from './positions.js';
import type { Sql } from './store.js';
import { parseVariant, type Variant } from './variant.js';

export interface KeptPosition extends Variant {
  readonly setup: Setup;
  readonly key: PositionKey;
  readonly summary: Summary;
}

/** Every kept position once, in its stored orientation. They are read a range of hashes at a time. */
export function* allPositions(sql: Sql): Generator<KeptPosition> {
  for (const range of hashRanges(countRows(sql))) yield* positionsIn(sql, range);
}

function positionsIn(sql: Sql, range: readonly number[]): KeptPosition[] {
  const rows = sql.all<PositionRow>(
    `SELECT shelf, hash, variant, stones, entry FROM positions WHERE ${ANY_SHELF} AND hash >= ? AND hash < ?
      ORDER BY hash, variant, stones, shelf, serial`,
    range,
  );
  const positions: KeptPosition[] = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    const { rule, size } = parseVariant(rows[start].variant);
    const setup = setupOf(rows[start].stones);
    const key = new PositionKey({ rule, size }, setup);
    do end++;
    while (end < rows.length && key.equals(rows[end]));
    const conclusion = rows[start].shelf === 0 ? readConclusion(sql, key) : undefined;
    positions.push({
      rule,
      size,
      setup,
      key,
      summary: summaryOf(mergedRows(rows.slice(start, end), key), conclusion),
    });
  }
  return positions;
}
