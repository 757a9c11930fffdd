import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

const VERSION = 1;

/** A write stores only the blocks that changed. */
const BLOCK_BYTES = 1 << 18;

interface Schema extends DBSchema {
  blocks: { key: number; value: Uint8Array };
  facts: { key: 'revision'; value: number };
}

/** A file in IndexedDB, which several windows may share. A write is whole or is not at all. */
export class KeptFile {
  private blocks: Uint8Array[] = [];
  private revision: number | undefined;

  private constructor(private readonly storage: IDBPDatabase<Schema>) {}

  static async open(name: string): Promise<KeptFile> {
    const storage = await openDB<Schema>(name, VERSION, {
      upgrade(database): void {
        database.createObjectStore('blocks');
        database.createObjectStore('facts');
      },
      blocking: () => storage.close(),
    });
    return new KeptFile(storage);
  }

  /** Whether the file has been written, by another window, since this one last read or wrote it. */
  async isStale(): Promise<boolean> {
    return ((await this.storage.get('facts', 'revision')) ?? 0) !== this.revision;
  }

  async read(): Promise<Uint8Array> {
    const transaction = this.storage.transaction(['blocks', 'facts']);
    [this.blocks, this.revision = 0] = await Promise.all([
      transaction.objectStore('blocks').getAll(),
      transaction.objectStore('facts').get('revision'),
    ]);
    return new Uint8Array(await new Blob(this.blocks as BlobPart[]).arrayBuffer());
  }

  /** False, with nothing written, if the file `isStale`. */
  async write(bytes: Uint8Array): Promise<boolean> {
    const blocks = Array.from({ length: Math.ceil(bytes.length / BLOCK_BYTES) }, (_, index) => {
      const block = bytes.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);
      const old = this.blocks[index];
      return old && indexedDB.cmp(old as BufferSource, block as BufferSource) === 0 ? old : block.slice();
    });
    const transaction = this.storage.transaction(['blocks', 'facts'], 'readwrite');
    const [stored, facts] = [transaction.objectStore('blocks'), transaction.objectStore('facts')];
    const revision = (await facts.get('revision')) ?? 0;
    if (revision !== this.revision) return false;
    await Promise.all([
      ...blocks.map((block, index) => block !== this.blocks[index] && stored.put(block, index)),
      stored.delete(IDBKeyRange.lowerBound(blocks.length)),
      facts.put(revision + 1, 'revision'),
      transaction.done,
    ]);
    [this.blocks, this.revision] = [blocks, revision + 1];
    return true;
  }
}
