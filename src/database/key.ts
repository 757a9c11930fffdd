import type { Game } from '../game/game.js';
import { SIDES } from '../game/sides.js';
import { inverse, type Symmetry, transform } from '../game/symmetry.js';
import type { Point, Setup, Side, Size } from '../game/types.js';
import { codeOf, pointOf, StonesHash } from './hash.js';
import { type Variant, variantName } from './variant.js';

/** Names a position whatever its orientation and move order, and turns points to and from the stored board. */
export class PositionKey {
  readonly variant: string;
  readonly hash: number;
  /** The whole position, so that two with one hash are never confused. `setupOf` reads it. */
  readonly stones: Uint8Array;
  private readonly symmetry: Symmetry;
  private readonly size: Size;

  constructor(variant: Variant, setup: Setup) {
    const hashes = new StonesHash(variant, setup);
    this.variant = variantName(variant);
    this.size = variant.size;
    this.hash = hashes.hash(setup);
    this.symmetry = hashes.symmetry;

    const { first, toMove, stonesLeft = 1, captured } = setup;
    const codes = (side: Side): number[] =>
      setup[side].map((point) => this.code(point)).sort((a, b) => a - b);
    const head = [SIDES.indexOf(toMove) + 2 * stonesLeft, captured.first, captured.second, first.length];
    const words = [...head, ...codes('first'), ...codes('second')];
    this.stones = new Uint8Array(2 * words.length);
    for (const [index, word] of words.entries()) {
      this.stones[2 * index] = word >> 8;
      this.stones[2 * index + 1] = word;
    }
  }

  static of(game: Game): PositionKey {
    return new PositionKey(game, game.toSetup());
  }

  /** A point of the caller's board, as it is stored. */
  code(point: Point): number {
    return codeOf(transform(point, this.symmetry, this.size));
  }

  /** A stored point, on the caller's board. */
  point(code: number): Point {
    return transform(pointOf(code), inverse(this.symmetry), this.size);
  }
}

/** A position in its stored orientation. */
export function setupOf(stones: Uint8Array): Setup {
  const [turn, first, second, firstCount, ...codes] = Array.from(
    { length: stones.length / 2 },
    (_, index) => (stones[2 * index] << 8) | stones[2 * index + 1],
  );
  return {
    first: codes.slice(0, firstCount).map(pointOf),
    second: codes.slice(firstCount).map(pointOf),
    toMove: SIDES[turn & 1],
    stonesLeft: turn >> 1,
    captured: { first, second },
  };
}
