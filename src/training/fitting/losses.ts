// What each output is asked to do: a loss, and its gradient by the output.
import { chanceOf } from '../../eval/evaluator.js';
import { winRate } from '../../search/score.js';

/**
 * At a real clock a lead wins far more often than it does in self-play. So labels go through a steeper curve, which
 * gives small lasting advantages more of the loss, and the tactics that any long search finds less.
 */
const LABEL_SHARPNESS = 2;
/** The value goes through one too, which is just so steep that its scale, and so the margins, stay as they are. */
const VALUE_SHARPNESS = 1.75;

/** The mean distance, in logits, from a value to its target at a volatility of 0. */
const USUAL_ERROR = 0.7;
/** Beyond this logit a game is as good as decided, and no error counts. */
const SURE = 3;
/** Without it, the volatility of a decided game would fall for ever. */
const LEAST_ERROR = 0.1;

export function labelRate(score: number): number {
  return winRate(LABEL_SHARPNESS * score);
}

export function crossEntropy(logit: number, target: number): number {
  return Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - logit * target;
}

export function crossEntropyGradient(logit: number, target: number): number {
  return chanceOf(logit) - target;
}

export function valueLoss(logit: number, target: number): number {
  return crossEntropy(VALUE_SHARPNESS * logit, target);
}

/** It leaves out the factor of the sharpness, which would only shift the balance with the other outputs. */
export function valueGradient(logit: number, target: number): number {
  return crossEntropyGradient(VALUE_SHARPNESS * logit, target);
}

function clipped(logit: number): number {
  return Math.min(Math.max(logit, -SURE), SURE);
}

/** How far a value is from its target, over the usual. */
export function relativeError(logit: number, target: number): number {
  const label = Math.log(target / (1 - target)) / LABEL_SHARPNESS;
  return (LEAST_ERROR + Math.abs(clipped(label) - clipped(logit))) / USUAL_ERROR;
}

/** Of `volatility + error / exp(volatility)`, the loss if errors are spread exponentially. A wild one counts less. */
export function volatilityGradient(volatility: number, error: number): number {
  return Math.max(1 - error / Math.exp(volatility), -SURE);
}

/**
 * Returns the cross-entropy of the first `count` logits, and writes its gradient times `weight`. The `shares` are the
 * targets of the first moves, and the others have none.
 */
export function policyLoss(
  logits: Float32Array,
  count: number,
  shares: readonly number[],
  gradient: Float32Array,
  weight: number,
): number {
  let total = 0;
  for (let move = 0; move < count; move++) {
    gradient[move] = Math.exp(logits[move] - logits[0]);
    total += gradient[move];
  }
  for (let move = 0; move < count; move++) gradient[move] *= weight / total;
  let loss = Math.log(total);
  for (let move = 0; move < shares.length; move++) {
    gradient[move] -= weight * shares[move];
    loss -= shares[move] * (logits[move] - logits[0]);
  }
  return loss;
}
