/** The scores (0, 0.5 or 1) of the games played from one opening: two, or one while the other is missing. */
export type Pair = readonly number[];

export interface Rating {
  /** The mean score, 0 to 1. */
  readonly score: number;
  readonly elo: number;
  /** Half the width of the 95% interval. */
  readonly eloError: number;
}

export interface SprtBounds {
  readonly elo0: number;
  readonly elo1: number;
  /** The chance of accepting H1 when H0 is true. */
  readonly alpha: number;
  /** The chance of accepting H0 when H1 is true. */
  readonly beta: number;
}

export interface SprtState extends SprtBounds {
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  readonly accepted: 'H0' | 'H1' | null;
}

const Z_95 = 1.959964;
const ELO_PER_LOGIT = 400 / Math.LN10;
const BISECTIONS = 32;

export function sum(values: readonly number[]): number {
  return values.reduce((total: number, value: number): number => total + value, 0);
}

export function expectedScore(elo: number): number {
  return 1 / (1 + Math.exp(-elo / ELO_PER_LOGIT));
}

/** How many whole pairs scored 0, 0.5, 1, 1.5 and 2. */
export function pentanomial(pairs: readonly Pair[]): number[] {
  const counts = [0, 0, 0, 0, 0];
  for (const pair of pairs) if (pair.length === 2) counts[2 * sum(pair)]++;
  return counts;
}

/** The error is taken over pairs, because two games from one opening are not independent. */
export function rate(pairs: readonly Pair[]): Rating {
  const games = sum(pairs.map((pair) => pair.length));
  if (games === 0) return { score: 0.5, elo: 0, eloError: Number.POSITIVE_INFINITY };
  const score = sum(pairs.map(sum)) / games;
  // One imagined pair of coin tosses keeps a short or one-sided match from claiming certainty.
  const squares = 0.5 + sum(pairs.map((pair) => (sum(pair) - pair.length * score) ** 2));
  const margin = 0.5 / (games + 1);
  const finite = Math.min(Math.max(score, margin), 1 - margin);
  return {
    score,
    elo: ELO_PER_LOGIT * Math.log(finite / (1 - finite)),
    eloError: (Z_95 * ELO_PER_LOGIT * Math.sqrt(squares)) / games / (finite * (1 - finite)),
  };
}

/** The generalised SPRT on pentanomial counts, with the exact likelihood ratio and logistic Elo. */
export function sprt(counts: readonly number[], bounds: SprtBounds): SprtState {
  const llr = misfit(counts, expectedScore(bounds.elo0)) - misfit(counts, expectedScore(bounds.elo1));
  const lower = Math.log(bounds.beta / (1 - bounds.alpha));
  const upper = Math.log((1 - bounds.beta) / bounds.alpha);
  return { ...bounds, llr, lower, upper, accepted: llr >= upper ? 'H1' : llr <= lower ? 'H0' : null };
}

/**
 * The log-likelihood that the counts lose when their distribution must have this mean score. The likeliest
 * such distribution divides each frequency by `1 + tilt * (score - mean)`, and its tilt is the one that
 * makes the loss greatest. The loss is concave in the tilt, so bisection on its slope finds it.
 */
function misfit(counts: readonly number[], mean: number): number {
  // Beyond these, a lost or a won pair would have a negative chance.
  let [low, high] = [-1 / (1 - mean), 1 / mean];
  let tilt = 0;
  for (let step = 0; step < BISECTIONS; step++) {
    let slope = 0;
    for (let halves = 0; halves < counts.length; halves++) {
      const gap = halves / 4 - mean;
      slope += (counts[halves] * gap) / (1 + tilt * gap);
    }
    if (slope > 0) low = tilt;
    else high = tilt;
    tilt = (low + high) / 2;
  }
  return sum(counts.map((count, halves) => count * Math.log1p(tilt * (halves / 4 - mean))));
}
