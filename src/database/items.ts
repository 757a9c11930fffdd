/** Turns a file into the things that an import writes. Nothing here touches the database. */

import { parseBook } from '../book/book-file.js';
import type { ReadOptions } from '../formats/collection.js';
import { decodeText } from '../formats/encoding.js';
import { printable } from '../formats/printable.js';
import { looksLikeRapfi, readRapfi } from '../formats/rapfi/read.js';
import { readCollection } from '../formats/read.js';
import { binaryFormatOf, HEAD_LENGTH, textFormatOf } from '../formats/recognise.js';
import { looksLikeZip, unzip } from '../formats/zip.js';
import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { type GameRecord, mainLine, type RecordNode } from '../record/record.js';
import { gameAfter } from '../record/replay.js';
import type { PositionEntry } from './entries.js';
import { type CheckedGame, checkGame } from './games.js';
import { PositionKey } from './key.js';
import { fromRapfi } from './rapfi.js';
import { looksLikeSqlite } from './schema.js';
import { commentAndValue, TREE_NAME } from './tree-notes.js';
import { searchedValue, valueAfter } from './value.js';
import { withFreeOpening } from './variant.js';

export type Item =
  | { readonly kind: 'game'; readonly game: CheckedGame }
  | { readonly kind: 'position'; readonly key: PositionKey; readonly entry: Partial<PositionEntry> }
  | { readonly kind: 'fault' | 'warning'; readonly message: string }
  | { readonly kind: 'passed over'; readonly name: string };

export interface ImportedFile {
  readonly name: string;
  readonly read: () => Uint8Array;
  /** It was found in a folder or an archive, so it may well hold no game, as a read-me does. */
  readonly isFound?: boolean;
  /** It was found, and is not to be opened, as a hidden folder or a device is not. */
  readonly isPassedOver?: boolean;
}

/** A title may stand before it. */
const BOOK_HEADER = /^\s*(.*\n\s*)?"?tessera-book\b/i;

/** What a manager writes on every move of a match. It says nothing of the position. */
const LOG_LINE = /^(opening( move)?|(score [^,\n]+, )?\d+ ?ms)$\n?/gim;

/** A fault is an item too, and ends only the game or the file that has it. */
export function* itemsOfFile(file: ImportedFile, options: ReadOptions, inArchive = false): Generator<Item> {
  const { name, isFound } = file;
  const passedOver: Item = { kind: 'passed over', name };
  if (file.isPassedOver) return yield passedOver;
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
      if (!isFound) throw new InputError('it is a SQLite file, and holds no records of games');
      yield passedOver;
    } else if (looksLikeRapfi(bytes)) yield* itemsOfRapfi(bytes, options);
    else if (binaryFormatOf(bytes)) yield* itemsOfCollection(bytes, options);
    else {
      const head = decodeText(bytes.subarray(0, HEAD_LENGTH));
      if (BOOK_HEADER.test(head)) yield* itemsOfBook(bytes);
      else if (!isFound || textFormatOf(head)) yield* itemsOfCollection(bytes, options);
      else yield passedOver;
    }
  });
}

/** `place` goes before the message of each fault and warning. */
export function* reportingFaults(place: string, items: () => Iterable<Item>): Generator<Item> {
  const placed = (message: string): string => (place ? `${place}: ${message}` : message);
  try {
    for (const item of items()) yield 'message' in item ? { ...item, message: placed(item.message) } : item;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { kind: 'fault', message: placed(error.message) };
  }
}

function* itemsOfCollection(bytes: Uint8Array, options: ReadOptions): Generator<Item> {
  const { format, games, warnings } = readCollection(bytes, options);
  for (const message of warnings) yield { kind: 'warning', message };
  for (const [index, read] of games.entries()) {
    yield* reportingFaults(games.length > 1 ? `game ${index + 1}` : '', function* () {
      const record = read();
      for (const message of record.warnings ?? []) yield { kind: 'warning', message };
      const branches = [record.root, ...mainLine(record)].some(({ children }) => children.length > 1);
      const isLibrary = (format === 'renlib' && branches) || record.info.tags?.GN === TREE_NAME;
      if (!isLibrary) yield { kind: 'game', game: checkGame(record) };
      yield* itemsOfTree(record, isLibrary);
    });
  }
}

/** Every position of a library. Of a game: its variations and notes, and the main line as far as they go. */
function* itemsOfTree(record: GameRecord, isLibrary: boolean): Generator<Item> {
  const { rule, size, setup } = record;
  // What is said before a game's first move is about the game, not about the empty board.
  const root = isLibrary || setup ? record.root : { children: record.root.children };
  const line = [root, ...mainLine(record)];
  const lastNoted = line.findLastIndex((node) => node.children.length > 1 || hasNotes(node));
  if (!isLibrary && lastNoted < 0) return;
  const unwanted = isLibrary ? undefined : line[lastNoted + 1];

  const waiting = [{ node: root, before: Game.start(withFreeOpening(rule), size, setup) }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, before } = next;
    yield* reportingFaults('a variation', function* () {
      const game = gameAfter(before, node);
      yield { kind: 'position', key: PositionKey.of(game), entry: notesOf(node) };
      const children = game.result ? [] : node.children.filter((child) => child !== unwanted);
      waiting.push(...children.map((child) => ({ node: child, before: game })));
    });
  }
}

function hasNotes({ title, comment, labels }: RecordNode): boolean {
  return !!(title || labels?.length || comment?.replace(LOG_LINE, '').trim());
}

function notesOf({
  title,
  comment = '',
  labels = [],
}: RecordNode): Pick<PositionEntry, 'comment' | 'labels' | 'value'> {
  return { ...commentAndValue(`${title ?? ''}\n${comment.replace(LOG_LINE, '')}`.trim()), labels };
}

function* itemsOfRapfi(bytes: Uint8Array, { encoding }: ReadOptions): Generator<Item> {
  for (const read of readRapfi(bytes, encoding)) {
    yield* reportingFaults('', function* () {
      const record = read();
      const { setup, comment, labels } = record;
      yield {
        kind: 'position',
        key: new PositionKey(record, setup),
        entry: { ...fromRapfi(record), comment, labels },
      };
    });
  }
}

function* itemsOfBook(bytes: Uint8Array): Generator<Item> {
  const { rule, size, entries } = parseBook(decodeText(bytes), 'the book');
  const start = Game.start(withFreeOpening(rule), size);
  for (const { moves, turns } of entries) {
    const game = start.playAll(moves);
    const best = turns.toSorted((a, b) => b.score - a.score);
    const lines = best.map(({ stones, score }) => ({ moves: stones, score, mate: null }));
    const value = searchedValue(lines[0], best[0].depth);
    for (let earlier = game.previous; earlier; earlier = earlier.previous)
      yield { kind: 'position', key: PositionKey.of(earlier), entry: {} };
    // Under an opening rule the book's best turn may not be the position's best.
    const isFree = Game.start(rule, size).playAll(moves).restrictions().length === 0;
    yield { kind: 'position', key: PositionKey.of(game), entry: isFree ? { value, lines } : {} };
    for (const [index, line] of lines.entries()) {
      const after = valueAfter(searchedValue(line, best[index].depth), game);
      yield { kind: 'position', key: PositionKey.of(game.play(line.moves[0])), entry: { value: after } };
    }
  }
}
