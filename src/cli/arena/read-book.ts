import { existsSync } from 'node:fs';
import type { Book, BookTurn } from '../../book/book.js';
import { parseBook } from '../../book/book-file.js';
import { atPlace, InputError } from '../../game/errors.js';
import { type Coords, formatMoves, formatPoint, formatSize } from '../../game/notation.js';
import { FREESTYLE } from '../../game/rules.js';
import type { Point, Size } from '../../game/types.js';
import { shippedBookPath } from '../../hosts/book.js';
import { readText } from '../../hosts/files.js';
import type { GameFlags } from '../common/flags.js';
import { counted, print, printJson, ruleLine } from '../common/output.js';
import { type LoadedPosition, readPosition } from '../common/position.js';
import type { BookFlags } from './book-flags.js';

export async function listBook(flags: BookFlags): Promise<void> {
  const { rule, size, rankedEntries: entries } = await readBook(flags.file ?? ownBookPath(flags), flags);
  const { coords, json } = flags;
  if (json) {
    const positions = entries.map(({ moves, turns }) => ({
      moves: namesOf(moves, size, coords),
      turns: turns.map((turn) => turnJson(turn, size, coords)),
    }));
    return printJson({ rule: rule.name, size: formatSize(size), positions });
  }
  const lines = entries.map(({ moves, turns }) => {
    const position = formatMoves(moves, size, coords) || 'empty board';
    return `${position}: ${turns.map((turn) => turnText(turn, size, coords)).join('; ')}`;
  });
  print(ruleLine(rule, size, !flags.rule && !flags.file), ...lines, counted(entries.length, 'position'));
}

export async function queryBook(argument: readonly string[], flags: BookFlags): Promise<void> {
  const given = flags.file === undefined ? undefined : await readBook(flags.file, flags);
  const { game, ruleAssumed } = await readPositionFor(given, argument, flags);
  const { rule, size } = game;
  const turns = (given ?? (await readBook(ownBookPath({ rule, size }), {}))).lookUp(game);
  if (flags.json) return printJson({ turns: turns.map((turn) => turnJson(turn, size, flags.coords)) });
  const lines = turns.map((turn) => turnText(turn, size, flags.coords));
  print(ruleLine(rule, size, ruleAssumed), ...(lines.length > 0 ? lines : ['The book lacks this position.']));
}

/** Refuses a book that is not for the rule and size that the flags name. */
export async function readBook(path: string, flags: GameFlags): Promise<Book> {
  const book = parseBook(await readText(path), path);
  atPlace(path, () => book.checkIsFor(flags.rule, flags.size));
  return book;
}

/** A book gives the position its rule and size. */
export function readPositionFor(
  book: Book | undefined,
  argument: readonly string[],
  flags: BookFlags,
): Promise<LoadedPosition> {
  return readPosition(argument, book ? { ...flags, rule: book.rule, size: book.size } : flags);
}

function ownBookPath({ rule = FREESTYLE, size = rule.size }: GameFlags): string {
  const path = shippedBookPath(rule, size);
  if (existsSync(path)) return path;
  throw new InputError(
    `the package has no book for ${rule.name} on ${formatSize(size)}; give one with --file`,
  );
}

function namesOf(points: readonly Point[], size: Size, coords?: Coords): string[] {
  return points.map((point) => formatPoint(point, size, coords));
}

function turnJson({ stones, score, depth }: BookTurn, size: Size, coords?: Coords): object {
  return { stones: namesOf(stones, size, coords), score, depth };
}

function turnText({ stones, score, depth }: BookTurn, size: Size, coords?: Coords): string {
  return `${formatMoves(stones, size, coords)} (${score > 0 ? '+' : ''}${score}, depth ${depth})`;
}
