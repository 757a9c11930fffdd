import { cellWidth, framed } from '../formats/diagram/frame.js';
import { printable } from '../formats/printable.js';
import type { Point } from '../game/types.js';
import type { DrawnStone, Scene } from './scene.js';

/** What is known of one point, and the characters that stand for it in plain text. */
export interface Cell {
  readonly point: Point;
  readonly text: string;
  readonly stone?: DrawnStone;
  readonly inThreat: boolean;
  readonly kind: 'stone' | 'label' | 'forbidden' | 'empty';
}

/** How the parts of a text board are coloured. `cell` must keep the width of the text. */
export interface Paint {
  cell(cell: Cell, width: number): string;
  margin(text: string): string;
}

const PLAIN: Paint = { cell: ({ text }, width) => text.padStart(width), margin: (text) => text };

/** The board as lines of text, with labels on all four sides. Unpainted and unnumbered, it reads back as a diagram. */
export function textBoard(scene: Scene, paint: Paint = PLAIN): string[] {
  const { size, coords } = scene;
  const rows = cellsOf(scene);
  const width = cellWidth(size, Math.max(...rows.flat().map(({ text }) => text.length)), coords);
  const painted = rows.map((cells) => cells.map((cell) => paint.cell(cell, width)));
  return framed(painted, width, coords, paint.margin);
}

function cellsOf({ size, stones, threats, forbidden, labels }: Scene): Cell[][] {
  const rows = Array.from({ length: size.height }, (_, y) =>
    Array.from(
      { length: size.width },
      (_, x): Cell => ({ point: { x, y }, text: '.', kind: 'empty', inThreat: false }),
    ),
  );
  const change = ({ x, y }: Point, changes: Partial<Cell>): void => {
    if (rows[y]?.[x]) rows[y][x] = { ...rows[y][x], ...changes };
  };
  for (const point of forbidden) change(point, { kind: 'forbidden', text: '×' });
  // A wide character would push its row out of line.
  for (const { point, text } of labels)
    change(point, {
      kind: 'label',
      text: printable(text)
        .slice(0, 2)
        .replace(/[^ -\u052f]+/, '?'),
    });
  for (const stone of stones) {
    change(stone.point, {
      kind: 'stone',
      stone,
      text: `${stone.colour === 'black' ? 'X' : 'O'}${stone.number ?? ''}`,
    });
  }
  for (const point of threats.flat()) change(point, { inThreat: true });
  return rows;
}
