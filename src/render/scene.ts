import type { Game } from '../game/game.js';
import { cellOf, samePoint } from '../game/geometry.js';
import type { Coords } from '../game/notation.js';
import { SIDES } from '../game/sides.js';
import { namedThreats } from '../game/threats.js';
import type { Move, Point, Side, Size } from '../game/types.js';
import type { Label, Mark, Notes } from '../record/record.js';
import type { LateStone } from '../record/replay.js';

/** All that a picture shows. The terminal, SVG and PNG draw the same scene. */
export interface Scene {
  readonly size: Size;
  readonly coords?: Coords;
  /** One at most on a point. */
  readonly stones: readonly DrawnStone[];
  /** The stones of each threat, in order along its line. */
  readonly threats: readonly (readonly Point[])[];
  readonly forbidden: readonly Point[];
  readonly labels: readonly Label[];
}

export interface DrawnStone {
  readonly point: Point;
  readonly colour: 'black' | 'white';
  readonly number?: number;
  /** `last`: of the latest turn. `winning`: in the row that won. `planned`: of a line not yet played. */
  readonly role?: 'last' | 'winning' | 'planned';
}

export interface SceneOptions {
  readonly coords?: Coords;
  /** Number the stones by their moves. */
  readonly numbers?: boolean;
  readonly threats?: boolean;
  /** On by default. */
  readonly forbidden?: boolean;
  /** Legal moves from this position, numbered from 1. */
  readonly line?: readonly Move[];
  readonly labels?: readonly Label[];
  /** The stones that a reason concerns. They stand out as threats do, and in their place. */
  readonly marked?: readonly Point[];
  readonly afterEnd?: readonly LateStone[];
}

const MARK_SIGNS: Readonly<Record<Mark['shape'], string>> = {
  circle: '○',
  square: '□',
  triangle: '△',
  cross: '×',
};

export function sceneOf(game: Game, options: SceneOptions = {}): Scene {
  const { coords, numbers, threats, forbidden = true, line = [], labels = [], afterEnd = [] } = options;
  const { marked = [] } = options;
  const stones = new Map<number, DrawnStone>();
  const keyOf = (point: Point): number => cellOf(game.size, point);
  const put = (point: Point, side: Side, marks: Partial<DrawnStone> = {}): void => {
    stones.set(keyOf(point), { point, colour: game.rule.colours[side], ...marks });
  };
  const mark = (point: Point, marks: Partial<DrawnStone>): void => {
    const stone = stones.get(keyOf(point));
    if (stone) stones.set(keyOf(point), { ...stone, ...marks });
  };

  for (const side of SIDES) for (const point of game.stones(side)) put(point, side);
  for (const { point, side } of afterEnd) put(point, side);
  const played = [...game.moves, ...afterEnd.map(({ point }) => point)];
  for (const [index, move] of played.entries())
    if (numbers && move !== 'pass') mark(move, { number: index + 1 });
  for (const point of game.winningStones()) mark(point, { role: 'winning' });
  const latest = afterEnd.length > 0 ? [afterEnd[afterEnd.length - 1].point] : lastTurn(game);
  for (const point of latest) if (stones.get(keyOf(point))?.role === undefined) mark(point, { role: 'last' });

  let future = game;
  for (const [index, move] of line.entries()) {
    if (move !== 'pass' && !stones.has(keyOf(move)))
      put(move, future.toMove, { number: index + 1, role: 'planned' });
    future = future.play(move, coords);
  }
  return {
    size: game.size,
    coords,
    stones: [...stones.values()],
    threats:
      marked.length > 0
        ? marked.map((stone) => [stone, stone])
        : threats
          ? namedThreats(game).map((threat) => threat.stones)
          : [],
    forbidden: forbidden ? game.forbidden().filter((point) => !stones.has(keyOf(point))) : [],
    labels,
  };
}

/** A node's labels, and its marks as labels where a point has none. */
export function labelsOf({ labels = [], marks = [] }: Notes): Label[] {
  const bare = marks.filter(({ point }) => !labels.some((label) => samePoint(label.point, point)));
  return [...labels, ...bare.map(({ point, shape }) => ({ point, text: MARK_SIGNS[shape] }))];
}

/** The stones of the latest turn, as far as it has been played. */
function lastTurn({ lastMove, previous }: Game): Point[] {
  const followsOwnStone = previous?.previous?.toMove === previous?.toMove;
  return [lastMove, followsOwnStone ? previous?.lastMove : null].filter((move) => !!move && move !== 'pass');
}

/** The dots that help the eye on a wooden board. */
export function starPoints({ width, height }: Size): Point[] {
  const linesOf = (side: number): number[] => {
    const margin = side >= 13 ? 3 : 2;
    const middle = side % 2 === 1 ? [side >> 1] : [];
    return side < 9 ? middle : [margin, ...middle, side - 1 - margin];
  };
  const centre = { x: (width - 1) / 2, y: (height - 1) / 2 };
  const isOnSide = (point: Point): boolean =>
    !samePoint(point, centre) && (point.x === centre.x || point.y === centre.y);
  const points = linesOf(height).flatMap((y) => linesOf(width).map((x) => ({ x, y })));
  return points.filter((point) => Math.min(width, height) >= 19 || !isOnSide(point));
}
