import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { formatSize } from '../game/notation.js';
import { pick, seededRandom } from '../game/random.js';
import { SIDES, sideOfStone } from '../game/sides.js';
import { inverse, symmetriesOf, transform } from '../game/symmetry.js';
import type { Point, Rule, Size } from '../game/types.js';

/** A turn that a search found good, with its score for the side that plays it. */
export interface BookTurn {
  readonly stones: readonly Point[];
  readonly score: number;
  readonly depth: number;
}

/** A position, as one way to reach it with no capture, and its turns. */
export interface BookEntry {
  readonly moves: readonly Point[];
  readonly turns: BookTurn[];
}

/** Searched positions of one rule and size. One entry serves every order of its moves, and every mirror image. */
export class Book {
  private readonly byStones = new Map<string, BookEntry>();

  constructor(
    readonly rule: Rule,
    readonly size: Size,
  ) {}

  get entries(): BookEntry[] {
    return [...this.byStones.values()];
  }

  /** It needs no referee, so that reading a book costs the first move next to nothing. */
  add(moves: readonly Point[], turn: BookTurn): void {
    const entry = this.byStones.get(this.keyOf(moves)) ?? { moves, turns: [] };
    entry.turns.push(turn);
    this.byStones.set(this.keyOf(moves), entry);
  }

  /** As `entries`, with each position's best turn first, whatever their order in the file. */
  get rankedEntries(): BookEntry[] {
    return this.entries.map(({ moves, turns }) => ({
      moves,
      turns: turns.toSorted((a, b) => b.score - a.score),
    }));
  }

  checkIsFor(rule: Rule = this.rule, size: Size = this.size): void {
    const own = `${this.rule.name} on ${formatSize(this.size)}`;
    const wanted = `${rule.name} on ${formatSize(size)}`;
    if (own !== wanted) throw new InputError(`the book is for ${own}, not ${wanted}`);
  }

  /** The book's turns as this game's board shows them, best first. A symmetric position has each more than once. */
  lookUp(game: Game): BookTurn[] {
    const { rule, size } = this;
    if (game.rule.name !== rule.name || game.size.width !== size.width || game.size.height !== size.height) {
      throw new InputError(`the book is for ${rule.name} on ${size.width}x${size.height}`);
    }
    const moves = plainMoves(game);
    if (!moves) return [];
    const turns = symmetriesOf(size).flatMap((symmetry) => {
      const entry = this.byStones.get(this.keyOf(moves.map((move) => transform(move, symmetry, size))));
      return (entry?.turns ?? []).map((turn) => ({
        ...turn,
        stones: turn.stones.map((stone) => transform(stone, inverse(symmetry), size)),
      }));
    });
    const distinct = new Map(turns.map((turn) => [pointsKey(turn.stones), turn]));
    return [...distinct.values()]
      .filter(({ stones }) => stones.every((stone) => game.allows(stone)))
      .sort((a, b) => b.score - a.score);
  }

  /** The best turn, where the book has one. The seed chooses among equals. */
  turnFor(game: Game, seed = 0): readonly Point[] | undefined {
    const turns = this.lookUp(game);
    const best = turns.filter(({ score }) => score === turns[0].score);
    return best.length > 0 ? pick(seededRandom(seed), best).stones : undefined;
  }

  private keyOf(moves: readonly Point[]): string {
    return SIDES.map((side) =>
      pointsKey(moves.filter((_, index) => sideOfStone(this.rule, index) === side)),
    ).join('/');
  }
}

/** The stones in an order that the sides could have played. A capture or a pass leaves none. */
function plainMoves(game: Game): Point[] | undefined {
  if (game.result || game.captured.first + game.captured.second > 0) return undefined;
  const unplaced = { first: game.stones('first'), second: game.stones('second') };
  const moves: Point[] = [];
  for (;;) {
    const side = sideOfStone(game.rule, moves.length);
    const stone = unplaced[side].pop();
    if (stone) moves.push(stone);
    else
      return side === game.toMove && unplaced.first.length + unplaced.second.length === 0 ? moves : undefined;
  }
}

/** The same for two boards exactly when one is a mirror image or a rotation of the other. */
export function shapeOf(game: Game): string {
  const { size } = game;
  const sides = SIDES.map((side) => game.stones(side));
  const images = symmetriesOf(size).map((symmetry) =>
    sides.map((stones) => pointsKey(stones.map((stone) => transform(stone, symmetry, size)))).join('/'),
  );
  return images.sort()[0];
}

function pointsKey(points: readonly Point[]): string {
  return points
    .map(({ x, y }) => `${x},${y}`)
    .sort()
    .join(' ');
}
