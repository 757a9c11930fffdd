import type { Database } from './database.js';
import { migrateFromVersion1 } from './migration.js';
import { createTables, isBlank, pragma, VERSION } from './schema.js';
import type { Sql } from './store.js';

/** Gives a blank database its tables, or brings an older one up to date, in one transaction. */
export function prepared(database: Database): Database {
  const isOld = (sql: Sql): boolean => pragma(sql, 'user_version') < VERSION;
  if (!database.read(isOld)) return database;
  database.write((sql) => {
    // Another process may have come first.
    if (isBlank(sql)) createTables(sql);
    else if (isOld(sql)) migrateFromVersion1(sql);
  });
  return database;
}
