import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { centreOf, DIRECTIONS, distance, LINES, samePoint } from '../game/geometry.js';
import type { Grid } from '../game/grid.js';
import { makesWinningRow } from '../game/rows.js';
import { opponent } from '../game/sides.js';
import type { Point, Side } from '../game/types.js';
import type { SearchRequest } from '../search/types.js';

type Choice = Pick<SearchRequest, 'only' | 'exclude'>;

const WIN = 1e9;
const BLOCK = 1e8;

/** A turn found without a search: a win, else a block, else the busiest point beside the stones. */
export function fallbackTurn(game: Game, choice: Choice = {}): Point[] {
  const stone = fallbackStone(game, choice);
  if (game.stonesLeft === 1) return [stone];
  const next = game.play(stone);
  return next.result ? [stone] : [stone, fallbackStone(next, { exclude: choice.exclude })];
}

/** Whether these stones are one whole turn, within the choice and on no forbidden point. */
export function isLegalTurn(game: Game, turn: readonly Point[], { only, exclude }: Choice = {}): boolean {
  if (turn.length === 0) return false;
  const [stone, ...rest] = turn;
  if (!game.allows(stone) || isAmong(stone, exclude) || (only && !isAmong(stone, only))) return false;
  const next = game.play(stone);
  const isOver = next.result !== null || game.stonesLeft === 1;
  return isOver ? rest.length === 0 : isLegalTurn(next, rest, { exclude });
}

export function isAmong(point: Point, points: readonly Point[] = []): boolean {
  return points.some((other) => samePoint(point, other));
}

function fallbackStone(game: Game, { only, exclude }: Choice): Point {
  const grid = game.grid();
  const ranked = (only ?? grid.pointsWith('empty'))
    .filter((point) => !isAmong(point, exclude))
    .map((point) => ({ point, urgency: urgency(game, grid, point) }))
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ point }) => point);
  // In Renju every point left may be forbidden, and one of them must still be named.
  const stone = ranked.find((point) => game.allows(point)) ?? ranked.find((point) => !game.whyIllegal(point));
  if (!stone) throw new InputError('every point that could be played is excluded');
  return stone;
}

function urgency({ rule, toMove, size }: Game, grid: Grid, point: Point): number {
  const centrality = -distance(point, centreOf(size)) / size.width;
  if (!DIRECTIONS.some((direction) => isStone(grid, point, direction))) return centrality;
  if (makesWinningRow(grid, rule, point, toMove)) return WIN;
  if (makesWinningRow(grid, rule, point, opponent(toMove))) return BLOCK;
  return 2 * runsThrough(grid, point, toMove) + runsThrough(grid, point, opponent(toMove)) + centrality;
}

function isStone(grid: Grid, point: Point, direction: Point): boolean {
  const content = grid.along(point, direction, 1);
  return content !== 'empty' && content !== 'edge';
}

/** Each further stone in a row counts four times as much. */
function runsThrough(grid: Grid, point: Point, side: Side): number {
  const runs = LINES.map((line) => grid.runFrom(point, line, 1, side) + grid.runFrom(point, line, -1, side));
  return runs.reduce((sum, run) => sum + 4 ** Math.min(run, 5), 0);
}
