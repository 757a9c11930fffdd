/** SGF and RenLib have no place for a value, so it is the last line of the comment, which an import reads back. */

import type { PositionEntry } from './entries.js';
import { formatValue, type ProvenResult, provenValue, type Value } from './value.js';

/** The name of an exported tree of positions, which tells it from a game. */
export const TREE_NAME = 'Tessera database';

const VALUE_LINE =
  /\n?\[to move: (?:(win|loss|draw)(?: in (\d{1,4}))?|(at most |at least )?([-+]?\d{1,5})), depth (\d{1,3})\]$/;

export function commentWithValue({ comment, value }: PositionEntry): string {
  if (!value) return comment;
  const isPlain = !value.proven && !value.bound;
  const worth = isPlain ? `${value.score > 0 ? '+' : ''}${value.score}` : formatValue(value);
  return `${comment}\n[to move: ${worth}, depth ${value.depth}]`.trimStart();
}

export function commentAndValue(text: string): Pick<PositionEntry, 'comment' | 'value'> {
  const [line, proven, stones, limit, score, depth] = VALUE_LINE.exec(text) ?? [];
  if (!line) return { comment: text };
  const bound = limit ? (limit.includes('most') ? 'upper' : 'lower') : null;
  const value: Value = proven
    ? provenValue(proven as ProvenResult, stones ? Number(stones) : null, Number(depth))
    : { score: Number(score), mate: null, depth: Number(depth), proven: null, bound };
  return { comment: text.slice(0, -line.length), value };
}
