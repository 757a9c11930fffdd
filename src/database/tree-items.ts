/** What games and libraries say of their positions. */

import type { LibraryStep } from '../formats/renlib/walk.js';
import { Game } from '../game/game.js';
import { SIDES } from '../game/sides.js';
import { EMPTY_SETUP } from '../game/state.js';
import type { Move, Point } from '../game/types.js';
import { addNotes, type DraftNode } from '../record/draft.js';
import { type GameRecord, mainLine, type Notes } from '../record/record.js';
import { gameAfter } from '../record/replay.js';
import { BLANK_ENTRY, type Entry } from './entry.js';
import { checkGame } from './games.js';
import { StonesHash } from './hash.js';
import { type Item, reportingFaults } from './item.js';
import { PositionKey } from './key.js';
import type { KeyedEntry } from './positions.js';
import { commentAndClaim } from './tree-notes.js';
import { type Variant, withFreeOpening } from './variant.js';

/** What a manager writes on every move of a match. It says nothing of the position. */
const LOG_LINE = /^(opening( move)?|(score [^,\n]+, )?\d+ ?ms)$\n?/gim;

/** The game, and then the faults of its variations. */
export function* itemsOfGame(record: GameRecord): Generator<Item> {
  const game = checkGame(record);
  const items = [...itemsOfTree(record, false)];
  yield { kind: 'game', game, notes: items.filter(isPosition) };
  yield* items.filter((item) => !isPosition(item));
}

export function notesOfGame(record: GameRecord): KeyedEntry[] {
  return [...itemsOfTree(record, false)].filter(isPosition);
}

/** Every position of a library. Of a game: its variations and notes, and the main line as far as they go. */
export function* itemsOfTree(record: GameRecord, isLibrary: boolean): Generator<Item> {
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
      yield positionItem(PositionKey.of(game), node);
      const children = game.result ? [] : node.children.filter((child) => child !== unwanted);
      waiting.push(...children.map((child) => ({ node: child, before: game })));
    });
  }
}

/** Whether its positions can be told without the referee, as `itemsOfSteps` does. */
export function isPlainPlay({ rule }: Variant): boolean {
  return !rule.captures && rule.stonesPerTurn === 1;
}

/** Every position of a library, holding one line at a time. Each comes after those that follow it. */
export function* itemsOfSteps(variant: Variant, steps: Iterable<LibraryStep>): Generator<Item> {
  const stones = { first: [] as Point[], second: [] as Point[] };
  const hashes = new StonesHash(variant, stones);
  const moves: Move[] = [];
  const nodes: (DraftNode | undefined)[] = [undefined];
  const leave = (): Item => {
    const setup = { ...stones, toMove: SIDES[moves.length % 2], captured: EMPTY_SETUP.captured };
    const item = positionItem(new PositionKey(variant, setup, hashes), nodes.pop());
    const move = moves.pop();
    const side = SIDES[moves.length % 2];
    if (move && move !== 'pass') hashes.toggle(stones[side].pop() as Point, side);
    return item;
  };
  for (const { depth, move, notes } of steps) {
    while (moves.length > (move ? depth - 1 : depth)) yield leave();
    if (move) {
      const side = SIDES[moves.length % 2];
      if (move !== 'pass') {
        stones[side].push(move);
        hashes.toggle(move, side);
      }
      moves.push(move);
      nodes.push(undefined);
    }
    if (!notes) continue;
    nodes[depth] ??= { children: [] };
    addNotes(nodes[depth], notes);
  }
  while (nodes.length > 0) yield leave();
}

function isPosition(item: Item): item is Item & KeyedEntry {
  return item.kind === 'position';
}

function positionItem(key: PositionKey, notes: Notes | undefined): Item {
  return { kind: 'position', key, entry: notes && hasNotes(notes) ? entryOf(notes, key) : BLANK_ENTRY };
}

function hasNotes({ title, comment, labels }: Notes): boolean {
  return !!(title || labels?.length || comment?.replace(LOG_LINE, '').trim());
}

function entryOf({ title, comment = '', labels = [] }: Notes, { variant }: PositionKey): Entry {
  const text = `${title ?? ''}\n${comment.replace(LOG_LINE, '')}`.trim();
  return { ...BLANK_ENTRY, ...commentAndClaim(text, variant), labels };
}
