/** What the database's Web Worker runs. SQLite lies beside its script. */

import { expose } from 'comlink';
import initSqlJs, { type SqlJsStatic } from 'sql.js';
import { fetchBytes } from '../web-fetch.js';
import { KeptDatabase } from './kept-database.js';

let sqlite: SqlJsStatic | undefined;

expose(
  new KeptDatabase(async () => {
    sqlite ??= await initSqlJs({
      wasmBinary: (await fetchBytes(new URL('sqlite.wasm', import.meta.url))).buffer,
    });
    return sqlite;
  }),
);
