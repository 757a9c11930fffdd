/** Hashes of 53 bits, so that JavaScript's numbers hold them exactly. Files store them: they never change. */

import type { Game } from '../game/game.js';
import { opponent, SIDES } from '../game/sides.js';
import { type Symmetry, symmetriesOf, transform } from '../game/symmetry.js';
import type { Point, Setup, Side } from '../game/types.js';
import { type Variant, variantName } from './variant.js';

/** All of a position but its stones. */
export type TurnState = Pick<Setup, 'toMove' | 'captured' | 'stonesLeft'>;

const GOLDEN = 0x9e3779b9;

/** A point as one number, on a board of any size. */
export function codeOf({ x, y }: Point): number {
  return x * 64 + y;
}

export function pointOf(code: number): Point {
  return { x: code >> 6, y: code & 63 };
}

export function hashOfText(text: string): number {
  let [high, low] = [1, 2];
  for (let index = 0; index < text.length; index++) {
    low = scramble(low ^ text.charCodeAt(index));
    high = scramble(high + GOLDEN) ^ low ^ text.charCodeAt(index);
  }
  return joined(high, low);
}

/** The hash of a set of stones in each of the board's orientations. The least stands for them all. */
export class StonesHash {
  private readonly symmetries: readonly Symmetry[];
  private readonly high: Int32Array;
  private readonly low: Int32Array;
  private readonly salt: number;

  constructor(
    private readonly variant: Variant,
    stones: Pick<Setup, Side>,
  ) {
    this.symmetries = symmetriesOf(variant.size);
    this.high = new Int32Array(this.symmetries.length);
    this.low = new Int32Array(this.symmetries.length);
    this.salt = hashOfText(variantName(variant)) | 0;
    for (const side of SIDES) for (const point of stones[side]) this.toggle(point, side);
  }

  /** What turns the board into the orientation in which it is stored. */
  get symmetry(): Symmetry {
    return this.symmetries[this.least()];
  }

  hash({ toMove, stonesLeft = 1, captured }: TurnState): number {
    const turn = (captured.first << 17) + (captured.second << 3) + stonesLeft * 2 + SIDES.indexOf(toMove);
    const salt = scramble(this.salt ^ turn);
    const least = this.least();
    return joined(this.high[least] ^ scramble(this.salt + GOLDEN), this.low[least] ^ salt);
  }

  /** Places a stone, or lifts it. */
  toggle(point: Point, side: Side): void {
    for (let index = 0; index < this.symmetries.length; index++) {
      const image = transform(point, this.symmetries[index], this.variant.size);
      const stone = codeOf(image) * 2 + (side === 'first' ? 1 : 2);
      this.high[index] ^= scramble(stone + GOLDEN);
      this.low[index] ^= scramble(stone);
    }
  }

  /** Makes the last move of `game`, or takes it back. */
  toggleMove({ previous, lastMove, removed }: Game): void {
    if (!previous || !lastMove || lastMove === 'pass') return;
    this.toggle(lastMove, previous.toMove);
    for (const point of removed) this.toggle(point, previous.at(point) ?? previous.toMove);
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

/** The hash of the position after a stone on each empty point. Without captures that needs no referee. */
export function nextHashes(game: Game): { point: Point; hash: number }[] {
  const { rule, toMove, captured, stonesLeft } = game;
  const stones = new StonesHash(game, game.toSetup());
  const turn: TurnState =
    stonesLeft > 1
      ? { toMove, captured, stonesLeft: stonesLeft - 1 }
      : { toMove: opponent(toMove), captured, stonesLeft: rule.stonesPerTurn };
  const empty = game.grid().pointsWith('empty');
  return (rule.captures ? empty.filter((point) => !game.whyIllegal(point)) : empty).map((point) => {
    const after = rule.captures && game.play(point);
    const toggle = (): void => (after ? stones.toggleMove(after) : stones.toggle(point, toMove));
    toggle();
    const hash = stones.hash(after || turn);
    toggle();
    return { point, hash };
  });
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function joined(high: number, low: number): number {
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
