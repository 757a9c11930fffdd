/** Hashes of 53 bits, so that JavaScript's numbers hold them exactly. Files store them: they never change. */

import type { Game } from '../game/game.js';
import { allPoints } from '../game/geometry.js';
import { opponent, SIDES } from '../game/sides.js';
import { SYMMETRIES, type Symmetry, symmetriesOf, transform } from '../game/symmetry.js';
import type { Point, Setup, Side, Size } from '../game/types.js';
import { type Variant, variantName } from './variant.js';

/** All of a position but its stones. */
export type TurnState = Pick<Setup, 'toMove' | 'captured' | 'stonesLeft'>;

const GOLDEN = 0x9e3779b9;
const CODES = 64 * 64;

/** A point as one number, on a board of any size. */
export function codeOf({ x, y }: Point): number {
  return x * 64 + y;
}

export function pointOf(code: number): Point {
  return { x: code >> 6, y: code & 63 };
}

export function hashOfText(text: string): number {
  return hashOfCodes(text.length, (index) => text.charCodeAt(index));
}

export function hashOfBytes(bytes: Uint8Array): number {
  return hashOfCodes(bytes.length, (index) => bytes[index]);
}

function hashOfCodes(length: number, codeAt: (index: number) => number): number {
  let [high, low] = [1, 2];
  for (let index = 0; index < length; index++) {
    const code = codeAt(index);
    low = scramble(low ^ code);
    high = scramble(high + GOLDEN) ^ low ^ code;
  }
  return joined(high, low);
}

/** What a stone adds to each half of a hash, by `2 * code + 1` for the first side and `+ 2` for the second. */
const STONES_HIGH = Int32Array.from({ length: 2 * CODES + 1 }, (_, stone) => scramble(stone + GOLDEN));
const STONES_LOW = Int32Array.from(STONES_HIGH, (_, stone) => scramble(stone));

const imagesBySize = new Map<number, Uint16Array>();
const salts = new Map<string, number>();

/** At `8 * code + index`: the code of that point in each of the board's orientations. */
function imagesOn(size: Size): Uint16Array {
  const name = size.width * 64 + size.height;
  let images = imagesBySize.get(name);
  if (images) return images;
  images = new Uint16Array(8 * CODES);
  for (const point of allPoints(size)) {
    for (const [index, symmetry] of symmetriesOf(size).entries())
      images[8 * codeOf(point) + index] = codeOf(transform(point, symmetry, size));
  }
  imagesBySize.set(name, images);
  return images;
}

/** The hash of a set of stones in each of the board's orientations. The least stands for them all. */
export class StonesHash {
  readonly variant: string;
  private readonly images: Uint16Array;
  private readonly high: Int32Array;
  private readonly low: Int32Array;
  private readonly salt: number;

  constructor(variant: Variant, stones: Pick<Setup, Side>) {
    this.variant = variantName(variant);
    this.images = imagesOn(variant.size);
    this.high = new Int32Array(symmetriesOf(variant.size).length);
    this.low = new Int32Array(this.high.length);
    this.salt = salts.get(this.variant) ?? hashOfText(this.variant) | 0;
    salts.set(this.variant, this.salt);
    for (const side of SIDES) for (const point of stones[side]) this.toggle(point, side);
  }

  /** What turns the board into the orientation in which it is stored. */
  get symmetry(): Symmetry {
    return SYMMETRIES[this.least()];
  }

  hash(turn: TurnState): number {
    const least = this.least();
    return this.salted(this.high[least], this.low[least], turn);
  }

  /** As `hash` with one more stone, which a walk asks of every empty point. */
  hashWith(point: Point, side: Side, turn: TurnState): number {
    const { images, high, low } = this;
    const start = 8 * codeOf(point);
    const colour = side === 'first' ? 1 : 2;
    let leastHigh = 0;
    let leastLow = 0;
    for (let index = 0; index < high.length; index++) {
      const stone = images[start + index] * 2 + colour;
      const nextHigh = high[index] ^ STONES_HIGH[stone];
      const nextLow = low[index] ^ STONES_LOW[stone];
      if (index > 0 && (nextHigh > leastHigh || (nextHigh === leastHigh && nextLow >= leastLow))) continue;
      leastHigh = nextHigh;
      leastLow = nextLow;
    }
    return this.salted(leastHigh, leastLow, turn);
  }

  /** Places a stone, or lifts it. */
  toggle(point: Point, side: Side): void {
    const { images, high, low } = this;
    const start = 8 * codeOf(point);
    const colour = side === 'first' ? 1 : 2;
    for (let index = 0; index < high.length; index++) {
      const stone = images[start + index] * 2 + colour;
      high[index] ^= STONES_HIGH[stone];
      low[index] ^= STONES_LOW[stone];
    }
  }

  /** Makes the last move of `game`, or takes it back. */
  toggleMove({ previous, lastMove, removed }: Game): void {
    if (!previous || !lastMove || lastMove === 'pass') return;
    this.toggle(lastMove, previous.toMove);
    for (const point of removed) this.toggle(point, previous.at(point) ?? previous.toMove);
  }

  private salted(high: number, low: number, { toMove, stonesLeft = 1, captured }: TurnState): number {
    const turn =
      (captured.first << 17) + (captured.second << 3) + stonesLeft * 2 + Number(toMove !== 'first');
    return joined(high ^ scramble(this.salt + GOLDEN), low ^ scramble(this.salt ^ turn));
  }

  private least(): number {
    const { high, low } = this;
    let least = 0;
    for (let index = 1; index < high.length; index++) {
      if (high[index] < high[least] || (high[index] === high[least] && low[index] < low[least]))
        least = index;
    }
    return least;
  }
}

/** The hash of the position after a stone on each empty point. */
export function nextHashes(game: Game): { point: Point; hash: number }[] {
  const stones = new StonesHash(game, game.toSetup());
  const empty = game.grid().pointsWith('empty');
  if (!game.rule.captures)
    return hashesAfter(game, stones, empty).map((hash, index) => ({ point: empty[index], hash }));
  return empty
    .filter((point) => !game.whyIllegal(point))
    .map((point) => {
      const after = game.play(point);
      stones.toggleMove(after);
      const hash = stones.hash(after);
      stones.toggleMove(after);
      return { point, hash };
    });
}

/** After a stone on each of these points. Without captures that needs no referee. */
export function hashesAfter(game: Game, stones: StonesHash, points: readonly Point[]): number[] {
  const { rule, toMove, captured, stonesLeft } = game;
  const turn: TurnState =
    stonesLeft > 1
      ? { toMove, captured, stonesLeft: stonesLeft - 1 }
      : { toMove: opponent(toMove), captured, stonesLeft: rule.stonesPerTurn };
  return points.map((point) => stones.hashWith(point, toMove, turn));
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function joined(high: number, low: number): number {
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
