/** The recent games, whole and with their undo history, in IndexedDB. */

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { newId } from '../state/open-game.js';
import { type GameRow, gameOfRow, type RecentGame, rowOf, type StoredGame } from './game-row.js';
import { type NodeRow, NodeTable } from './node-table.js';

/** Version 1 was one game in `localStorage`: see `released.ts`. Version 2 had no reviews, proofs or first links. */
const VERSION = 3;
const STORES = ['games', 'nodes', 'proofs'] as const;
const PAGE_NODES = 50_000;

/** Each save of an edit adds a page. Past this many, the next save writes the game afresh without dead nodes. */
const MOST_PAGES = 500;

interface Stamp {
  /** Counts the saves that changed more than the view. */
  readonly revision: number;
  /** The window that saved it. */
  readonly writer: string;
}

/** A save, as JSON, that a closing window had no time to finish. Its revision is the one that it builds on. */
export interface UnsavedChange<State> extends Stamp {
  readonly version: number;
  readonly row: GameRow<State>;
  readonly nodes: readonly NodeRow[];
}

interface Schema extends DBSchema {
  games: {
    key: string;
    value: GameRow<unknown> & Stamp;
    indexes: { touchedAt: number; link: string; firstLink: string };
  };
  nodes: { key: [game: string, firstNode: number]; value: NodeRow[] };
  proofs: { key: string; value: string };
}

/** What is stored beside the row of the game that was last loaded or saved. */
interface StoredNodes {
  readonly id: string;
  readonly table: NodeTable;
  readonly pages: number;
  readonly proof?: string;
}

export class GameStore<State> {
  readonly writer = newId();
  private connection: Promise<IDBPDatabase<Schema>> | undefined;
  /** Of each game, the revision that this window last saw. */
  private readonly revisions = new Map<string, number>();
  private nodes: StoredNodes | undefined;

  constructor(private readonly name: string = 'tessera') {}

  /** The latest first. */
  async list(limit: number, isWanted = (_game: RecentGame): boolean => true): Promise<RecentGame[]> {
    const games: RecentGame[] = [];
    const index = (await this.database).transaction('games').store.index('touchedAt');
    for await (const { value } of index.iterate(null, 'prev')) {
      if (isWanted(value) && games.push(value) >= limit) break;
    }
    return games;
  }

  /** The latest game that shows this position, or was opened at it. */
  async findByLink(link: string): Promise<RecentGame | undefined> {
    const database = await this.database;
    const indexes = ['link', 'firstLink'] as const;
    const games = await Promise.all(indexes.map((index) => database.getAllFromIndex('games', index, link)));
    return games
      .flat()
      .sort((a, b) => a.touchedAt - b.touchedAt)
      .at(-1);
  }

  async load(id: string): Promise<StoredGame<State> | undefined> {
    const transaction = (await this.database).transaction(STORES);
    const [row, pages, proof] = await Promise.all([
      transaction.objectStore('games').get(id),
      transaction.objectStore('nodes').getAll(pagesOf(id)),
      transaction.objectStore('proofs').get(id),
    ]);
    if (!row) return undefined;
    const table = NodeTable.of(pages.flat());
    this.revisions.set(id, row.revision);
    this.nodes = { id, table, pages: pages.length, proof };
    return gameOfRow({ ...(row as GameRow<State>), proof }, table);
  }

  /**
   * Writes all or nothing. False, with nothing written, if another window has changed the game since this one
   * loaded or saved it. A save that is no `change` moves only the view, and never stands in another's way.
   */
  async save(game: StoredGame<State>, kind: 'change' | 'view'): Promise<boolean> {
    const { id } = game;
    const transaction = (await this.database).transaction(STORES, 'readwrite');
    const proofs = transaction.objectStore('proofs');
    const [games, nodes] = [transaction.objectStore('games'), transaction.objectStore('nodes')];
    const write = async (): Promise<[revision: number, StoredNodes] | undefined> => {
      const seen = this.revisions.get(id) ?? 0;
      if (((await games.get(id))?.revision ?? 0) !== seen) return undefined;
      const known = this.nodes?.id === id ? this.nodes : undefined;
      const kept = known && (kind === 'view' || known.pages < MOST_PAGES) ? known : undefined;
      // Should the write fail, the table will have counted rows as stored that are not.
      this.nodes = undefined;
      const table = kept?.table ?? new NodeTable();
      const { proof, ...row } = rowOf(game, table);
      const pages = [...table.takePages(PAGE_NODES)];
      const revision = seen + Number(kind === 'change' || pages.length > 0);
      await Promise.all([
        kept ? undefined : nodes.delete(pagesOf(id)),
        ...pages.map(([first, rows]) => nodes.put(rows, [id, first])),
        known && known.proof === proof ? undefined : proof ? proofs.put(proof, id) : proofs.delete(id),
        games.put({ ...row, revision, writer: this.writer }),
      ]);
      return [revision, { id, table, pages: (kept?.pages ?? 0) + pages.length, proof }];
    };
    const writing = write().catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [written] = await Promise.all([writing, transaction.done]);
    if (!written) return false;
    this.revisions.set(id, written[0]);
    this.nodes = written[1];
    return true;
  }

  unsavedChangeOf(game: StoredGame<State>): UnsavedChange<State> {
    const table = new NodeTable();
    const row = rowOf(game, table);
    const nodes = [...table.takePages(PAGE_NODES)].flatMap(([, rows]) => rows);
    return { version: VERSION, row, nodes, writer: this.writer, revision: this.revisions.get(game.id) ?? 0 };
  }

  /** Finishes another window's save. If a third has changed the game since, both versions are kept. */
  async saveChange({ row, nodes, writer, revision }: UnsavedChange<State>): Promise<void> {
    const stored = await (await this.database).get('games', row.id);
    const isItsOwn = stored?.writer === writer;
    if (isItsOwn && stored.touchedAt > row.touchedAt) return;
    this.revisions.set(row.id, isItsOwn ? stored.revision : revision);
    this.nodes = undefined;
    const game = gameOfRow(row, NodeTable.of(nodes));
    if (!(await this.save(game, 'change'))) await this.save({ ...game, id: newId() }, 'change');
  }

  async remove(id: string): Promise<void> {
    const transaction = (await this.database).transaction(STORES, 'readwrite');
    await Promise.all([
      transaction.objectStore('games').delete(id),
      transaction.objectStore('nodes').delete(pagesOf(id)),
      transaction.objectStore('proofs').delete(id),
      transaction.done,
    ]);
    this.revisions.delete(id);
    if (this.nodes?.id === id) this.nodes = undefined;
  }

  private get database(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => {
      this.connection = undefined;
    };
    this.connection ??= openDB<Schema>(this.name, VERSION, {
      upgrade(database, oldVersion, _version, transaction): void {
        if (oldVersion < 2) {
          const games = database.createObjectStore('games', { keyPath: 'id' });
          games.createIndex('touchedAt', 'touchedAt');
          games.createIndex('link', 'link');
          database.createObjectStore('nodes');
        }
        transaction.objectStore('games').createIndex('firstLink', 'firstLink');
        database.createObjectStore('proofs');
      },
      // A later release, in another window, is waiting to upgrade the storage.
      blocking(_current, _wanted, { target }): void {
        (target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    });
    return this.connection;
  }
}

function pagesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Infinity]);
}
