import { InputError, quoted } from '../../game/errors.js';
import { formatSize, parsePoints } from '../../game/notation.js';
import type { Move, Point, Rule, Side, Size } from '../../game/types.js';
import { checkLimit } from '../../record/limits.js';

export type Colour = 'B' | 'W';

/** Columns and rows, from the top left. The digits are our own, for the lines past the standard's 52. */
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456';
const OLD_PASS = 'tt';
const NAMED_POINTS = /^(?:[a-z]\d\d?){1,2}$/i;
const MAX_WARNINGS = 20;

/** How points and colours are written in one game, and what in it could not be read. */
export class SgfValues {
  readonly warnings = new Set<string>();
  private listedPoints = 0;

  /** Programs differ on Pente's colours, so a file's first side may not have the rule's. */
  constructor(
    readonly rule: Rule,
    readonly size: Size,
    readonly firstColour: Colour = usualFirstColour(rule),
  ) {}

  /** For a property that the game can do without: if `read` refuses it, it is passed over with a warning. */
  optional<T>(name: string, value: string | undefined, read: (value: string) => T): T | undefined {
    try {
      return value === undefined ? undefined : read(value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.warn(`${quoted(`${name}[${value}]`)} is passed over: ${error.message}`);
    }
  }

  warn(text: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(text);
  }

  colourOf(side: Side): Colour {
    return (side === 'first') === (this.firstColour === 'B') ? 'B' : 'W';
  }

  sideOf(colour: string): Side {
    const letter = /^\s*[B1]/i.test(colour) ? 'B' : /^\s*[W2]/i.test(colour) ? 'W' : undefined;
    if (!letter) throw new InputError('a colour is B or W');
    return letter === this.firstColour ? 'first' : 'second';
  }

  /** Black's and White's as the first side's and the second's, or the other way. */
  reordered<T>(one: T, other: T): [T, T] {
    return this.firstColour === 'B' ? [one, other] : [other, one];
  }

  /** RenLib stops reading at an empty move, so a pass is `tt` wherever that is no point. */
  textOf(move: Move): string {
    return move === 'pass' ? this.passText() : LETTERS[move.x] + LETTERS[move.y];
  }

  /** One move, or in Connect6 a whole turn. Little Golem names the points, as in `W[j9k9]`. */
  moves(name: string, value: string): Move[] {
    const text = value.trim();
    if (text === '' || text.toLowerCase() === this.passText()) return ['pass'];
    if (NAMED_POINTS.test(text) && !this.findPoint(text)) return parsePoints(text, this.size);
    const isTurn = text.length === 4 && this.rule.stonesPerTurn > 1;
    return (isTurn ? [text.slice(0, 2), text.slice(2)] : [text]).map((stone) => this.point(name, stone));
  }

  /** A point, or a rectangle such as `aa:cc`. */
  range(name: string, value: string): Point[] {
    if (value.trim() === '') return [];
    const [from, to = from] = value.split(':').map((corner) => this.point(name, corner));
    const points: Point[] = [];
    for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
      for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) points.push({ x, y });
    }
    // Only a rectangle or a setup can swell a small file.
    if (points.length > 1 || name.startsWith('A')) this.listedPoints += points.length;
    checkLimit(this.listedPoints, 'setup stones in a game');
    return points;
  }

  point(name: string, value: string): Point {
    const point = this.findPoint(value.trim());
    if (point) return point;
    throw new InputError(
      `${quoted(`${name}[${value}]`)} is not a point of the ${formatSize(this.size)} board`,
    );
  }

  findPoint(value: string): Point | undefined {
    if (value.length !== 2) return undefined;
    const [x, y] = [lineOf(value[0], this.size.width), lineOf(value[1], this.size.height)];
    return x >= 0 && y >= 0 ? { x, y } : undefined;
  }

  private passText(): string {
    return Math.max(this.size.width, this.size.height) <= 19 ? OLD_PASS : '';
  }
}

export function usualFirstColour(rule: Rule): Colour {
  return rule.colours.first === 'black' ? 'B' : 'W';
}

export function isColour(name: string): name is Colour {
  return name === 'B' || name === 'W';
}

/** Capitals are the lines past z; on a side that has none, they are only capitals. */
function lineOf(letter: string, lines: number): number {
  const line = LETTERS.indexOf(lines > 26 ? letter : letter.toLowerCase());
  return line < lines ? line : -1;
}
