/**
 * Version 1 held one value for a position, and could not tell a proof from a mark or an imported label. So its
 * outcomes become claims, but for the solver's wins, and its searches become facts as far as they hold no outcome.
 */

import type { Point } from '../game/types.js';
import { reconclude, reconcludeRows } from './conclusions.js';
import { asComments, BLANK_ENTRY, type Entry, parseStored } from './entry.js';
import { EVERY_MOVE, type Fact } from './facts.js';
import { isoDate } from './game-filter.js';
import { beginImport, finishImport } from './imports.js';
import { keepWinningLine } from './keep.js';
import { gameOfRow, keyOfRow } from './key.js';
import { addEntries, changeOwnEntry, type KeyedEntry, type PositionRow } from './positions.js';
import { markVersion, SOURCE_TABLES } from './schema.js';
import type { Sql, SqlValue } from './store.js';
import type { Outcome, Value } from './value.js';

interface OldRow
  extends Pick<PositionRow, 'hash' | 'variant' | 'stones'>,
    Pick<Value, 'mate' | 'depth' | 'bound'> {
  readonly score: number | null;
  readonly proven: Outcome | null;
  readonly mark: string;
  readonly comment: string;
  readonly points: string | null;
}

interface OldPoints {
  readonly lines: [moves: number[], score: number, mate: number | null][];
  readonly solutions: [mode: string, moves: number[]][];
  readonly labels: [point: number, text: string][];
}

/** `entry` has the notes and the claim, and `found` what our engine is known to have found. */
export interface OldPosition extends KeyedEntry {
  readonly found: Pick<Entry, 'facts' | 'solutions'>;
}

/** What `db imports` calls all that the file held, but for our own searches. */
const IMPORT_NAME = '(all that version 1 held)';
const PAGE_ROWS = 2 ** 15;

/** Within the caller's transaction. */
export function migrateFromVersion1(sql: Sql): void {
  sql.exec(`ALTER TABLE positions RENAME TO old_positions; ALTER TABLE records RENAME TO old_records;
    ALTER TABLE games ADD COLUMN day TEXT NOT NULL DEFAULT ''; ${SOURCE_TABLES}`);
  for (const { id, date } of sql.all<{ id: number; date: string }>(
    "SELECT id, date FROM games WHERE date != ''",
  ))
    sql.run('UPDATE games SET day = ? WHERE id = ?', [isoDate(date), id]);
  const importId = beginImport(sql, IMPORT_NAME, null).id;
  sql.run('INSERT INTO records (game, import, sgf) SELECT game, ?, sgf FROM old_records', [importId]);
  const searched: OldPosition[] = [];
  for (const page of oldPages((text, values) => sql.all(text, values), 'old_positions')) {
    const added = addEntries(sql, page, { importId, isOfGames: false });
    sql.run('UPDATE imports SET positions = positions + ? WHERE id = ?', [added, importId]);
    searched.push(
      ...page.filter(({ found }) => found.facts.length + Object.keys(found.solutions).length > 0),
    );
  }
  for (const { key, found } of searched) keepFound(sql, key, found);
  reconcludeRows(
    sql,
    searched.map(({ key }) => key),
  );
  finishImport(sql, importId);
  sql.exec('DROP TABLE old_positions; DROP TABLE old_records');
  markVersion(sql);
}

export function* oldPages(
  select: (text: string, values: SqlValue[]) => OldRow[],
  table: string,
): Generator<OldPosition[]> {
  const page = `SELECT * FROM ${table} WHERE (hash, variant, stones) > (?, ?, ?)
    ORDER BY hash, variant, stones LIMIT ${PAGE_ROWS}`;
  for (let rows = select(page, [-1, '', '']); rows.length > 0; ) {
    yield rows.map(oldPosition);
    const { hash, variant, stones } = rows[rows.length - 1];
    rows = select(page, [hash, variant, stones]);
  }
}

/** A win may have been sought among some moves only, so it is kept as a win and not as its mode's answer. */
function keepFound(sql: Sql, key: OldPosition['key'], { facts, solutions }: OldPosition['found']): void {
  const answers = Object.entries(solutions);
  const nones = Object.fromEntries(answers.filter(([, moves]) => moves.length === 0));
  changeOwnEntry(sql, key, (own) => ({ facts: [...own.facts, ...facts], solutions: nones }));
  for (const [, moves] of answers)
    if (moves.length > 0) reconclude(sql, keepWinningLine(sql, gameOfRow(key), moves));
}

function oldPosition(row: OldRow): OldPosition {
  const { score, mate, depth, proven: outcome, bound, mark, comment } = row;
  const key = keyOfRow(row);
  const points = (codes: number[]): Point[] => codes.map((code) => key.point(code));
  const { lines, solutions, labels } = parseStored(
    row.points ?? '{"lines":[],"solutions":[],"labels":[]}',
    (old: OldPoints) => ({
      lines: old.lines.map(([moves, score, mate]) => ({ moves: points(moves), score, mate })),
      solutions: old.solutions.map(([mode, moves]) => [mode, points(moves)] as const),
      labels: old.labels.map(([code, text]) => ({ point: key.point(code), text })),
    }),
  );
  const open = lines.filter((line) => line.mate === null);
  // In the middle of a turn, the value may be that of a search which was barred from some second stones.
  const isSearch = open.length > 0 && !outcome && !bound && !isMidTurn(row);
  const facts: Fact[] = isSearch
    ? [{ source: 'search', scope: EVERY_MOVE, excluded: [], lines: open, depth }]
    : [];
  const claim: Value | undefined =
    score === null || isSearch ? undefined : { source: 'file', score, mate, depth, outcome, bound };
  const checked = solutions.filter(([, moves]) => moves.length === 0 || endsInWin(row, moves));
  return {
    key,
    entry: { ...BLANK_ENTRY, claim, comments: asComments(comment), labels, mark },
    found: { facts, solutions: Object.fromEntries(checked) },
  };
}

function isMidTurn(row: OldRow): boolean {
  const { stonesLeft, rule } = gameOfRow(row);
  return stonesLeft < rule.stonesPerTurn;
}

function endsInWin(row: OldRow, moves: readonly Point[]): boolean {
  const start = gameOfRow(row);
  let game = start;
  for (const move of moves) {
    if (game.whyIllegal(move)) return false;
    game = game.play(move);
  }
  return game.result?.winner === start.toMove;
}
