import { basename } from 'node:path';
import type { Book } from '../book/book.js';
import { openingsName, parseBook } from '../book/book-file.js';
import type { Game } from '../game/game.js';
import type { Point, Rule, Size } from '../game/types.js';
import { packagePath, readPackageFile } from './paths.js';

const shipped = new Map<string, Book | undefined>();

export function shippedBookPath(rule: Rule, size: Size): string {
  return packagePath('openings', `${openingsName(rule, size)}.book`);
}

/** For an engine's `book` setting: plays from the package's book of the game's rule and size, if it has one. */
export function shippedBook(game: Game, seed?: number): readonly Point[] | undefined {
  const path = shippedBookPath(game.rule, game.size);
  if (!shipped.has(path)) {
    const bytes = readPackageFile('openings', basename(path));
    shipped.set(path, bytes && parseBook(new TextDecoder().decode(bytes), path));
  }
  return shipped.get(path)?.turnFor(game, seed);
}
