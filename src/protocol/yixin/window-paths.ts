import { existsSync } from 'node:fs';
import { isSqliteFile } from '../../hosts/database.js';

/** The window's dialogs add `.db` to any name that lacks it, so `my.tdb` arrives as `my.tdb.db`. */
export function intendedPath(path: string): string {
  const typed = path.replace(/\.db$/i, '');
  return isOurName(typed) && (existsSync(typed) || !existsSync(path)) ? typed : path;
}

/** Whether one of our databases lies there, or should. */
export function isOurName(path: string): boolean {
  return /\.tdb$/i.test(path) || isSqliteFile(path);
}

/** A database is never made under Rapfi's ending, as Rapfi would take it for a damaged file of its own. */
export function newDatabasePath(path: string): string {
  return /\.db$/i.test(path) ? `${path}.tdb` : path;
}
