/** Kept values as the window reads them, and its words for what to delete. */

import type { Summary } from '../../database/knowledge.js';
import { toRapfi } from '../../database/rapfi.js';
import { BOUNDS } from '../../formats/rapfi/layout.js';
import { InputError, quoted } from '../../game/errors.js';
import { winRate } from '../../search/score.js';

export interface Deletion {
  readonly isDoomed: (summary: Summary) => boolean;
  /** Look on past the positions that stay. */
  readonly searchesOn: boolean;
}

const TAG_LENGTH = 4;

/** What the board shows for the move that led to a position: `w5`, `l*`, `d`, a mark, or its chance to win. */
export function tagOf(summary: Summary): string {
  const { value } = summary;
  const { label } = toRapfi(summary);
  if (label === 'w' || label === 'l') return label + (stonesToEnd(summary) ?? '*');
  if (label || !value || value.bound) return label;
  return `${Math.min(99, Math.floor(100 * winRate(-value.score)))}%`;
}

/** The first character is in the highest byte. */
export function packedTag(summary: Summary): number {
  const characters = [...tagOf(summary).slice(0, TAG_LENGTH)];
  return characters.reduce((packed, character) => packed * 256 + (character.charCodeAt(0) & 127), 0) || -1;
}

/** The value, the depth and the bound. */
export function numbersOf(summary: Summary): string {
  const { value, depth, bound } = toRapfi(summary);
  return `${value} ${depth} ${BOUNDS.indexOf(bound)}`;
}

/** Such as `wlinsteprecursive 5`. With no words, everything. */
export function parseDeletion(text: string): Deletion {
  const [, name = '', recursive, steps] = /^([a-z]*?)\s*(recursive)?\s*(\d*)$/.exec(text.toLowerCase()) ?? [];
  const labelled =
    (labels: string[]) =>
    (summary: Summary): boolean =>
      labels.includes(toRapfi(summary).label);
  const [isDecided, isSettled] = [labelled(['w', 'l']), labelled(['w', 'l', 'd'])];
  const tests = new Map<string, Deletion['isDoomed']>([
    ['w', labelled(['w'])],
    ['l', labelled(['l'])],
    ['wl', isDecided],
    ['wld', isSettled],
    ['nonwl', (summary) => !isDecided(summary)],
    ['nonwld', (summary) => !isSettled(summary)],
    ['wlnostep', (summary) => isDecided(summary) && stonesToEnd(summary) === undefined],
    ['wlinstep', (summary) => (stonesToEnd(summary) ?? Infinity) <= Number(steps)],
  ]);
  const isDoomed = text === '' ? () => true : tests.get(name);
  if (!isDoomed) throw new InputError(`${quoted(text)}: the filters are ${[...tests.keys()].join(', ')}`);
  return { isDoomed, searchesOn: recursive !== undefined };
}

/** Counted from before the move. */
function stonesToEnd({ value }: Summary): number | undefined {
  return typeof value?.mate === 'number' ? Math.abs(value.mate) + 1 : undefined;
}
