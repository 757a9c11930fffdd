/** The things that an import writes or reports. */

import { InputError } from '../game/errors.js';
import type { CheckedGame } from './games.js';
import type { KeyedEntry } from './positions.js';

export type Item =
  /** With what its comments, labels and variations say of positions. */
  | { readonly kind: 'game'; readonly game: CheckedGame; readonly notes: readonly KeyedEntry[] }
  /** A `finding` comes from another of our databases, and may hold facts. */
  | ({ readonly kind: 'position' | 'finding' } & KeyedEntry)
  | { readonly kind: 'fault' | 'warning'; readonly message: string }
  /** The rule of a file that names none. */
  | { readonly kind: 'assumed'; readonly rule: string }
  | { readonly kind: 'passed over'; readonly name: string };

/** A fault is an item too, and ends only these items. `place` goes before each fault and warning. */
export function* reportingFaults(place: string, items: () => Iterable<Item>): Generator<Item> {
  const placed = (message: string): string => (place ? `${place}: ${message}` : message);
  try {
    for (const item of items()) yield 'message' in item ? { ...item, message: placed(item.message) } : item;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { kind: 'fault', message: placed(error.message) };
  }
}
