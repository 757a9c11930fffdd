import { formatScore } from '../engine/analysis.js';
import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import { WIN } from '../kernels/patterns.js';
import { delayed, LIKELY } from '../search/score.js';
import type { Line } from '../search/types.js';

export type Outcome = 'win' | 'loss' | 'draw';

/** What a person or a file says is a claim. The others are ours. */
export type Source = 'search' | 'solver' | 'referee' | 'person' | 'file';

/** What a position is worth to the side to move, or a move to the side that plays it. */
export interface Value {
  readonly source: Source;
  readonly score: number;
  /** The game ends within so many stones. Null without an outcome, or with one whose length is not known. */
  readonly mate: number | null;
  readonly depth: number;
  readonly outcome: Outcome | null;
  /** The true score is only known to be at most (`upper`) or at least this one. */
  readonly bound: 'upper' | 'lower' | null;
}

/** A line with the evidence for its score. */
export interface ValuedLine extends Value {
  readonly moves: readonly Point[];
}

const OPPOSITE = { win: 'loss', loss: 'win', draw: 'draw', upper: 'lower', lower: 'upper' } as const;

export function isClaim({ source }: Value): boolean {
  return source === 'person' || source === 'file';
}

export function searchedValue(
  source: Source,
  { score, mate }: Pick<Line, 'score' | 'mate'>,
  depth: number,
): Value {
  if (mate !== null) return decidedValue(source, mate > 0 ? 'win' : 'loss', Math.abs(mate), depth);
  return { source, score: Math.round(score) + 0, mate, depth, outcome: null, bound: null };
}

export function decidedValue(source: Source, outcome: Outcome, stones: number | null, depth = 0): Value {
  if (outcome === 'draw') return { source, score: 0, mate: null, depth, outcome, bound: null };
  const signed = (amount: number): number => (outcome === 'win' ? amount : 0 - amount);
  const score = signed(stones === null ? LIKELY : WIN - stones);
  return { source, score, mate: stones === null ? null : signed(stones), depth, outcome, bound: null };
}

/** Undefined while the game goes on. */
export function finalValue({ result, toMove }: Game): Value | undefined {
  if (!result) return undefined;
  return decidedValue('referee', !result.winner ? 'draw' : result.winner === toMove ? 'win' : 'loss', 0);
}

/** What a move is worth, from the value of the position after it. */
export function valueBefore(value: Value, before: Game): Value {
  return shifted(value, 1, before.stonesLeft === 1);
}

/** What the position after a move is worth, from the value of the move. */
export function valueAfter(value: Value, before: Game): Value {
  return shifted(value, -1, before.stonesLeft === 1);
}

function shifted(value: Value, stones: number, sideChanges: boolean): Value {
  const depth = Math.max(0, value.depth + stones);
  const { source, score, mate, outcome, bound } = sideChanges ? forOpponent(value) : value;
  if (outcome) return decidedValue(source, outcome, mate === null ? null : Math.abs(mate) + stones, depth);
  const later = Math.abs(score) > LIKELY ? delayed(score, stones) : score;
  return { source, score: later, mate, depth, outcome, bound };
}

function forOpponent(value: Value): Value {
  const { score, outcome, bound } = value;
  const opposite = { outcome: outcome && OPPOSITE[outcome], bound: bound && OPPOSITE[bound] };
  return { ...value, score: 0 - score, ...opposite };
}

/**
 * Positive if `a` is the better evidence, and 0 if they are as good. An outcome beats any score and a shorter
 * win a longer; a score beats a bound, and a deeper search a shallower.
 */
export function compareEvidence(a: Value, b: Value): number {
  const length = ({ mate }: Value): number => Math.abs(mate ?? WIN);
  if (a.outcome && b.outcome) return length(b) - length(a);
  if (a.outcome || b.outcome) return a.outcome ? 1 : -1;
  return Number(!a.bound) - Number(!b.bound) || a.depth - b.depth;
}

/** Our proof comes first, then a person's word, and then the better evidence. `a` wins a tie. */
export function valueToShow(a: Value | undefined, b: Value | undefined): Value | undefined {
  if (!a || !b) return a ?? b;
  const standing = (value: Value): number =>
    value.outcome && !isClaim(value) ? 2 : Number(value.source === 'person');
  return (standing(a) - standing(b) || compareEvidence(a, b)) >= 0 ? a : b;
}

export function bestFirst(a: Value, b: Value): number {
  return b.score - a.score;
}

export function plainLine({ moves, score, mate }: Line): Line {
  return { moves, score, mate };
}

/** Such as `+120`, `at most +120`, `win in 5`, or `claimed win` where the length is not known. */
export function formatValue(value: Value): string {
  const { outcome, mate, bound } = value;
  if (!outcome) return (bound ? { upper: 'at most ', lower: 'at least ' }[bound] : '') + formatScore(value);
  return `${isClaim(value) ? 'claimed ' : ''}${outcome}${mate === null ? '' : ` in ${Math.abs(mate)}`}`;
}
