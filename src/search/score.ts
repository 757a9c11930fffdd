// Scores have three bands: evaluations, likely wins, and proven wins. The last two count down by the stone.
import { chanceOf, SCORE_PER_LOGIT } from '../eval/evaluator.js';
import { WIN } from '../kernels/patterns.js';

export const INFINITE = WIN + 1;
const BAND = 1000;
const PROVEN = WIN - BAND;
/** A win against every move that was worth listing, but not against every move. */
export const LIKELY = PROVEN - BAND;

export function winRate(score: number): number {
  return chanceOf(score / SCORE_PER_LOGIT);
}

export function isDecided(score: number): boolean {
  return score >= LIKELY || score <= -LIKELY;
}

/** Stones until the game ends, negative when losing, or null without a proof. */
export function mateOf(score: number): number | null {
  return Math.abs(score) > PROVEN ? Math.sign(score) * (WIN - Math.abs(score)) : null;
}

/** Stones until the end of a decided game, proven or not. */
export function distanceOf(score: number): number {
  return (WIN - Math.abs(score)) % BAND;
}

/** What a loss is worth when some moves were never tried. */
export function unproven(loss: number): number {
  return loss < -PROVEN ? loss + BAND : loss;
}

/** Turns a score that counts from a node into one that counts from `plies` above it. */
export function delayed(score: number, plies: number): number {
  return score >= LIKELY ? score - plies : score <= -LIKELY ? score + plies : score;
}

/** A decided score stays as it is. */
export function lessened(score: number, penalty: number): number {
  return isDecided(score) ? score : score - penalty;
}
