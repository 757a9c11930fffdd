import { type Book, shapeOf } from '../../book/book.js';
import type { Engine } from '../../engine/engine.js';
import { withSomeLimit } from '../../engine/limits.js';
import type { Limits } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import { centreOf } from '../../game/geometry.js';
import type { Point } from '../../game/types.js';
import { nearbyPoints } from '../../play/balance.js';

export interface Growth {
  /** How many positions to add. */
  readonly positions: number;
  /** How many turns to keep for each. */
  readonly lines: number;
  /** For each position's search. */
  readonly limits: Limits;
  /** The `shapeOf` each position that must stay out of the book. */
  readonly avoid: ReadonlySet<string>;
  readonly signal?: AbortSignal;
  readonly onPosition?: (added: number) => void | Promise<void>;
}

interface Candidate {
  readonly game: Game;
  /** How unlikely a game is to come here: the score given up on the way, and a toll for each turn. */
  readonly cost: number;
}

const USUAL_LIMITS: Limits = { timeMs: 1000 };
const TURN_COST = 60;
/** The second and third stones are a matter of taste, so every near one is followed. */
const FREE_STONES = 3;
const FREE_REACH = 2;
/** Beyond this score the search needs no help. */
const DECIDED_SCORE = 1000;

/**
 * Adds the likeliest positions after `root` that the book lacks. It walks through those that it has
 * without a search, so a second call extends the first. Returns how many it added.
 */
export async function growBook(engine: Engine, book: Book, root: Game, growth: Growth): Promise<number> {
  const frontier: Candidate[] = [{ game: root, cost: 0 }];
  const visited = new Set(growth.avoid);
  let added = 0;
  while (frontier.length > 0 && added < growth.positions) {
    const [candidate] = frontier.sort((a, b) => a.cost - b.cost).splice(0, 1);
    const { game } = candidate;
    const shape = shapeOf(game);
    if (visited.has(shape) || game.result || game.captured.first + game.captured.second > 0) continue;
    visited.add(shape);

    if (book.lookUp(game).length === 0) {
      await searchInto(engine, book, game, growth);
      if (growth.signal?.aborted) break;
      await growth.onPosition?.(++added);
    }
    frontier.push(...successors(book, candidate));
  }
  return added;
}

async function searchInto(
  engine: Engine,
  book: Book,
  game: Game,
  { lines, limits, signal }: Growth,
): Promise<void> {
  engine.clear();
  // No search can tell first stones apart, and players expect the centre.
  const only = game.moveCount === 0 ? [centreOf(game.size)] : undefined;
  const analysis = await engine.analyse(game, {
    ...withSomeLimit(limits, USUAL_LIMITS),
    lines,
    distinct: true,
    only,
    signal,
  });
  if (signal?.aborted) return;
  for (const { moves, score } of analysis.lines) {
    const stones = moves.slice(0, game.stonesLeft);
    if (stones.length === game.stonesLeft) {
      book.add(game.moves as Point[], { stones, score: Math.round(score), depth: analysis.depth });
    }
  }
}

function successors(book: Book, { game, cost }: Candidate): Candidate[] {
  const turns = book.lookUp(game);
  const searched = turns
    .filter(({ score }) => Math.abs(score) < DECIDED_SCORE)
    .map(({ stones, score }) => ({
      game: game.playAll(stones),
      cost: cost + TURN_COST + turns[0].score - score,
    }));
  const isFree = game.moveCount > 0 && game.moveCount < FREE_STONES && game.stonesLeft === 1;
  const free = isFree ? nearbyPoints(game, game.moveCount === 1 ? 1 : FREE_REACH) : [];
  return [...searched, ...free.map((stone) => ({ game: game.play(stone), cost: cost + TURN_COST }))];
}
