import { samePoint } from '../game/geometry.js';
import { type Scene, starPoints } from './scene.js';
import type { Cell, Paint } from './text-board.js';

/** From the 256-colour palette, which looks the same in a light terminal and a dark one. */
const INK = { black: 16, white: 231, margin: 94, grid: 137, forbidden: 160, label: 19 };
const GROUND = { wood: 179, last: 208, threat: 167, winning: 71, planned: 110 };

/** A wooden board in a terminal's colours. */
export function woodenPaint({ size }: Scene): Paint {
  const stars = starPoints(size);
  return {
    margin: (text) => painted(text, INK.margin),
    cell(cell: Cell, width: number): string {
      const { stone, kind, text, point } = cell;
      if (stone) return paintedStone(cell, stone, width);
      if (kind !== 'empty')
        return painted(text.padStart(width), kind === 'label' ? INK.label : INK.forbidden);
      const isStar = stars.some((star) => samePoint(star, point));
      return painted((isStar ? '+' : '·').padStart(width), isStar ? INK.margin : INK.grid);
    },
  };
}

function paintedStone({ inThreat }: Cell, stone: NonNullable<Cell['stone']>, width: number): string {
  const face = String(stone.number ?? '●');
  const ground = GROUND[inThreat ? 'threat' : (stone.role ?? 'wood')];
  return painted(' '.repeat(width - face.length), INK.grid) + painted(face, INK[stone.colour], ground, true);
}

function painted(text: string, ink: number, ground: number = GROUND.wood, bold = false): string {
  return `\x1b[${bold ? '1;' : ''}38;5;${ink};48;5;${ground}m${text}\x1b[0m`;
}
