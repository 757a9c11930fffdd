import { assumedIn } from '../../database/assumed-variant.js';
import type { Database } from '../../database/database.js';
import { unfinishedImports } from '../../database/imports.js';
import type { Variant } from '../../database/variant.js';
import { type DatabaseOptions, openDatabase } from '../../hosts/database.js';
import { statsOf } from '../../hosts/real-paths.js';
import { note } from '../common/output.js';

const told = new Set<string>();

export function open(path: string, options?: DatabaseOptions): Database {
  return openDatabase(path, { ...options, onLogNeeded: noteOnce });
}

/** For a question, whose answer may lack what an import has yet to bring. */
export function openToAsk(path: string): Database {
  const database = open(path);
  for (const { id, file } of unfinishedImports(database))
    note(`the import of ${file} is unfinished: import it again, or undo it with db remove --import ${id}`);
  return database;
}

/** The rules that a command assumes where none is named. A database that is yet to be made has none. */
export function assumedAt(path: string): Variant[] {
  return statsOf(path)?.size ? assumedIn(open(path)) : [];
}

function noteOnce(text: string): void {
  if (!told.has(text)) note(text);
  told.add(text);
}
