import { InputError } from '../game/errors.js';
import { reconcludeRows } from './conclusions.js';
import type { Database } from './database.js';
import { addGame } from './games.js';
import { hashOfBytes, hashOfText } from './hash.js';
import { beginImport, finishImport, type OpenImport } from './imports.js';
import type { Item } from './item.js';
import { type ImportedFile, type ImportOptions, itemsOfFile } from './items.js';
import { addEntries, type KeyedEntry } from './positions.js';
import type { Sql } from './store.js';

/** All that it counts is already on the disk. */
export interface ImportReport {
  readonly games: number;
  /** Games that the database had already. */
  readonly skipped: number;
  readonly positions: number;
  /** Games, records and files that could not be read. */
  readonly bad: number;
  /** The messages of the first of them. */
  readonly faults: readonly string[];
  /** Files in folders and archives that are no games, and the names of the first of them. */
  readonly passedOver: number;
  readonly passedOverNames: readonly string[];
  /** The first things that the readers had to guess or leave out. */
  readonly warnings: readonly string[];
  /** The rules that were taken for files that name none. */
  readonly assumed: readonly string[];
}

/** What is listed, and undone, as one import: a file, or all those of a folder. */
export interface ImportUnit {
  readonly name: string;
  /** The same for the same content, read in the same way. */
  readonly digest: number | null;
  readonly items: Iterable<Item>;
}

export const NOTHING_IMPORTED: ImportReport = {
  ...{ games: 0, skipped: 0, positions: 0, passedOver: 0, bad: 0 },
  ...{ faults: [], passedOverNames: [], warnings: [], assumed: [] },
};

/** A batch is read with the file unlocked, and written in one transaction of about a second. */
export const BATCH_WEIGHT = 2 ** 16;
const WEIGHTS = { game: 32, finding: 64, other: 1 };
const MOST_LISTED = { faults: 1000, others: 20 };

export function unitOf(
  name: string,
  given: readonly ImportedFile[],
  options: ImportOptions = {},
): ImportUnit {
  const files = given.length === 1 ? given.map(readingOnce) : given;
  const { rule, size, encoding, coords } = options;
  const settings = [rule?.name, size, encoding, coords];
  function* items(): Generator<Item> {
    for (const file of files) yield* itemsOfFile(file, options);
  }
  return {
    name,
    digest: hashOfText(
      JSON.stringify([settings, files.filter(({ isPassedOver }) => !isPassedOver).map(stampOf)]),
    ),
    items: items(),
  };
}

export function importFile(
  database: Database,
  name: string,
  bytes: Uint8Array,
  options?: ImportOptions,
): Generator<ImportReport> {
  return importUnits(database, [unitOf(name, [{ name, read: () => bytes }], options)]);
}

/** Imports as it is iterated, and reports after each batch. The caller may stop at any report. */
export function* importUnits(database: Database, units: Iterable<ImportUnit>): Generator<ImportReport> {
  database.check();
  let report = NOTHING_IMPORTED;
  let batch: UnitWriter[] = [];
  let weight = 0;
  const write = (): ImportReport => {
    const tally = structuredClone(report) as Tally;
    database.write((sql) => {
      for (const writer of batch) writer.write(sql, tally);
    });
    [report, batch, weight] = [tally, batch.filter(({ isRead }) => !isRead), 0];
    return report;
  };
  for (const unit of units) {
    const writer = new UnitWriter(unit);
    batch.push(writer);
    for (const item of unit.items) {
      writer.waiting.push(item);
      weight += weightOf(item);
      if (weight >= BATCH_WEIGHT) yield write();
    }
    writer.isRead = true;
  }
  yield write();
}

type Tally = {
  -readonly [Field in keyof ImportReport]: ImportReport[Field] extends number ? number : string[];
};

/** Writes one unit's items, a batch at a time. */
class UnitWriter {
  waiting: Item[] = [];
  isRead = false;
  private open: OpenImport | undefined;
  private positionsRead = 0;

  constructor(private readonly unit: ImportUnit) {}

  write(sql: Sql, tally: Tally): void {
    this.open ??= beginImport(sql, this.unit.name, this.unit.digest);
    const { id: importId, done } = this.open;
    const [notes, positions, findings]: KeyedEntry[][] = [[], [], []];
    for (const item of this.waiting.splice(0)) {
      if (item.kind === 'game') {
        const { isNewGame, isNewRecord } = addGame(sql, item.game, importId);
        tally[isNewGame ? 'games' : 'skipped']++;
        if (isNewRecord) for (const entry of item.notes) notes.push(entry);
      } else if (item.kind === 'position' || item.kind === 'finding') {
        if (++this.positionsRead > done) (item.kind === 'finding' ? findings : positions).push(item);
      } else tallyRemark(item, tally);
    }
    const noted = addEntries(sql, notes, { importId, isOfGames: true });
    const origin = { importId, isOfGames: false };
    const added = addEntries(sql, positions, origin) + addEntries(sql, findings, origin, true);
    reconcludeRows(
      sql,
      findings.map(({ key }) => key),
    );
    tally.positions += noted + added;
    const updated = sql.all(
      'UPDATE imports SET positions = positions + ?, noted = noted + ?, done = max(done, ?) WHERE id = ? RETURNING id',
      [added, noted, this.positionsRead, importId],
    );
    if (updated.length === 0) throw new InputError(`${this.unit.name}: its import was undone while it ran`);
    if (this.isRead) finishImport(sql, importId);
  }
}

function tallyRemark(item: Item, tally: Tally): void {
  const list = (texts: string[], text: string): void => {
    if (texts.length < MOST_LISTED.others && !texts.includes(text)) texts.push(text);
  };
  if (item.kind === 'fault' && tally.bad++ < MOST_LISTED.faults) tally.faults.push(item.message);
  if (item.kind === 'warning') list(tally.warnings, item.message);
  if (item.kind === 'assumed') list(tally.assumed, item.rule);
  if (item.kind !== 'passed over') return;
  tally.passedOver++;
  list(tally.passedOverNames, item.name);
}

function weightOf(item: Item): number {
  if (item.kind === 'game') return WEIGHTS.game + item.notes.length;
  return item.kind === 'finding' ? WEIGHTS.finding : WEIGHTS.other;
}

/** A pipe can be read only once. */
function readingOnce(file: ImportedFile): ImportedFile {
  let bytes: Uint8Array | undefined;
  return { ...file, read: () => (bytes ??= file.read()) };
}

function stampOf({ read, database }: ImportedFile): string | number {
  try {
    return database?.stamp ?? hashOfBytes(read());
  } catch (error) {
    // Its fault is named when it is read for its items.
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
