/** What is kept of one position, and its row in the file. Points are those of the caller's board. */

import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Point, Setup } from '../game/types.js';
import type { Label } from '../record/record.js';
import type { Line } from '../search/types.js';
import type { Database } from './database.js';
import { nextHashes } from './hash.js';
import { PositionKey, setupOf } from './key.js';
import type { Sql, SqlValue } from './store.js';
import { compareEvidence, type Value } from './value.js';
import { noteVariant, parseVariant, type Variant } from './variant.js';

export interface PositionEntry {
  readonly value?: Value;
  /** The best lines of the search that gave the value, best first. Another program's value has none. */
  readonly lines: readonly Line[];
  /** The solver's answer in each mode: the winning line, or no moves if there is no such win. */
  readonly solutions: Readonly<Record<string, readonly Point[]>>;
  readonly comment: string;
  readonly labels: readonly Label[];
  /** One character about the move that led here, as in Rapfi: `!` for forced and `x` for barred. */
  readonly mark: string;
}

export interface KeptPosition extends Variant {
  readonly setup: Setup;
  readonly key: PositionKey;
  readonly entry: PositionEntry;
}

/** A move that leads to a kept position. */
export interface Child {
  readonly point: Point;
  /** Mirror images of one move share it. */
  readonly hash: number;
  readonly game: Game;
  readonly entry: PositionEntry;
}

interface Row extends Omit<Value, 'score'> {
  readonly hash: number;
  readonly variant: string;
  readonly stones: Uint8Array;
  readonly score: number | null;
  readonly mark: string;
  readonly comment: string;
  readonly points: string | null;
}

/** The column `points`, as JSON: all that turns with the board. */
interface StoredPoints {
  readonly lines: [moves: number[], score: number, mate: number | null][];
  readonly solutions: [mode: string, moves: number[]][];
  readonly labels: [point: number, text: string][];
}

export const BLANK_ENTRY: PositionEntry = { lines: [], solutions: {}, comment: '', labels: [], mark: '' };

/** Many games can remark on one opening. Past this length their remarks stay in the games alone. */
const GATHERED_COMMENT_LENGTH = 16_000;
const PAGE_ROWS = 4096;
const BY_KEY = 'hash = ? AND variant = ? AND stones = ?';

export function readEntry(sql: Sql, key: PositionKey): PositionEntry | undefined {
  const [row] = sql.all<Row>(`SELECT * FROM positions WHERE ${BY_KEY}`, valuesOf(key));
  return row && entryOf(row, key);
}

export function writeEntry(sql: Sql, key: PositionKey, entry: PositionEntry): void {
  const values = [...valuesOf(key), ...columnsOf(entry, key)];
  sql.run('INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', values);
  noteVariant(sql, key.variant);
}

export function deleteEntry(sql: Sql, key: PositionKey): void {
  sql.run(`DELETE FROM positions WHERE ${BY_KEY}`, valuesOf(key));
}

/** Adds to what is kept and loses none of it: the better evidence stays. False if nothing was new. */
export function mergeEntry(sql: Sql, key: PositionKey, news: Partial<PositionEntry>): boolean {
  const old = readEntry(sql, key);
  const kept = old ?? BLANK_ENTRY;
  const { value, lines, solutions, comment, labels, mark } = { ...BLANK_ENTRY, ...news };
  const isFree = ({ point }: Label): boolean => !kept.labels.some((label) => samePoint(label.point, point));
  const gathers = !kept.comment.includes(comment) && kept.comment.length < GATHERED_COMMENT_LENGTH;
  const merged = {
    ...kept,
    ...(value && replaces(value, lines, kept) && { value, lines }),
    solutions: { ...kept.solutions, ...solutions },
    comment: gathers ? [kept.comment, comment].filter(Boolean).join('\n') : kept.comment,
    labels: [...kept.labels, ...labels.filter(isFree)],
    mark: kept.mark || mark,
  };
  const isNews = !old || columnsOf(merged, key).join() !== columnsOf(old, key).join();
  if (isNews) writeEntry(sql, key, merged);
  return isNews;
}

function replaces(value: Value, lines: readonly Line[], kept: PositionEntry): boolean {
  if (!kept.value) return true;
  return (compareEvidence(value, kept.value) || lines.length - kept.lines.length) >= 0;
}

