import { atPlace, InputError } from '../game/errors.js';
import type { Coords } from '../game/notation.js';
import { FREESTYLE } from '../game/rules.js';
import type { BySide, Move, Point, Position, Rule, Setup, Side, Size } from '../game/types.js';
import { checkLimit } from './limits.js';

/** A game as a file holds it: a tree of moves with notes. No referee has checked it yet. */
export interface GameRecord {
  readonly rule: Rule;
  /** Neither the file nor the user named the rule. */
  readonly ruleAssumed: boolean;
  readonly size: Size;
  readonly setup?: Setup;
  readonly info: GameInfo;
  /** The position before the first move. */
  readonly root: RecordNode;
}

export interface GameInfo {
  readonly players?: Partial<BySide<string>>;
  /** A null winner is a draw. `by` is what follows the plus in SGF's `B+R`. */
  readonly result?: { readonly winner: Side | null; readonly by?: string };
  /** How many of the first stones were placed by a manager or under an opening rule that we do not know. */
  readonly openingStones?: number;
  /** Other facts under their SGF names, such as `EV` for the event and `DT` for the date. */
  readonly tags?: Readonly<Record<string, string>>;
}

/** Every node but the root has a move or an edit. */
export interface RecordNode {
  move?: Move;
  /** Who plays the move, when the file says so. */
  side?: Side;
  edit?: BoardEdit;
  comment?: string;
  labels?: Label[];
  flaw?: Flaw;
  timeMs?: number;
  /** The first goes on with the line, and the others are its variations. */
  children: RecordNode[];
}

export type Flaw = 'inaccuracy' | 'mistake' | 'blunder';

export interface Label {
  readonly point: Point;
  readonly text: string;
}

/** Stones set and cleared by hand, outside the rules. */
export interface BoardEdit {
  readonly first: readonly Point[];
  readonly second: readonly Point[];
  readonly empty: readonly Point[];
  readonly toMove?: Side;
  readonly captured?: BySide<number>;
}

/** What the user knows better than the file, or what the file leaves out. */
export interface ReadOptions {
  readonly rule?: Rule;
  readonly size?: Size;
  readonly coords?: Coords;
  readonly toMove?: Side;
  readonly captured?: BySide<number>;
}

/** A game that is read when asked for, so that one bad game does not close a whole collection. */
export type LazyRecord = () => GameRecord;

/** Reads game `number` of a collection, counted from 1, and hands it to `use`. Faults of both name the game. */
export function pickGame<T>(
  games: readonly LazyRecord[],
  number: number | undefined,
  use: (record: GameRecord) => T,
): T {
  const read = games[(number ?? 1) - 1];
  if (!read) throw new InputError(`there is no game ${number}: the last is game ${games.length}`);
  return games.length > 1 ? atPlace(`game ${number ?? 1}`, () => use(read())) : use(read());
}

/** A record with no moves yet. The user's word comes first, then the file's, then the format's custom. */
export function emptyRecord(
  options: ReadOptions,
  stated: { readonly rule?: Rule; readonly size?: Size } = {},
  customary: Rule = FREESTYLE,
): GameRecord {
  const named = options.rule ?? stated.rule;
  const rule = named ?? customary;
  const size = options.size ?? stated.size ?? rule.size;
  return { rule, ruleAssumed: !named, size, info: {}, root: { children: [] } };
}

/** A record of one line of play, with a comment for any of its moves. */
export function recordOf(
  { rule, size, setup, moves }: Position,
  info: GameInfo = {},
  comments: readonly (string | undefined)[] = [],
): GameRecord {
  const record = { ...emptyRecord({ rule, size }), setup, info };
  for (const [index, node] of addLine(record.root, moves).entries()) {
    if (comments[index]) node.comment = comments[index];
  }
  return record;
}

export function addChild(parent: RecordNode, child: RecordNode): RecordNode {
  // A first `push` reserves room for 17, which adds up in a library of millions of nodes.
  if (parent.children.length === 0) parent.children = [child];
  else parent.children.push(child);
  return child;
}

/** Hangs the moves under `parent`, after any lines that it has, and returns their nodes. */
export function addLine(parent: RecordNode, moves: readonly Move[]): RecordNode[] {
  checkLimit(moves.length, 'moves in a line');
  let last = parent;
  return moves.map((move) => {
    last = addChild(last, { move, children: [] });
    return last;
  });
}

export function addComment(node: RecordNode, comment: string): void {
  if (comment) node.comment = node.comment ? `${node.comment}\n${comment}` : comment;
}

export function addLabel(node: RecordNode, label: Label): void {
  node.labels ??= [];
  node.labels.push(label);
}

/** The nodes of the main line, without the root. */
export function mainLine({ root }: Pick<GameRecord, 'root'>): RecordNode[] {
  const nodes: RecordNode[] = [];
  for (let node = root.children[0]; node; node = node.children[0]) nodes.push(node);
  return nodes;
}

export function mainMoves(record: GameRecord): Move[] {
  return mainLine(record).flatMap((node) => node.move ?? []);
}

/** A copy whose main line can be changed freely. Its variations are shared with the original. */
export function copyMainLine(record: GameRecord): GameRecord {
  const copies = [record.root, ...mainLine(record)].map((node) => ({
    ...node,
    children: [...node.children],
  }));
  for (let index = 1; index < copies.length; index++) copies[index - 1].children[0] = copies[index];
  return { ...record, root: copies[0] };
}
