import type { SqlJsStatic } from 'sql.js';
import { Database } from '../../database/database.js';
import { type Exploration, explore, type Repertoire } from '../../database/explorer.js';
import { type Export, type ExportFormat, exportDatabase } from '../../database/export.js';
import { type FoundGames, findGames, gameSgf } from '../../database/games.js';
import { type ImportReport, importFile, NOTHING_IMPORTED } from '../../database/import.js';
import { type Import, listImports } from '../../database/imports.js';
import type { Item } from '../../database/item.js';
import { keepAnalysis, keepSolution, type Searched, type SearchedAmong } from '../../database/keep.js';
import { prepared } from '../../database/prepared.js';
import { type Removal, undoImport } from '../../database/removal.js';
import { checkHeader } from '../../database/schema.js';
import { keptVariants, type Variant } from '../../database/variant.js';
import type { Solution, SolveOptions } from '../../engine/solving/solve-types.js';
import type { ReadOptions } from '../../formats/collection.js';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import type { Position } from '../../game/types.js';
import { KeptFile } from './kept-file.js';
import { MemoryStore } from './memory-store.js';

const NAME = "the browser's database";

export interface Survey {
  readonly exploration: Exploration;
  /** The games that reached the position. */
  readonly found: FoundGames;
  /** Each rule and size that the database has anything of. */
  readonly variants: readonly Variant[];
}

export interface KeptSearch {
  readonly position: Position;
  readonly found: Searched;
  readonly asked: SearchedAmong;
}

interface Loaded {
  readonly store: MemoryStore;
  readonly database: Database;
}

/**
 * A database that a browser keeps: it works in memory, and a change resolves once it is in IndexedDB.
 * Arguments and answers are plain data, so that it can run in a worker. Calls are served in order.
 */
export class KeptDatabase {
  private file: KeptFile | undefined;
  private loaded: Loaded | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly loadSqlite: () => Promise<SqlJsStatic>,
    private readonly storageName: string = 'tessera-database',
  ) {}

  survey(position: Position, repertoire: Repertoire, limit: number): Promise<Survey> {
    const game = Game.replay(position);
    return this.read(({ database }) => ({
      exploration: explore(database, game, repertoire),
      found: findGames(database, { ...repertoire, position: game, limit }),
      variants: keptVariants(database),
    }));
  }

  sgfOf(id: number): Promise<string> {
    return this.read(({ database }) => gameSgf(database, id));
  }

  keepAnalyses(searches: readonly KeptSearch[]): Promise<void> {
    return this.change((database) => {
      for (const { position, found, asked } of searches)
        keepAnalysis(database, Game.replay(position), found, asked);
    });
  }

  keepSolution(position: Position, solution: Solution, asked: SolveOptions): Promise<void> {
    return this.change((database) => keepSolution(database, Game.replay(position), solution, asked));
  }

  /** A file of games or positions, or another of our databases. */
  async import(
    name: string,
    bytes: Uint8Array,
    options: ReadOptions,
    onProgress: (soFar: ImportReport) => void,
  ): Promise<ImportReport> {
    const sqlite = await this.loadSqlite();
    function* withDatabase(file: Uint8Array, items: (source: Database) => Iterable<Item>): Generator<Item> {
      checkHeader(file);
      const source = new MemoryStore('', sqlite, file.slice());
      try {
        yield* items(new Database(source));
      } finally {
        source.close();
      }
    }
    return this.change((database) => {
      let report = NOTHING_IMPORTED;
      for (report of importFile(database, name, bytes, { ...options, withDatabase })) onProgress(report);
      return report;
    });
  }

  imports(): Promise<Import[]> {
    return this.read(({ database }) => listImports(database));
  }

  undoImport(id: number): Promise<Removal> {
    return this.change((database) => undoImport(database, id));
  }

  /** `tessera` is the file itself, which the shell takes as `--db`. */
  export(format: ExportFormat | 'tessera'): Promise<Pick<Export, 'content' | 'notes'>> {
    return this.read(({ store, database }) =>
      format === 'tessera' ? { content: store.bytes(), notes: [] } : exportDatabase(database, format),
    );
  }

  private read<T>(work: (loaded: Loaded) => T): Promise<T> {
    return this.inTurn(async (file) => work(await this.load(file)));
  }

  /** If another window writes first, the work is done again on what it wrote. */
  private change<T>(work: (database: Database) => T): Promise<T> {
    return this.inTurn(async (file) => {
      try {
        for (;;) {
          const { store, database } = await this.load(file);
          const result = work(database);
          if (await file.write(store.bytes())) return result;
        }
      } catch (error) {
        this.unload();
        throw error;
      }
    });
  }

  /** An older file is migrated here, and is stored so with the next change. */
  private async load(file: KeptFile): Promise<Loaded> {
    if (this.loaded && !(await file.isStale())) return this.loaded;
    this.unload();
    const store = new MemoryStore(NAME, await this.loadSqlite(), await file.read());
    this.loaded = { store, database: prepared(new Database(store)) };
    return this.loaded;
  }

  private unload(): void {
    this.loaded?.store.close();
    this.loaded = undefined;
  }

  private inTurn<T>(work: (file: KeptFile) => Promise<T>): Promise<T> {
    const outcome = this.queue.then(async () => {
      try {
        this.file ??= await KeptFile.open(this.storageName);
        return await work(this.file);
      } catch (error) {
        if (!(error instanceof DOMException)) throw error;
        throw new InputError(`${NAME}: its storage failed (${error.name}); all that was kept before is safe`);
      }
    });
    this.queue = outcome.catch(() => undefined);
    return outcome;
  }
}
