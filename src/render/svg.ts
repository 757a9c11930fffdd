import { escapeMarkup } from '../formats/printable.js';
import { samePoint } from '../game/geometry.js';
import { columnName } from '../game/notation.js';
import type { Point, Size } from '../game/types.js';
import type { Label } from '../record/record.js';
import { type DrawnStone, type Scene, starPoints } from './scene.js';

export const CELL = 40;
export const MARGIN = 50;
export const RADIUS = 18.6;
const CAPTION_LINE = 22;
const CAPTION_PADDING = 11;
const FONTS = 'Segoe UI, Helvetica Neue, Noto Sans, DejaVu Sans, Arial, sans-serif';
const COLOUR = {
  grid: '#5d4320',
  margin: '#6d4f23',
  last: '#e5432e',
  threat: '#d92f1c',
  winning: '#17a558',
  forbidden: '#c9201a',
  plan: '#1767c9',
  caption: '#f3e7d0',
  frame: '#3a2c1a',
};
const INK_ON = { black: '#fff', white: '#1b1b1b' };

const DEFINITIONS = `<defs>
<linearGradient id="wood" x2="1" y2="1"><stop stop-color="#efcd8d"/><stop offset="1" stop-color="#dcae62"/></linearGradient>
<radialGradient id="slate" cx=".35" cy=".3" r=".75"><stop stop-color="#62666c"/><stop offset=".45" stop-color="#24262a"/><stop offset="1" stop-color="#0a0a0c"/></radialGradient>
<radialGradient id="shell" cx=".35" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset=".6" stop-color="#f1efe9"/><stop offset="1" stop-color="#c6c3ba"/></radialGradient>
<radialGradient id="shade"><stop offset=".72" stop-color="#2b1a05" stop-opacity=".5"/><stop offset="1" stop-color="#2b1a05" stop-opacity="0"/></radialGradient>
</defs>`;

/** A picture of the board, with lines of text under it. */
export function writeSvg(scene: Scene, caption: readonly string[] = []): string {
  return `${svgAround(scene, svgShapes(scene).join('\n'), caption)}\n`;
}

/** The empty board, with `content` drawn on it. */
export function svgAround(scene: Scene, content: string, caption: readonly string[] = []): string {
  const [width, boardHeight] = [scene.size.width, scene.size.height].map((lines) => at(lines - 1) + MARGIN);
  // A long caption is set smaller, to fit under the board.
  const captionWidth = Math.max(0, ...caption.map(({ length }) => length * 8.4 + 32));
  const scale = Math.min(1, width / Math.max(1, captionWidth));
  const lineHeight = CAPTION_LINE * scale;
  const height = Math.ceil(
    boardHeight + (caption.length > 0 ? caption.length * lineHeight + 2 * CAPTION_PADDING : 0),
  );
  const captionLines = caption.map((line, index) => {
    const y = boardHeight + CAPTION_PADDING + (index + 0.5) * lineHeight;
    return text(width / 2, y, line, 15 * scale, COLOUR.caption, 'normal');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONTS}" text-anchor="middle" role="img">`,
    `<title>${escapeMarkup(caption.join('. ') || 'The board')}</title>`,
    DEFINITIONS,
    `<rect width="${width}" height="${height}" rx="12" fill="${COLOUR.frame}"/>`,
    `<rect x="3" y="3" width="${width - 6}" height="${boardHeight - 6}" rx="9" fill="url(#wood)"/>`,
    ...gridOf(scene.size),
    ...marginsOf(scene),
    content,
    ...captionLines,
    '</svg>',
  ].join('\n');
}

/** All that stands on the board, in the order of drawing. Equal things give equal strings. */
export function svgShapes({ stones, threats, forbidden, labels }: Scene): string[] {
  const stoneAt = (point: Point): DrawnStone | undefined =>
    stones.find((stone) => samePoint(stone.point, point));
  return [
    ...threats.map(threatBand),
    ...stones.filter(({ role }) => role !== 'planned').map(({ point }) => shadow(point)),
    ...stones.map(stoneShape),
    ...forbidden.map(cross),
    ...labels
      .filter(({ point }) => !stoneAt(point)?.number)
      .map((label) => labelShape(label, stoneAt(label.point))),
  ];
}

function at(line: number): number {
  return MARGIN + line * CELL;
}

