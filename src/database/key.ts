import { Game } from '../game/game.js';
import { SIDES } from '../game/sides.js';
import { inverse, type Symmetry, transform } from '../game/symmetry.js';
import type { Point, Setup, Size } from '../game/types.js';
import { codeOf, pointOf, StonesHash } from './hash.js';
import { parseVariant, type Variant } from './variant.js';

type StoredKey = Pick<PositionKey, 'variant' | 'stones'>;

/** Names a position whatever its orientation and move order, and turns points to and from the stored board. */
export class PositionKey {
  readonly variant: string;
  readonly hash: number;
  /** The whole position, so that two with one hash are never confused. `setupOf` reads it. */
  readonly stones: Uint8Array;
  private readonly symmetry: Symmetry;
  private readonly size: Size;

  /** One who keeps the hashes of `setup` up to date may hand them in. */
  constructor(variant: Variant, setup: Setup, hashes: StonesHash = new StonesHash(variant, setup)) {
    this.variant = hashes.variant;
    this.size = variant.size;
    this.hash = hashes.hash(setup);
    this.symmetry = hashes.symmetry;

    const { first, second, toMove, stonesLeft = 1, captured } = setup;
    const words = [SIDES.indexOf(toMove) + 2 * stonesLeft, captured.first, captured.second, first.length];
    this.addInOrder(words, first);
    this.addInOrder(words, second);
    this.stones = new Uint8Array(2 * words.length);
    for (let index = 0; index < words.length; index++) {
      this.stones[2 * index] = words[index] >> 8;
      this.stones[2 * index + 1] = words[index];
    }
  }

  static of(game: Game): PositionKey {
    return new PositionKey(game, game.toSetup());
  }

  equals({ hash, variant, stones }: StoredKey & { readonly hash: number }): boolean {
    const own = this.stones;
    const isAlike = hash === this.hash && variant === this.variant && stones.length === own.length;
    return isAlike && stones.every((byte, index) => byte === own[index]);
  }

  /** A point of the caller's board, as it is stored. */
  code(point: Point): number {
    return codeOf(transform(point, this.symmetry, this.size));
  }

  /** A stored point, on the caller's board. */
  point(code: number): Point {
    return transform(pointOf(code), inverse(this.symmetry), this.size);
  }

  /** By insertion, which for so few is several times as quick as `sort`. */
  private addInOrder(words: number[], points: readonly Point[]): void {
    const start = words.length;
    for (const point of points) {
      const code = this.code(point);
      let index = words.length;
      for (; index > start && words[index - 1] > code; index--) words[index] = words[index - 1];
      words[index] = code;
    }
  }
}

export function keyOfRow({ variant, stones }: StoredKey): PositionKey {
  return new PositionKey(parseVariant(variant), setupOf(stones));
}

export function gameOfRow({ variant, stones }: StoredKey): Game {
  const { rule, size } = parseVariant(variant);
  return Game.start(rule, size, setupOf(stones));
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
