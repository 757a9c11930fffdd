import { basename } from 'node:path';
import { csvPieces } from '../../database/csv.js';
import type { Database } from '../../database/database.js';
import { BLANK_ENTRY } from '../../database/entry.js';
import { branchWithStem, chosenPositions, planExport } from '../../database/export.js';
import { type ImportUnit, importUnits, NOTHING_IMPORTED, unitOf } from '../../database/import.js';
import { isImported, listImports } from '../../database/imports.js';
import type { Item } from '../../database/item.js';
import { readEntry } from '../../database/positions.js';
import { undoImport } from '../../database/removal.js';
import { looksLikeRapfi } from '../../formats/rapfi/read.js';
import type { Game } from '../../game/game.js';
import type { Rule } from '../../game/types.js';
import { checkExportPath, headerOf, withDatabase } from '../../hosts/database.js';
import { writeFileAtomically } from '../../hosts/files.js';
import { filesAt } from '../../hosts/folders.js';
import { intendedPath, isOurName } from './window-paths.js';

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
    if (!looksLikeRapfi(headerOf(path))) return path;
    const copy = this.databases.open(`${path}.tdb`, true);
    const unit = unitOf(basename(path), filesAt(path));
    if (!isImported(copy, unit.digest)) {
      const isWhole = this.import(copy, unit);
      // What the file said before gives way to what it says now.
      const earlier = listImports(copy).filter(({ file }) => file === unit.name);
      if (isWhole) for (const { id } of earlier.slice(0, -1)) undoImport(copy, id);
    }
    this.tell([`${path} stays as it is; changes are kept in ${copy.name}`]);
    return copy.name;
  }

  merge(given: string, rule?: Rule): void {
    const path = intendedPath(given);
    const target = this.databases.writable;
    this.import(target, unitOf(path, filesAt(path, target.name), { rule, withDatabase }));
  }

  /** Copies the position, the way to it and all that follows it into a new file of Rapfi's, or into another of our databases. */
  async split(given: string, position: Game): Promise<void> {
    const path = intendedPath(given);
    const source = this.databases.required;
    if (!isOurName(path)) return this.write(path, 'rapfi', position);
    const items = source.read((sql) =>
      Array.from(branchWithStem(sql, { position }), ({ key }): Item => {
        const entry = readEntry(sql, key) ?? BLANK_ENTRY;
        return { kind: entry.facts.length > 0 ? 'finding' : 'position', key, entry };
      }),
    );
    this.import(this.databases.open(path, true), { name: source.name, digest: null, items });
  }

  async write(path: string, format: 'rapfi' | 'renlib', position: Game): Promise<void> {
    const source = this.databases.required;
    await checkExportPath(path);
    await source.readWhile(async () => {
      const { pieces, positions, notes } = planExport(source, format, { position });
      await writeFileAtomically(path, pieces);
      this.tell([...notes, `Positions written to ${path}: ${positions}`]);
    });
  }

  async writeTable(path: string, variant?: Game): Promise<void> {
    const source = this.databases.required;
    await checkExportPath(path);
    await source.readWhile((sql) => writeFileAtomically(path, csvPieces(chosenPositions(sql, { variant }))));
    this.tell([`Wrote ${path}`]);
  }

  /** False if some of it could not be read. */
  private import(target: Database, unit: ImportUnit): boolean {
    let report = NOTHING_IMPORTED;
    for (report of importUnits(target, [unit]));
    const { faults, warnings, positions, games, bad } = report;
    this.tell([...faults, ...warnings, `Added to ${target.name}: positions ${positions}, games ${games}`]);
    return bad === 0;
  }
}
