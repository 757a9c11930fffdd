/** A recorded game as plain data that never changes. It has a place for all that any format can hold. */

import type { Coords } from '../game/notation.js';
import type { BySide, Move, Point, Position, Rule, Setup, Side, Size } from '../game/types.js';
import { checkLimit } from './limits.js';

/** A tree of moves with notes. No referee has checked it yet. */
export interface GameRecord {
  readonly rule: Rule;
  /** Neither the file nor the user named the rule. */
  readonly ruleAssumed: boolean;
  readonly size: Size;
  readonly setup?: Setup;
  readonly info: GameInfo;
  /** The position before the first move. */
  readonly root: RecordNode;
  /** How the file letters its columns, where that is not our way. Reports for people follow it. */
  readonly coords?: Coords;
  /** What the reader could not make sense of, in words for the user. */
  readonly warnings?: readonly string[];
}

export interface GameInfo {
  /** By the colours that they ended with, after any swap. */
  readonly players?: Partial<BySide<string>>;
  /** A null winner is a draw. `by` is what follows the plus in SGF's `B+R`. */
  readonly result?: { readonly winner: Side | null; readonly by?: string };
  /** How many of the first stones were placed by a manager, or in an opening that the rule does not tell. */
  readonly openingStones?: number;
  /** For each chance to swap, in order, whether it was taken. */
  readonly swaps?: readonly boolean[];
  /** Renju's fifth stones that were offered and not played. No rule is applied to them. */
  readonly offers?: readonly Point[];
  /** How many fifth stones were declared. */
  readonly offerCount?: number;
  /** Under `+points`: each side's total before this round. */
  readonly totalsBySide?: BySide<number>;
  /** Other facts under their SGF names, such as `EV` for the event and `DT` for the date. */
  readonly tags?: Readonly<Record<string, string>>;
  /** Facts that SGF has no name for, under the names that their file gave them. */
  readonly extras?: Readonly<Record<string, string>>;
}

/** What is said of a move, or of the position after it. */
export interface Notes {
  readonly title?: string;
  readonly comment?: string;
  readonly labels?: readonly Label[];
  readonly marks?: readonly Mark[];
  /** Singled out by its author: RenLib's mark, and SGF's hot spot. */
  readonly marked?: boolean;
  /** The position at which RenLib opens the library. */
  readonly isStart?: boolean;
  readonly flaw?: Flaw;
  readonly timeMs?: number;
  /** SGF properties that mean nothing to us, kept for the programs that know them. */
  readonly properties?: Readonly<Record<string, readonly string[]>>;
}

/** Every node but the root has a move or an edit. */
export interface RecordNode extends Notes {
  readonly move?: Move;
  /** Who plays the move, when the file says so. */
  readonly side?: Side;
  readonly edit?: BoardEdit;
  /** The first goes on with the line, and the others are its variations. */
  readonly children: readonly RecordNode[];
}

export type Flaw = 'inaccuracy' | 'mistake' | 'blunder';

export interface Label {
  readonly point: Point;
  readonly text: string;
}

export interface Mark {
  readonly point: Point;
  readonly shape: 'circle' | 'square' | 'triangle' | 'cross';
}

/** Stones set and cleared by hand, outside the rules. */
export interface BoardEdit {
  readonly first: readonly Point[];
  readonly second: readonly Point[];
  readonly empty: readonly Point[];
  readonly toMove?: Side;
  readonly captured?: BySide<number>;
  readonly stonesLeft?: number;
}

/** The way from the root to a node: which child to take at each step. */
export type Route = readonly number[];

/** A record of one line of play, with a comment or other notes for any of its moves. */
export function recordOf(
  { rule, size, setup, moves }: Position,
  info: GameInfo = {},
  notes: readonly (Notes | string | undefined)[] = [],
): GameRecord {
  checkLimit(moves.length, 'moves in a line');
  const children = moves.reduceRight((later: RecordNode[], move, index) => {
    const note = notes[index] || undefined;
    return [{ move, ...(typeof note === 'string' ? { comment: note } : note), children: later }];
  }, []);
  return { rule, ruleAssumed: false, size, setup, info, root: { children } };
}

export function withWarnings(record: GameRecord, warnings: readonly string[]): GameRecord {
  return warnings.length === 0 ? record : { ...record, warnings: [...(record.warnings ?? []), ...warnings] };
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

/** The root and all below it, each line before its variations. It keeps a stack, as libraries are deep. */
export function* allNodes(root: RecordNode): Generator<RecordNode> {
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    for (let index = node.children.length - 1; index >= 0; index--) waiting.push(node.children[index]);
  }
}

export function joinComments(...comments: (string | undefined)[]): string | undefined {
  // Not by `join`, which copies: a file can add to one comment a million times.
  return comments.reduce((all, next) => (all && next ? `${all}\n${next}` : all || next)) || undefined;
}
