/** Reviewing every game of a file. */

import type { LazyRecord } from '../formats/collection.js';
import { InputError } from '../game/errors.js';
import type { Coords } from '../game/notation.js';
import type { GameRecord } from '../record/record.js';
import type { GameTree } from '../record/tree.js';
import { annotate } from './annotate.js';
import type { Review } from './model.js';

export interface ReviewedGame {
  readonly tree: GameTree;
  readonly review: Review;
}

/** In order, until the signal aborts. A game that cannot be reviewed gives its fault, and the rest go on. */
export async function* reviewEach(
  games: readonly (() => GameTree)[],
  reviewOf: (tree: GameTree) => Promise<Review>,
  signal?: AbortSignal,
): AsyncGenerator<ReviewedGame | InputError> {
  for (const open of games) {
    if (signal?.aborted) return;
    const tree = valueOrFault(open);
    yield tree instanceof InputError ? tree : { tree, review: await reviewOf(tree) };
  }
}

/** Every game that can be read, so that the file loses none: with its review if it has one, else as it was. */
export function* annotatedGames(
  games: readonly LazyRecord[],
  reviews: readonly (ReviewedGame | InputError)[],
  coords?: Coords,
): Generator<GameRecord> {
  for (const [index, read] of games.entries()) {
    const reviewed = reviews[index];
    const isReviewed = reviewed && !(reviewed instanceof InputError);
    const record = isReviewed ? annotate(reviewed.tree, reviewed.review, coords).record : valueOrFault(read);
    if (!(record instanceof InputError)) yield record;
  }
}

function valueOrFault<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
