/** What one of our searches or proofs found. A fact stays true whatever else is added or taken back. */

import { isAmong } from '../engine/fallback.js';
import type { Limits } from '../engine/types.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import { compareEvidence, searchedValue, type ValuedLine } from './value.js';

export interface Fact {
  readonly source: 'search' | 'solver';
  /** Which moves were weighed: `EVERY_MOVE`, `OFFERS`, or those that an opening rule allows, in its words. */
  readonly scope: string;
  /** Moves that were left out besides. */
  readonly excluded: readonly Point[];
  /** Best first, and no other move is better than the last. The only one may have no moves. */
  readonly lines: readonly Line[];
  readonly depth: number;
  /** Missing where the position was only a step in the search of an earlier one. */
  readonly effort?: Effort;
  readonly drawRate?: number | null;
}

export interface Effort {
  readonly nodes: number;
  readonly timeMs: number;
  /** How many lines were sought, of which no two are mirror images. */
  readonly breadth: number;
}

export const EVERY_MOVE = '';
/** Renju's fifth stones, of which no two clash. */
export const OFFERS = 'offers';

const MOST_FACTS = 12;

export function linesOf({ source, lines, depth }: Pick<Fact, 'source' | 'lines' | 'depth'>): ValuedLine[] {
  return lines.map((line) => ({ ...searchedValue(source, line, depth), moves: line.moves }));
}

/** The best evidence comes first, and a fact that another makes needless is dropped. */
export function withFact(facts: readonly Fact[], fact: Fact): readonly Fact[] {
  const kept = facts.filter((old) => !supersedes(fact, old));
  if (kept.some((old) => supersedes(old, fact))) return facts;
  return [fact, ...kept.slice(0, MOST_FACTS - 1)].sort((a, b) => compareFacts(b, a));
}

/** Whether a search under these limits, which ends at the first that it meets, would get no further. */
export function meetsLimits({ effort, depth }: Fact, limits: Limits): boolean {
  if (!effort) return false;
  const { depth: deepest = Infinity, nodes = Infinity, timeMs = Infinity } = limits;
  return depth >= deepest || effort.nodes >= nodes || effort.timeMs >= timeMs;
}

function supersedes(a: Fact, b: Fact): boolean {
  const isSameChoice =
    a.scope === b.scope &&
    a.excluded.length === b.excluded.length &&
    a.excluded.every((point) => isAmong(point, b.excluded));
  return isSameChoice && a.lines.length >= b.lines.length && compareFacts(a, b) >= 0 && tookAsMuch(a, b);
}

function tookAsMuch({ effort: a }: Fact, { effort: b }: Fact): boolean {
  return !b || (!!a && a.nodes >= b.nodes && a.timeMs >= b.timeMs && a.breadth >= b.breadth);
}

function compareFacts(a: Fact, b: Fact): number {
  const [first, second] = [a, b].map(({ source, lines, depth }) => searchedValue(source, lines[0], depth));
  return compareEvidence(first, second);
}
