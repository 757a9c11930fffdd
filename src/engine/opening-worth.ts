/** What the rest of a Renju opening is worth, if both players take each of its steps as well as they can. */

import type { Game } from '../game/game.js';
import { stepsAfter } from '../game/opening-rules.js';
import type { OpeningStep, Point } from '../game/types.js';
import { winRate } from '../search/score.js';
import type { Analysis } from './types.js';

/** After four stones: Black's score for each of the best distinct fifths, best first. */
export interface Fifths {
  readonly fifths: readonly number[];
}

/** What searches have found of a position of four stones, or of White's best fourths after three. */
export type Outlook = Fifths | { readonly fourths: readonly Fifths[] };

/** For people: a position of four stones, by the number of fifths that are offered. */
export interface Offers {
  /** For n offers, the first n. */
  readonly fifths: readonly Point[];
  /** `byCount[n - 1]` is White's win rate if n are offered, and White keeps the worst. */
  readonly byCount: readonly number[];
  /** The counts that leave neither side worth taking. */
  readonly even: readonly number[];
}

export interface Fourth extends Offers {
  readonly move: Point;
}

export interface SearchedFourth extends Fourth {
  /** Of its fifth stones, in the free game. */
  readonly search: Analysis;
}

export interface OpeningAnalysis extends Analysis {
  /** After three stones, the best first. The lines are then single stones, valued for the player who places them. */
  readonly fourths?: readonly SearchedFourth[];
}

/** Within this score (a win rate of 52.5%) neither side is worth taking. */
export const EVEN_SCORE = 20;

/** So many of White's best fourth stones are weighed. A poor one can be the most even, with many offers. */
export const FOURTHS_WEIGHED = 12;

/** The engine declares no more than this, which is enough to even any opening. */
const MOST_DECLARED = 12;

/** Whoever must place one even fifth stone misses by about this score, and the other player picks. */
const EVEN_FIFTH_ERROR = 10;

/** Whether this is the position after so many stones of a game under one of Renju's tournament rules. */
export function isInOpening({ rule, setup, moveCount }: Game, stones: 3 | 4): boolean {
  return !!rule.opening.squares && !setup && moveCount === stones;
}

export function countsUpTo(most: number): number[] {
  return Array.from({ length: Math.min(most, MOST_DECLARED) }, (_, index) => index + 1);
}

export function mostOffers(steps: readonly OpeningStep[]): number {
  const countOf = (step: OpeningStep): number => {
    if (step.kind === 'declare') return countsUpTo(step.most).length;
    if (step.kind === 'swap') return mostOffers(step.instead?.steps ?? []);
    return step.kind === 'offer' ? (step.stones ?? 1) : 1;
  };
  return Math.max(1, ...steps.map(countOf));
}

/** From Black's lines after four stones, best first. */
export function offersOf(
  lines: readonly { readonly moves: readonly Point[]; readonly score: number }[],
): Offers {
  return {
    fifths: lines.map(({ moves }) => moves[0]),
    byCount: lines.map(({ score }) => winRate(-score)),
    even: lines.flatMap(({ score }, index) => (Math.abs(score) <= EVEN_SCORE ? index + 1 : [])),
  };
}

/**
 * After three stones: what each fourth is worth to the player who places it, once the count has been declared and
 * any swap made. A count that comes before the stone is the one that the opener does best to declare.
 */
export function worthsOfFourths({ rule }: Game, fourths: readonly Fifths[]): number[] {
  const steps = stepsAfter(rule.opening.steps, 3);
  const [first, ...rest] = steps;
  const counts = first.kind === 'declare' && fourths.length > 0 ? countsUpTo(first.most) : [];
  const worths = counts.map((count) => worthToBlack(rest, { fourths }, count));
  const declared = counts[worths.indexOf(Math.max(...worths))];
  const afterStone = steps.slice(steps.findIndex(({ kind }) => kind === 'place') + 1);
  return fourths.map((fourth) => 0 - worthToBlack(afterStone, fourth, declared));
}

/** For whoever holds Black before these steps. */
export function worthToBlack(
  [step, ...rest]: readonly OpeningStep[],
  outlook: Outlook,
  declared = 1,
): number {
  const best = step.by === 'first' ? Math.max : Math.min;
  if (step.kind === 'declare') {
    return best(...countsUpTo(step.most).map((count) => worthToBlack(rest, outlook, count)));
  }
  if (step.kind === 'swap') {
    const staying = worthToBlack(rest, outlook, declared);
    return best(staying, -staying, step.instead ? worthToBlack(step.instead.steps, outlook) : staying);
  }
  if ('fourths' in outlook) return best(...outlook.fourths.map((each) => worthToBlack(rest, each, declared)));
  const { fifths } = outlook;
  // White keeps the worst of the offers. A single fifth stone is followed by a swap, so it had better be even.
  if (step.kind === 'offer') return fifths[Math.min(step.stones ?? declared, fifths.length) - 1];
  return Math.min(fifths[0], -EVEN_FIFTH_ERROR);
}
