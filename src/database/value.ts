import { formatScore } from '../engine/analysis.js';
import type { Game } from '../game/game.js';
import { WIN } from '../kernels/patterns.js';
import { delayed, LIKELY } from '../search/score.js';
import type { Line } from '../search/types.js';

export type ProvenResult = 'win' | 'loss' | 'draw';

/** What a position is worth to the side to move, or a move to the side that plays it. */
export interface Value {
  readonly score: number;
  /** Null without a proof, or with one whose length is not known. */
  readonly mate: number | null;
  readonly depth: number;
  readonly proven: ProvenResult | null;
  /** The true score is only known to be at most (`upper`) or at least this one. */
  readonly bound: 'upper' | 'lower' | null;
}

const OPPOSITE = { win: 'loss', loss: 'win', draw: 'draw', upper: 'lower', lower: 'upper' } as const;

export function searchedValue({ score, mate }: Pick<Line, 'score' | 'mate'>, depth: number): Value {
  if (mate !== null) return provenValue(mate > 0 ? 'win' : 'loss', Math.abs(mate), depth);
  return { score: Math.round(score) + 0, mate, depth, proven: null, bound: null };
}

export function provenValue(proven: ProvenResult, stones: number | null, depth = 0): Value {
  if (proven === 'draw') return { score: 0, mate: null, depth, proven, bound: null };
  const signed = (amount: number): number => (proven === 'win' ? amount : 0 - amount);
  const score = signed(stones === null ? LIKELY : WIN - stones);
  return { score, mate: stones === null ? null : signed(stones), depth, proven, bound: null };
}

/** Undefined while the game goes on. */
export function finalValue({ result, toMove }: Game): Value | undefined {
  if (!result) return undefined;
  return provenValue(!result.winner ? 'draw' : result.winner === toMove ? 'win' : 'loss', 0);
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
  const { score, mate, proven, bound } = sideChanges ? forOpponent(value) : value;
  if (proven) return provenValue(proven, mate === null ? null : Math.abs(mate) + stones, depth);
  return { score: Math.abs(score) > LIKELY ? delayed(score, stones) : score, mate, depth, proven, bound };
}

function forOpponent(value: Value): Value {
  const { score, proven, bound } = value;
  return { ...value, score: 0 - score, proven: proven && OPPOSITE[proven], bound: bound && OPPOSITE[bound] };
}

/**
 * Positive if `a` is the better evidence, and 0 if they are as good. A proof beats any search and a shorter
 * proof a longer; a score beats a bound, and a deeper search a shallower.
 */
export function compareEvidence(a: Value, b: Value): number {
  const length = ({ mate }: Value): number => Math.abs(mate ?? WIN);
  if (a.proven && b.proven) return length(b) - length(a);
  if (a.proven || b.proven) return a.proven ? 1 : -1;
  return Number(!a.bound) - Number(!b.bound) || a.depth - b.depth;
}

/** Such as `+120`, `at most +120`, `win in 5`, or `win` where the length is not known. */
export function formatValue(value: Value): string {
  if (value.proven && value.mate === null) return value.proven;
  if (value.mate === 0) return `${value.proven} in 0`;
  return (value.bound ? { upper: 'at most ', lower: 'at least ' }[value.bound] : '') + formatScore(value);
}