function gridOf(size: Size): string[] {
  const [right, bottom] = [at(size.width - 1), at(size.height - 1)];
  const columns = Array.from({ length: size.width }, (_, x) => `M${at(x)} ${MARGIN}V${bottom}`);
  const rows = Array.from({ length: size.height }, (_, y) => `M${MARGIN} ${at(y)}H${right}`);
  return [
    `<path d="${columns.join('')}${rows.join('')}" stroke="${COLOUR.grid}" stroke-opacity=".75"/>`,
    `<path d="M${MARGIN} ${MARGIN}H${right}V${bottom}H${MARGIN}Z" fill="none" stroke="${COLOUR.grid}" stroke-width="2"/>`,
    ...starPoints(size).map((point) => circle(point, 3.8, `fill="${COLOUR.grid}"`)),
  ];
}

function marginsOf({ size: { width, height }, coords }: Scene): string[] {
  const label = (x: number, y: number, name: string): string =>
    text(at(x), at(y), name, 14, COLOUR.margin, 'normal');
  const outside = 0.78;
  const letters = Array.from({ length: width }, (_, x) =>
    [-outside, height - 1 + outside].map((y) => label(x, y, columnName(x, coords))),
  );
  const numbers = Array.from({ length: height }, (_, y) =>
    [-outside, width - 1 + outside].map((x) => label(x, y, String(height - y))),
  );
  return [...letters, ...numbers].map((pair) => pair.join(''));
}

function threatBand(stones: readonly Point[]): string {
  const path = stones.map(({ x, y }) => `${at(x)} ${at(y)}`).join('L');
  return `<path d="M${path}" stroke="${COLOUR.threat}" stroke-opacity=".5" stroke-width="${2 * RADIUS + 9}" stroke-linecap="round" stroke-linejoin="round" fill="none"/>`;
}

function shadow({ x, y }: Point): string {
  return `<circle cx="${at(x) + 1.5}" cy="${at(y) + 2.5}" r="${RADIUS + 3}" fill="url(#shade)"/>`;
}

function stoneShape({ point, colour, number, role }: DrawnStone): string {
  const fill = `fill="url(#${colour === 'black' ? 'slate' : 'shell'})"`;
  const shapes = [circle(point, RADIUS, role === 'planned' ? `${fill} opacity=".62"` : fill)];
  const ring = (stroke: string, radius: number, width: number): string =>
    circle(point, radius, `fill="none" stroke="${stroke}" stroke-width="${width}"`);
  if (role === 'planned') shapes.push(ring(COLOUR.plan, RADIUS - 0.6, 2));
  if (role === 'winning') shapes.push(ring(COLOUR.winning, RADIUS - 0.6, 3.4));
  if (role === 'last')
    shapes.push(number ? ring(COLOUR.last, RADIUS - 0.6, 2.8) : circle(point, 5, `fill="${COLOUR.last}"`));
  if (number)
    shapes.push(text(at(point.x), at(point.y), String(number), number < 100 ? 17 : 13, INK_ON[colour]));
  return shapes.join('');
}

function cross({ x, y }: Point): string {
  return `<path d="M${at(x) - 8} ${at(y) - 8}l16 16m0-16l-16 16" stroke="${COLOUR.forbidden}" stroke-width="4" stroke-linecap="round"/>`;
}

function labelShape({ point, text: label }: Label, stone?: DrawnStone): string {
  const letters = [...label].slice(0, 3).join('');
  const backing = stone ? '' : circle(point, 14, `fill="#fbf3e0" stroke="${COLOUR.plan}" stroke-width="1.5"`);
  const ink = stone ? INK_ON[stone.colour] : COLOUR.plan;
  return backing + text(at(point.x), at(point.y), letters, letters.length > 1 ? 11 : 16, ink);
}

function circle({ x, y }: Point, radius: number, style: string): string {
  return `<circle cx="${at(x)}" cy="${at(y)}" r="${radius}" ${style}/>`;
}

/** Centred on the point. Renderers differ on `dominant-baseline`, so the baseline is lowered by hand. */
function text(x: number, y: number, content: string, size: number, fill: string, weight = '600'): string {
  const place = `x="${x.toFixed(1)}" y="${(y + 0.36 * size).toFixed(1)}"`;
  return `<text ${place} font-size="${size.toFixed(1)}" font-weight="${weight}" fill="${fill}">${escapeMarkup(content)}</text>`;
}
