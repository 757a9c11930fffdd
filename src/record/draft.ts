/** A record while a reader grows it. Only the reader that made a draft may change it. */

import { FREESTYLE } from '../game/rules.js';
import type { Move, Rule, Size } from '../game/types.js';
import { type Assumptions, assumedVariant } from './assumed.js';
import { checkLimit } from './limits.js';
import { type GameRecord, joinComments, type Notes, type RecordNode } from './record.js';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

export interface DraftNode extends Writable<Omit<RecordNode, 'children'>> {
  children: DraftNode[];
}

export interface DraftRecord extends GameRecord {
  readonly root: DraftNode;
}

interface RuleAndSize {
  readonly rule?: Rule;
  readonly size?: Size;
}

/** A record with no moves yet. The user's word comes first, then the file's, then the format's custom. */
export function emptyRecord(
  given: RuleAndSize & Assumptions,
  stated: RuleAndSize = {},
  customary?: Rule,
): DraftRecord {
  const named = given.rule ?? stated.rule;
  const known = named ?? customary;
  const fixed = given.size ?? stated.size;
  const { rule, size } = known
    ? { rule: known, size: fixed ?? known.size }
    : assumedVariant(given, FREESTYLE, fixed);
  return { rule, ruleAssumed: !named, size, info: {}, root: { children: [] } };
}

export function addChild(parent: DraftNode, child: DraftNode): DraftNode {
  // A first `push` reserves room for 17, which adds up in a library of millions of nodes.
  if (parent.children.length === 0) parent.children = [child];
  else parent.children.push(child);
  return child;
}

/** Hangs the moves under `parent`, after any lines that it has, and returns their nodes. */
export function addLine(parent: DraftNode, moves: readonly Move[]): DraftNode[] {
  checkLimit(moves.length, 'moves in a line');
  let last = parent;
  return moves.map((move) => {
    last = addChild(last, { move, children: [] });
    return last;
  });
}

/** Adds to the node's notes, and loses none of either: a second title becomes a line of the comment. */
export function addNotes(node: DraftNode, notes: Notes): void {
  const { title, comment, labels, marks, marked, isStart, flaw, timeMs, properties } = notes;
  const text = joinComments(node.comment, node.title && title, comment);
  if (text) node.comment = text;
  if (title) node.title ??= title;
  if (labels?.length) node.labels = appended(node.labels, labels);
  if (marks?.length) node.marks = appended(node.marks, marks);
  if (marked) node.marked = true;
  if (isStart) node.isStart = true;
  if (flaw) node.flaw = flaw;
  if (timeMs !== undefined) node.timeMs = timeMs;
  for (const [name, values] of Object.entries(properties ?? {})) {
    node.properties = Object.assign(node.properties ?? {}, {
      [name]: appended(node.properties?.[name], values),
    });
  }
}

/** In place, since a file can add to one node a million times. The list is always one that was made here. */
function appended<T>(list: readonly T[] | undefined, items: readonly T[]): readonly T[] {
  const own = (list ?? []) as T[];
  for (const item of items) own.push(item);
  return own;
}
