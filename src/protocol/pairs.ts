import { InputError, quoted } from '../game/errors.js';
import { isOnBoard } from '../game/geometry.js';
import { offBoard } from '../game/notation.js';
import type { Point, Size } from '../game/types.js';
import type { Stone } from './sheet.js';

const DEAD = 3;

/** Points as pairs of numbers from the top left: column and row, or row and column for Yixin-Board. */
export class Pairs {
  constructor(
    readonly size: Size,
    private readonly rowFirst: boolean,
  ) {}

  numbers({ x, y }: Point): [number, number] {
    return this.rowFirst ? [y, x] : [x, y];
  }

  /** `7,7`, or `7,7 8,8`. */
  format(points: readonly Point[]): string {
    return points.map((point) => this.numbers(point).join(',')).join(' ');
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
    if (field !== 1 && field !== 2)
      throw new InputError(`${quoted(text)}: a stone is 1 (yours) or 2 (theirs)`);
    return { point: this.checked(a, b), owner: field === 1 ? 'us' : 'them' };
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
