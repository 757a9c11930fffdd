import { existsSync, statSync } from 'node:fs';
import { positionsAsCsv } from '../../database/csv.js';
import type { Database } from '../../database/database.js';
import { chosenPositions, exportDatabase } from '../../database/export.js';
import { importItems, itemsOfDatabase, NOTHING_IMPORTED } from '../../database/import.js';
import { type Item, itemsOfFile } from '../../database/items.js';
import { looksLikeRapfi } from '../../formats/rapfi/read.js';
import type { Game } from '../../game/game.js';
import type { Rule } from '../../game/types.js';
import { headerOf, isSqliteFile, writeExport } from '../../hosts/database.js';
import { readFile } from '../../hosts/folders.js';

/** The window's database, for reading and for writing, and the way to open another. */
interface Databases {
  readonly required: Database;
  readonly writable: Database;
  open(path: string, create: boolean): Database;
}

/** The window's commands that move positions between its database and other files. */
export class WindowFiles {
  constructor(
    private readonly databases: Databases,
    private readonly tell: (messages: readonly string[]) => void,
  ) {}

  /** The path of a database that holds all of Rapfi's file. Any other file's own path is returned. */
  copyOfRapfi(path: string): string {
    if (!statSync(path).isFile() || !looksLikeRapfi(headerOf(path))) return path;
    const copy = `${path}.tdb`;
    const isCurrent = existsSync(copy) && statSync(copy).mtimeMs > statSync(path).mtimeMs;
    if (!isCurrent) this.import(this.databases.open(copy, true), itemsOfPath(path));
    this.tell([`${path} stays as it is; changes are kept in ${copy}`]);
    return copy;
  }

  merge(path: string, rule?: Rule): void {
    const { databases } = this;
    const items = isSqliteFile(path) ? itemsOfDatabase(databases.open(path, false)) : itemsOfPath(path, rule);
    this.import(databases.writable, items);
  }

  /** Copies the position and all that follows it into another database. */
  split(path: string, position: Game): void {
    const branch = chosenPositions(this.databases.required, { position });
    const items = Array.from(branch, ({ key, entry }): Item => ({ kind: 'position', key, entry }));
    this.import(this.databases.open(path, true), items);
  }

  async writeLibrary(path: string, position: Game): Promise<void> {
    const { content, positions, notes } = exportDatabase(this.databases.required, 'renlib', { position });
    await writeExport(path, content);
    this.tell([...notes, `Positions written to ${path}: ${positions}`]);
  }

  async writeTable(path: string, variant?: Game): Promise<void> {
    await writeExport(path, positionsAsCsv(chosenPositions(this.databases.required, { variant })));
    this.tell([`Wrote ${path}`]);
  }

  private import(target: Database, items: Iterable<Item>): void {
    let report = NOTHING_IMPORTED;
    for (report of importItems(target, items));
    this.tell([
      ...report.faults,
      `Added to ${target.name}: positions ${report.positions}, games ${report.games}`,
    ]);
  }
}

function itemsOfPath(path: string, rule?: Rule): Iterable<Item> {
  return itemsOfFile({ name: path, read: () => readFile(path) }, { rule });
}
