/** Turns a file into the things that an import writes. Nothing here touches the database that they go to. */

import { parseBook } from '../book/book-file.js';
import type { ReadOptions } from '../formats/collection.js';
import { decodeText } from '../formats/encoding.js';
import { printable } from '../formats/printable.js';
import { looksLikeRapfi, readRapfi } from '../formats/rapfi/read.js';
import { readCollection } from '../formats/read.js';
import { binaryFormatOf, HEAD_LENGTH, textFormatOf } from '../formats/recognise.js';
import { RENLIB_SIZE } from '../formats/renlib/layout.js';
import { LibraryWalk } from '../formats/renlib/walk.js';
import { looksLikeZip, unzip } from '../formats/zip.js';
import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { RENJU } from '../game/rules.js';
import type { Rule } from '../game/types.js';
import type { Database } from './database.js';
import { itemsOfDatabase } from './database-items.js';
import { asComments, BLANK_ENTRY } from './entry.js';
import { type Item, reportingFaults } from './item.js';
import { PositionKey } from './key.js';
import { fromRapfi } from './rapfi.js';
import { isOurDatabase, looksLikeSqlite } from './schema.js';
import { isPlainPlay, itemsOfGame, itemsOfSteps, itemsOfTree } from './tree-items.js';
import { TREE_NAME } from './tree-notes.js';
import { searchedValue, type Value, valueAfter } from './value.js';
import { withFreeOpening } from './variant.js';

export interface ImportedFile {
  readonly name: string;
  readonly read: () => Uint8Array;
  /** It was found in a folder or an archive, so it may well hold no game, as a read-me does. */
  readonly isFound?: boolean;
  /** It was found, and is not to be opened, as a hidden folder or a device is not. */
  readonly isPassedOver?: boolean;
  /** One of our databases, which is opened where it lies. `stamp` changes with it. */
  readonly database?: { readonly stamp: string; readonly open: () => Database };
}

export interface ImportOptions extends ReadOptions {
  /** Lends one of our databases, given as its bytes, for as long as the items last. */
  readonly withDatabase?: (bytes: Uint8Array, items: (source: Database) => Iterable<Item>) => Iterable<Item>;
}

/** A title may stand before it. */
const BOOK_HEADER = /^\s*(.*\n\s*)?"?tessera-book\b/i;

export function* itemsOfFile(file: ImportedFile, options: ImportOptions, inArchive = false): Generator<Item> {
  const { name, isFound, database } = file;
  const passedOver: Item = { kind: 'passed over', name };
  if (file.isPassedOver) return yield passedOver;
  // A database's own messages name it.
  if (database) return yield* reportingFaults('', () => itemsOfDatabase(database.open()));
  yield* reportingFaults(printable(name), function* () {
    const bytes = file.read();
    if (looksLikeZip(bytes)) {
      if (inArchive) throw new InputError('an archive inside an archive is not read');
      let isEmpty = true;
      for (const entry of unzip(bytes)) {
        for (const item of itemsOfFile({ ...entry, isFound: true }, options, true)) {
          isEmpty &&= item.kind === 'passed over';
          yield item;
        }
      }
      if (isEmpty && !isFound) throw new InputError('not a game file: it holds no game');
    } else if (looksLikeSqlite(bytes)) {
      if (isOurDatabase(bytes) && options.withDatabase) yield* options.withDatabase(bytes, itemsOfDatabase);
      else if (isFound) yield passedOver;
      else throw new InputError("it is another program's SQLite database");
    } else if (looksLikeRapfi(bytes)) yield* itemsOfRapfi(bytes, options);
    else if (binaryFormatOf(bytes) === 'renlib') yield* itemsOfLibrary(bytes, options);
    else if (binaryFormatOf(bytes)) yield* itemsOfCollection(bytes, options);
    else {
      const head = decodeText(bytes.subarray(0, HEAD_LENGTH));
      if (BOOK_HEADER.test(head)) yield* itemsOfBook(bytes);
      else if (!isFound || textFormatOf(head)) yield* itemsOfCollection(bytes, options);
      else yield passedOver;
    }
  });
}

function* itemsOfCollection(bytes: Uint8Array, options: ReadOptions): Generator<Item> {
  const { format, games, warnings } = readCollection(bytes, options);
  yield* remarks(warnings);
  for (const [index, read] of games.entries()) {
    yield* reportingFaults(games.length > 1 ? `game ${index + 1}` : '', function* () {
      const record = read();
      const isLibrary = format === 'renlib' || record.info.tags?.GN === TREE_NAME;
      yield* isLibrary ? itemsOfTree(record, true) : itemsOfGame(record);
      yield* remarks(record.warnings, record.ruleAssumed ? record.rule : undefined);
    });
  }
}

function* itemsOfLibrary(bytes: Uint8Array, options: ReadOptions): Generator<Item> {
  const variant = { rule: options.rule ?? RENJU, size: RENLIB_SIZE };
  if (!isPlainPlay(variant) || options.size) return yield* itemsOfCollection(bytes, options);
  const walk = new LibraryWalk(bytes, variant.rule, options.encoding);
  yield* itemsOfSteps(variant, walk.steps());
  yield* remarks(walk.warnings, options.rule ? undefined : RENJU);
}

function* itemsOfRapfi(bytes: Uint8Array, { encoding }: ReadOptions): Generator<Item> {
  for (const read of readRapfi(bytes, encoding)) {
    yield* reportingFaults('', () => {
      const record = read();
      const { setup, comment, labels } = record;
      const entry = { ...BLANK_ENTRY, ...fromRapfi('file', record), comments: asComments(comment), labels };
      return [{ kind: 'position', key: new PositionKey(record, setup), entry }];
    });
  }
}

function* itemsOfBook(bytes: Uint8Array): Generator<Item> {
  const { rule, size, entries } = parseBook(decodeText(bytes), 'the book');
  const start = Game.start(withFreeOpening(rule), size);
  const position = (game: Game, claim?: Value): Item => ({
    kind: 'position',
    key: PositionKey.of(game),
    entry: { ...BLANK_ENTRY, claim },
  });
  for (const { moves, turns } of entries) {
    const game = start.playAll(moves);
    const best = turns.toSorted((a, b) => b.score - a.score);
    const values = best.map(({ score, depth }) => searchedValue('file', { score, mate: null }, depth));
    for (let earlier = game.previous; earlier; earlier = earlier.previous) yield position(earlier);
    // Under an opening rule the book's best turn may not be the position's best.
    const isFree = Game.start(rule, size).playAll(moves).restrictions().length === 0;
    yield position(game, isFree ? values[0] : undefined);
    for (const [index, { stones }] of best.entries())
      yield position(game.play(stones[0]), valueAfter(values[index], game));
  }
}

function* remarks(warnings: readonly string[] = [], assumed?: Rule): Generator<Item> {
  for (const message of warnings) yield { kind: 'warning', message };
  if (assumed) yield { kind: 'assumed', rule: assumed.name };
}
