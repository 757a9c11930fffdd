// The links of a position, found by placing each second stone on a board of its own and reading the patterns there.
import { Board } from '../../src/board/board.js';
import { LINES } from '../../src/game/geometry.js';
import type { Rule } from '../../src/game/types.js';
import { loadKernels } from '../../src/hosts/assets.js';
import * as patterns from '../../src/kernels/patterns.js';

export interface Link {
  readonly far: number;
  readonly row: number;
}

const LEVELS = [0, 0, 0, 0, 1, 2, 2, 3, 4, 4, 5, 5, 6, 7, 7, 7];
const OFFSETS = [-4, -3, -2, -1, 1, 2, 3, 4];
const DIRECTIONS = [0, 1, 2, 3];

const scratch = new Board(loadKernels());

const patternOf = (board: Board, cell: number, side: number, direction: number): number =>
  (board.patterns(cell, side) >> (4 * direction)) & 15;

function levelAcross(board: Board, cell: number, side: number, direction: number) {
  const others = DIRECTIONS.filter((other) => other !== direction);
  return Math.max(...others.map((other) => LEVELS[patternOf(board, cell, side, other)]));
}

function leastLinked(rule: Rule, pattern: number) {
  const steps =
    rule.rowLength === 6
      ? [patterns.SIX_FOUR, patterns.SIX_FIVE]
      : [patterns.CLOSED_THREE, patterns.CLOSED_FOUR, patterns.WINNING_ROW];
  return steps.find((step) => step > pattern) ?? steps[steps.length - 1];
}

/** The empty cells in line with one, up to an enemy stone or the edge. */
function cellsInLine(board: Board, cell: number, side: number, direction: number) {
  const { x, y } = board.pointOf(cell);
  const along = (offset: number) => {
    const column = x + offset * LINES[direction].x;
    const row = y + offset * LINES[direction].y;
    return column < 0 || column >= board.width || row < 0 || row * board.width >= board.area
      ? -1
      : row * board.width + column;
  };
  const isOpen = (offset: number) => [0, side + 1].includes(board.cells[along(offset)]);
  const isReached = (offset: number) =>
    OFFSETS.filter((nearer) => nearer / offset > 0 && nearer / offset <= 1).every(isOpen);
  return OFFSETS.filter(isReached)
    .map(along)
    .filter((far) => board.cells[far] === 0);
}

function pairPattern(board: Board, cell: number, far: number, side: number, direction: number) {
  const cells = board.cells.slice(0, board.area);
  cells[far] = side + 1;
  const size = { width: board.width, height: board.area / board.width };
  const turn = { toMove: 'first', stonesLeft: 1, captured: { first: 0, second: 0 }, recent: [] } as const;
  scratch.load({ rule: board.rule, size, cells, ...turn });
  return patternOf(scratch, cell, side, direction);
}

function linksAlong(board: Board, cell: number, side: number, direction: number) {
  const own = patternOf(board, cell, side, direction);
  if (own < patterns.CLOSED_TWO) return [];
  return cellsInLine(board, cell, side, direction).flatMap((far) => {
    const pair = pairPattern(board, cell, far, side, direction);
    const level = levelAcross(board, far, side, direction);
    if (pair < leastLinked(board.rule, own) || (level === 0 && own < patterns.OPEN_THREE)) return [];
    const fields = [
      side ^ board.side,
      levelAcross(board, cell, side, direction),
      pair - patterns.CLOSED_THREE,
      level,
      levelAcross(board, far, side ^ 1, direction),
    ];
    return [{ far, row: fields.reduce((row, field) => 8 * row + field) }];
  });
}

/** For each cell its links, or undefined if it is not forcing. */
export function linksOf(board: Board): (Link[] | undefined)[] {
  const threats =
    patterns.WINS | patterns.MAKES_FOUR | (board.rule.rowLength === 6 ? 0 : patterns.MAKES_THREE);
  return Array.from({ length: board.area }, (_, cell) => {
    const sides = [0, 1].filter((side) => board.flags(cell, side) & threats);
    if (sides.length === 0) return undefined;
    return sides.flatMap((side) =>
      DIRECTIONS.flatMap((direction) => linksAlong(board, cell, side, direction)),
    );
  });
}
