/** SGF and RenLib have no place for a value, so it is the last line of the comment, which an import reads back. */

import { asComments, type Entry } from './entry.js';
import type { Summary } from './knowledge.js';
import { decidedValue, formatValue, type Outcome, type Value } from './value.js';

/** The name of an exported tree of positions, which tells it from a game. */
export const TREE_NAME = 'Tessera database';

const VALUE_LINE =
  /\n?\[to move: (?:(?:claimed )?(win|loss|draw)(?: in (\d{1,4}))?|(at most |at least )?([-+]?\d{1,5})), depth (\d{1,3})(?:, ([^\]\n]+))?\]$/;

/** `variant` is the name of the rule and board that the value holds for. */
export function commentWithValue({ comment, value }: Summary, variant: string): string {
  if (!value) return comment;
  const isPlain = !value.outcome && !value.bound;
  const worth = isPlain ? `${value.score > 0 ? '+' : ''}${value.score}` : formatValue(value);
  return `${comment}\n[to move: ${worth}, depth ${value.depth}, ${variant}]`.trimStart();
}

/** A value that was found for another variant than this is dropped. */
export function commentAndClaim(text: string, variant: string): Pick<Entry, 'comments' | 'claim'> {
  const [line, outcome, stones, limit, score, depth, foundFor = variant] = VALUE_LINE.exec(text) ?? [];
  if (!line) return { comments: asComments(text) };
  const bound = limit ? (limit.includes('most') ? 'upper' : 'lower') : null;
  const claim: Value = outcome
    ? decidedValue('file', outcome as Outcome, stones ? Number(stones) : null, Number(depth))
    : { source: 'file', score: Number(score), mate: null, depth: Number(depth), outcome: null, bound };
  return {
    comments: asComments(text.slice(0, -line.length)),
    claim: foundFor === variant ? claim : undefined,
  };
}