/** Keeps the positions on the way to this one, so that the explorer leads to it from the start. */
export function keepPath(sql: Sql, { previous }: Game): void {
  for (let game = previous; game; game = game.previous) {
    const key = PositionKey.of(game);
    if (readEntry(sql, key)) return;
    writeEntry(sql, key, BLANK_ENTRY);
  }
}

/** Every legal stone that leads to a kept position, mirror images included. */
export function readChildren(sql: Sql, game: Game): Child[] {
  const next = game.result ? [] : nextHashes(game);
  const rows = sql.all<Pick<Row, 'hash'>>(
    'SELECT hash FROM positions WHERE hash IN (SELECT value FROM json_each(?))',
    [JSON.stringify(next.map(({ hash }) => hash))],
  );
  const kept = new Set(rows.map(({ hash }) => hash));
  return next.flatMap(({ point, hash }) => {
    const after = kept.has(hash) && !game.whyIllegal(point) && game.play(point);
    const entry = after && readEntry(sql, PositionKey.of(after));
    return entry ? [{ point, hash, game: after, entry }] : [];
  });
}

/** Every kept position, in its stored orientation. They are read a page at a time. */
export function* allPositions(database: Database): Generator<KeptPosition> {
  const variants = new Map<string, Variant>();
  const positionOf = (row: Row): KeptPosition & { row: Row } => {
    const variant = variants.get(row.variant) ?? parseVariant(row.variant);
    variants.set(row.variant, variant);
    const setup = setupOf(row.stones);
    const key = new PositionKey(variant, setup);
    return { ...variant, setup, key, entry: entryOf(row, key), row };
  };
  const page = `SELECT * FROM positions WHERE (hash, variant, stones) > (?, ?, ?)
    ORDER BY hash, variant, stones LIMIT ${PAGE_ROWS}`;
  for (let after: SqlValue[] = [-1, '', '']; ; ) {
    const positions = database.transaction((sql) => sql.all<Row>(page, after).map(positionOf));
    if (positions.length === 0) return;
    yield* positions;
    after = valuesOf(positions[positions.length - 1].row);
  }
}

function valuesOf({ hash, variant, stones }: Pick<Row, 'hash' | 'variant' | 'stones'>): SqlValue[] {
  return [hash, variant, stones];
}

function columnsOf(entry: PositionEntry, key: PositionKey): SqlValue[] {
  const { score = null, mate = null, depth = null, proven = null, bound = null } = entry.value ?? {};
  return [
    score,
    mate,
    depth,
    proven,
    bound,
    entry.mark,
    entry.comment.replaceAll('\0', ''),
    storedPoints(entry, key),
  ];
}

function storedPoints({ lines, solutions, labels }: PositionEntry, key: PositionKey): string | null {
  const codes = (moves: readonly Point[]): number[] => moves.map((point) => key.code(point));
  const stored: StoredPoints = {
    lines: lines.map(({ moves, score, mate }) => [codes(moves), score, mate]),
    solutions: Object.entries(solutions).map(([mode, moves]) => [mode, codes(moves)]),
    labels: labels.map(({ point, text }) => [key.code(point), text]),
  };
  return Object.values(stored).some((list) => list.length > 0) ? JSON.stringify(stored) : null;
}

function entryOf(
  { score, mate, depth, proven, bound, mark, comment, points }: Row,
  key: PositionKey,
): PositionEntry {
  const value = score === null ? undefined : { score, mate, depth, proven, bound };
  return { ...BLANK_ENTRY, value, mark, comment, ...(points && parsePoints(points, key)) };
}

function parsePoints(json: string, key: PositionKey): Pick<PositionEntry, keyof StoredPoints> {
  const points = (codes: number[]): Point[] => codes.map((code) => key.point(code));
  try {
    const { lines, solutions, labels } = JSON.parse(json) as StoredPoints;
    return {
      lines: lines.map(([moves, score, mate]) => ({ moves: points(moves), score, mate })),
      solutions: Object.fromEntries(solutions.map(([mode, moves]) => [mode, points(moves)])),
      labels: labels.map(([code, text]) => ({ point: key.point(code), text })),
    };
  } catch {
    throw new Error('a position is malformed');
  }
}
