import { InputError } from '../game/errors.js';

/** For a file, and for all that a ZIP unpacks to. */
export const MAX_FILE_BYTES = 256 * 2 ** 20;

const LIMITS = {
  'games in a file': 1_000_000,
  'nodes in a game': 10_000_000,
  'moves in a line': 10_000,
  'levels of nesting': 10_000,
  'levels of XML': 100,
  'setup stones in a game': 100_000,
  'characters in a line': 100_000,
} as const;

export function checkLimit(count: number, kind: keyof typeof LIMITS): void {
  if (count > LIMITS[kind]) {
    throw new InputError(`more than the limit of ${LIMITS[kind].toLocaleString('en')} ${kind}`);
  }
}

export function megabytes(bytes: number): string {
  return `${Number((bytes / 2 ** 20).toPrecision(3))} MB`;
}
