/** How the formats write a game's facts. */

import { InputError } from '../game/errors.js';
import { parsePoints } from '../game/notation.js';
import type { Size } from '../game/types.js';
import type { GameInfo } from '../record/record.js';

/** Those that have a value. Files fill an empty field with a dash or a question mark. */
export function filledFacts(facts: Readonly<Record<string, string | undefined>>): Record<string, string> {
  const isFilled = (fact: [string, string | undefined]): fact is [string, string] =>
    /[^-?.\s]/.test(fact[1] ?? '');
  return Object.fromEntries(Object.entries(facts).filter(isFilled));
}

/** RenjuNet's way: for each chance, `R` or `+` if the players swapped and `-` if not. Undefined for other text. */
export function parseSwaps(text: string): GameInfo['swaps'] {
  return /^[R+-]{1,20}$/i.test(text) ? Array.from(text, (mark) => mark !== '-') : undefined;
}

export function formatSwaps(swaps: GameInfo['swaps'] = []): string {
  return swaps.map((isTaken) => (isTaken ? 'R' : '-')).join('');
}

/** Points by name, as in `j7 g7`. Undefined for any other text: a game is never refused over its offers. */
export function parseOffers(text: string, size: Size): GameInfo['offers'] {
  try {
    const offers = parsePoints(text, size);
    return offers.length > 0 ? offers : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
