/** What one source says of one position, and its text in the file. Points are those of the caller's board. */

import { samePoint } from '../game/geometry.js';
import type { Point } from '../game/types.js';
import type { Label } from '../record/record.js';
import { type Fact, withFact } from './facts.js';
import type { PositionKey } from './key.js';
import { type Value, valueToShow } from './value.js';

export interface Entry {
  readonly facts: readonly Fact[];
  /** The solver's answer in each mode, where any move was allowed: the winning line, or no moves if there is none. */
  readonly solutions: Readonly<Record<string, readonly Point[]>>;
  /** A person's or a file's value. It is shown, and nothing is built on it. */
  readonly claim?: Value;
  readonly comments: readonly string[];
  readonly labels: readonly Label[];
  /** One character about the move that led here, as in Rapfi: `!` for forced and `x` for barred. */
  readonly mark: string;
}

export const BLANK_ENTRY: Entry = { facts: [], solutions: {}, comments: [], labels: [], mark: '' };

/** Many games can remark on one opening. Past this length their remarks stay in the games alone. */
const GATHERED_COMMENT_LENGTH = 16_000;

export function asComments(text: string): string[] {
  return text ? [text] : [];
}

/** Where the two differ on a label or a mark, the first holds. */
export function mergeEntries(first: Entry, second: Entry): Entry {
  if (first === BLANK_ENTRY || second === BLANK_ENTRY) return first === BLANK_ENTRY ? second : first;
  const isFree = ({ point }: Label): boolean => !first.labels.some((label) => samePoint(label.point, point));
  return {
    facts: second.facts.reduceRight(withFact, first.facts),
    solutions: { ...second.solutions, ...first.solutions },
    claim: valueToShow(first.claim, second.claim),
    comments: second.comments.reduce(gathered, first.comments),
    labels: [...first.labels, ...second.labels.filter(isFree)],
    mark: first.mark || second.mark,
  };
}

/** Null for a blank one. */
export function entryText(entry: Entry, key: PositionKey): string | null {
  if (entry === BLANK_ENTRY) return null;
  const isFilled = (part: unknown): boolean =>
    typeof part === 'object' ? Object.keys(part as object).length > 0 : !!part;
  const parts = Object.entries(withPoints(entry, (point: Point) => key.code(point)));
  const filled = parts.filter(([, part]) => isFilled(part));
  return filled.length > 0 ? JSON.stringify(Object.fromEntries(filled)) : null;
}

export function parseEntry(text: string | null, key: PositionKey): Entry {
  if (text === null) return BLANK_ENTRY;
  return parseStored(text, (stored: Partial<Entry>) =>
    withPoints({ ...BLANK_ENTRY, ...stored }, (code: number) => key.point(code)),
  );
}

/** Its failure is worded as SQLite's own for a damaged file. */
export function parseStored<Stored, T>(text: string, read: (stored: Stored) => T): T {
  try {
    return read(JSON.parse(text));
  } catch {
    throw new Error('a position is malformed');
  }
}

/** A stored entry has the same shape, with a number for each point. */
function withPoints<From, To>(entry: Entry, convert: (point: From) => To): Entry {
  const one = (point: Point): Point => convert(point as From) as Point;
  const all = (points: readonly Point[]): Point[] => points.map(one);
  const turned = (fact: Fact): Fact => ({
    ...fact,
    excluded: all(fact.excluded),
    lines: fact.lines.map((line) => ({ ...line, moves: all(line.moves) })),
  });
  return {
    ...entry,
    facts: entry.facts.map(turned),
    solutions: Object.fromEntries(Object.entries(entry.solutions).map(([mode, moves]) => [mode, all(moves)])),
    labels: entry.labels.map(({ point, text }) => ({ point: one(point), text })),
  };
}

function gathered(kept: readonly string[], comment: string): readonly string[] {
  const length = kept.reduce((sum, each) => sum + each.length, 0);
  return length >= GATHERED_COMMENT_LENGTH || kept.includes(comment) ? kept : [...kept, comment];
}
