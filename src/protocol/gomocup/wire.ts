/** How Gomocup's protocol writes things. The brain and the arena both speak it from here. */

import { InputError, quoted } from '../../game/errors.js';
import { isOnBoard } from '../../game/geometry.js';
import { offBoard } from '../../game/notation.js';
import type { Point, Size } from '../../game/types.js';
import type { Stone } from '../stone-list.js';

/** The `time_left` of a game with no clock. */
export const NO_TIME_LIMIT = 2 ** 31 - 1;

/** The `INFO` keys that Tessera adds to the protocol. */
export const OWN_KEYS = ['rule_name', 'book', 'weights', 'database', 'margins', 'messages'] as const;

/** The third field of a `BOARD` line. */
const OWNER_FIELDS = { us: 1, them: 2 } as const;
const DEAD = 3;

const PAIR = /(-?\d+)\s*,\s*(-?\d+)/g;
const LONGEST_TURN = 200;

/** The words with which engines give their score, and the forms that it takes. */
const SCORE =
  /\b(?:score|ev|eval|evaluation|val|value)[\s:=]+([+-]?M?\d{1,9}(?:\.\d{1,9})?|(?:win|loss) in \d{1,4}|winning|losing)/i;

export function startLine({ width, height }: Size): string {
  return width === height ? `START ${width}` : `RECTSTART ${width},${height}`;
}

/** What follows `START` or `RECTSTART`. */
export function parseSides(text: string): Size {
  const [, width, height = width] = /^(\d{1,9})(?:(?:\s*,\s*|\s+)(\d{1,9}))?$/.exec(text) ?? [];
  if (!width) throw new InputError(`${quoted(text)} is not the size of a board`);
  return { width: Number(width), height: Number(height) };
}

/** The score in a brain's `MESSAGE`. At depth 0 it has not searched, and knows none. */
export function scoreInMessage(line: string): string | undefined {
  return /^(MESSAGE|DEBUG) (?!depth 0\b)/i.test(line) ? SCORE.exec(line)?.[1] : undefined;
}

/** The points of a brain's line, on the board or off it. Undefined for a line that is no turn. */
export function pointsInReply(line: string): Point[] | undefined {
  if (!/^-?\d/.test(line) || line.length > LONGEST_TURN || line.replace(PAIR, '').trim()) return undefined;
  return Array.from(line.matchAll(PAIR), ([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

/** Points as pairs of numbers from the top left: column and row, or row and column for Yixin-Board. */
export class CoordinateFormat {
  constructor(
    readonly size: Size,
    private readonly rowFirst: boolean = false,
  ) {}

  numbers({ x, y }: Point): [number, number] {
    return this.rowFirst ? [y, x] : [x, y];
  }

  /** `7,7`, or `7,7 8,8`. */
  format(points: readonly Point[]): string {
    return points.map((point) => this.numbers(point).join(',')).join(' ');
  }

  /** A whole position, as the lines of a `BOARD` block. */
  boardLines(stones: readonly Stone[]): string[] {
    const lines = stones.map(({ point, owner }) => `${this.format([point])},${OWNER_FIELDS[owner]}`);
    return ['BOARD', ...lines, 'DONE'];
  }

  point(text: string): Point {
    const [a, b] = numbersIn(text, 'x,y');
    return this.checked(a, b);
  }

  points(text: string): Point[] {
    return text.split(/(?<=\d)\s+(?=[-\d])/).map((pair) => this.point(pair));
  }

  stone(text: string): Stone {
    const [a, b, field] = numbersIn(text, 'x,y,f');
    if (field === DEAD) throw new InputError('continuous games are not supported');
    if (field !== OWNER_FIELDS.us && field !== OWNER_FIELDS.them)
      throw new InputError(`${quoted(text)}: a stone is 1 (yours) or 2 (theirs)`);
    return { point: this.checked(a, b), owner: field === OWNER_FIELDS.us ? 'us' : 'them' };
  }

  private checked(a: number, b: number): Point {
    const point = this.rowFirst ? { x: b, y: a } : { x: a, y: b };
    if (!isOnBoard(point, this.size)) throw new InputError(`${a},${b}: ${offBoard(this.size)}`);
    return point;
  }
}

function numbersIn(text: string, form: string): number[] {
  const fields = text.split(',').map((field) => field.trim());
  if (fields.length !== form.split(',').length || !fields.every((field) => /^-?\d{1,9}$/.test(field)))
    throw new InputError(`${quoted(text)}: expected ${form}`);
  return fields.map(Number);
}
