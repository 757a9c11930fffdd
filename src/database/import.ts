import type { ReadOptions } from '../formats/collection.js';
import type { Database } from './database.js';
import { allPositions, mergeEntry } from './entries.js';
import { addGame, checkGame, gameIds, gameRecord } from './games.js';
import { type ImportedFile, type Item, itemsOfFile } from './items.js';

/** All that it counts is already on the disk. */
export interface ImportReport {
  readonly games: number;
  /** Games that the database had already. */
  readonly skipped: number;
  /** Positions that were new to the database, or gained a value or a note. */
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
}

export const NOTHING_IMPORTED: ImportReport = {
  games: 0,
  skipped: 0,
  positions: 0,
  bad: 0,
  faults: [],
  passedOver: 0,
  passedOverNames: [],
  warnings: [],
};

/** A batch is read with the file unlocked, and written in one transaction of about a second. */
const BATCH_WEIGHT = 16_384;
const WEIGHTS: Readonly<Record<Item['kind'], number>> = {
  game: 8,
  position: 1,
  fault: 1,
  warning: 1,
  'passed over': 1,
};
const MAX_FAULTS_LISTED = 1000;
const MAX_OTHERS_LISTED = 20;

/** Imports as it is iterated, and reports after each batch. The caller may stop at any report. */
export function importFiles(
  database: Database,
  files: Iterable<ImportedFile>,
  options: ReadOptions = {},
): Generator<ImportReport> {
  return importItems(database, itemsOfFiles(files, options));
}

export function importFile(
  database: Database,
  name: string,
  bytes: Uint8Array,
  options?: ReadOptions,
): Generator<ImportReport> {
  return importFiles(database, [{ name, read: () => bytes }], options);
}

export function* itemsOfFiles(files: Iterable<ImportedFile>, options: ReadOptions): Generator<Item> {
  for (const file of files) yield* itemsOfFile(file, options);
}

/** All that another of our databases holds. */
export function* itemsOfDatabase(source: Database): Generator<Item> {
  for (const id of gameIds(source)) yield { kind: 'game', game: checkGame(gameRecord(source, id)) };
  for (const { key, entry } of allPositions(source)) yield { kind: 'position', key, entry };
}

export function* importItems(database: Database, items: Iterable<Item>): Generator<ImportReport> {
  database.check();
  let report = NOTHING_IMPORTED;
  let batch: Item[] = [];
  let weight = 0;
  for (const item of items) {
    batch.push(item);
    weight += WEIGHTS[item.kind];
    if (weight < BATCH_WEIGHT) continue;
    report = writeBatch(database, batch, report);
    [batch, weight] = [[], 0];
    yield report;
  }
  yield writeBatch(database, batch, report);
}

function writeBatch(database: Database, batch: readonly Item[], before: ImportReport): ImportReport {
  const report = {
    ...before,
    faults: [...before.faults],
    passedOverNames: [...before.passedOverNames],
    warnings: [...before.warnings],
  };
  database.transaction((sql) => {
    for (const item of batch) {
      if (item.kind === 'game') report[addGame(sql, item.game) ? 'games' : 'skipped']++;
      else if (item.kind === 'position') report.positions += Number(mergeEntry(sql, item.key, item.entry));
      else if (item.kind === 'passed over') {
        if (report.passedOver++ < MAX_OTHERS_LISTED) report.passedOverNames.push(item.name);
      } else if (item.kind === 'warning') {
        if (report.warnings.length < MAX_OTHERS_LISTED) report.warnings.push(item.message);
      } else if (report.bad++ < MAX_FAULTS_LISTED) report.faults.push(item.message);
    }
  });
  return report;
}
