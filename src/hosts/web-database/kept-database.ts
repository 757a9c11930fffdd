import type { SqlJsStatic } from 'sql.js';
import { Database } from '../../database/database.js';
import { type Exploration, explore } from '../../database/explorer.js';
import { type Export, type ExportFormat, exportDatabase } from '../../database/export.js';
import { type FoundGames, findGames, gameSgf } from '../../database/games.js';
import {
  type ImportReport,
  importFile,
  importItems,
  itemsOfDatabase,
  NOTHING_IMPORTED,
} from '../../database/import.js';
import { keepAnalysis, keepSolution } from '../../database/keep.js';
import { checkHeader, looksLikeSqlite } from '../../database/schema.js';
import { keptVariants, type Variant } from '../../database/variant.js';
import type { Solution, SolveOptions } from '../../engine/solving/solve-types.js';
import type { Analysis } from '../../engine/types.js';
import type { ReadOptions } from '../../formats/collection.js';
import { atPlace, InputError } from '../../game/errors.js';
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

  survey(position: Position, player: string, limit: number): Promise<Survey> {
    const game = Game.replay(position);
    return this.read(({ database }) => ({
      exploration: explore(database, game),
      found: findGames(database, { position: game, player: player.trim() || undefined, limit }),
      variants: keptVariants(database),
    }));
  }

  sgfOf(id: number): Promise<string> {
    return this.read(({ database }) => gameSgf(database, id));
  }

  keepAnalysis(position: Position, analysis: Analysis): Promise<void> {
    return this.change((database) => keepAnalysis(database, Game.replay(position), analysis));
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
    const isOurs = looksLikeSqlite(bytes);
    if (isOurs) atPlace(name, () => checkHeader(bytes));
    const source = isOurs ? new MemoryStore(name, await this.loadSqlite(), bytes) : undefined;
    return this.change((database) => {
      const reports = source
        ? importItems(database, itemsOfDatabase(new Database(source)))
        : importFile(database, name, bytes, options);
      let report = NOTHING_IMPORTED;
      for (report of reports) onProgress(report);
      return report;
    }).finally(() => source?.close());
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

  private async load(file: KeptFile): Promise<Loaded> {
    if (this.loaded && !(await file.isStale())) return this.loaded;
    this.unload();
    const store = new MemoryStore(NAME, await this.loadSqlite(), await file.read());
    this.loaded = { store, database: new Database(store) };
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
