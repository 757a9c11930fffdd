/** A RenLib file as a stream of steps, which holds one line at a time however large the library is. */

import { InputError } from '../../game/errors.js';
import { offBoard } from '../../game/notation.js';
import type { Move, Rule } from '../../game/types.js';
import { BadLines, describeBadMove } from '../../record/bad-lines.js';
import { checkLimit } from '../../record/limits.js';
import type { Notes } from '../../record/record.js';
import { decodeText, PassageDecoder } from '../encoding.js';
import { normaliseText } from '../text.js';
import { FLAG, MOVE_OF_BYTE, RENLIB_SIZE, TITLE_END } from './layout.js';
import { cutShort, OLD_COMMENT_END, type RawNode, rawNodes } from './nodes.js';

export interface LibraryStep {
  /** The position that it speaks of is so many moves into the line. */
  readonly depth: number;
  /** The last of those moves, which begins a new line there. Without one, the step only adds notes. */
  readonly move?: Move;
  readonly notes?: Notes;
}

/** Each line comes before its variations. A move that cannot be played is left out, with all that follows it. */
export class LibraryWalk {
  private readonly decoder: PassageDecoder;
  private readonly badLines = new BadLines();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly rule: Rule,
    encoding?: string,
  ) {
    this.decoder = new PassageDecoder(() => foreignTexts(bytes), encoding);
  }

  /** Complete once the steps have run out. */
  get warnings(): string[] {
    return [...this.badLines.warnings, ...this.decoder.warnings];
  }

  *steps(): Generator<LibraryStep> {
    const line = new Line();
    const forks: number[] = [];
    /** How deep the move lies that is being left out. */
    let badDepth = Infinity;
    let [depth, isFirst, branches, hasLeaf, lineIsOpen] = [0, true, false, false, false];
    for (const node of rawNodes(this.bytes)) {
      const { code, flags } = node;
      const isMove = !(flags & FLAG.labelOnly) && !(isFirst && code === 0);
      const move = MOVE_OF_BYTE[code];
      if (depth < badDepth) {
        badDepth = Infinity;
        line.cutTo(depth);
        // RenLib shows a move's label before the move is played.
        if (node.label && typeof move === 'object')
          yield { depth, notes: { labels: [{ point: move, text: this.textOf(node.label) }] } };
        const notes = this.notesOf(node);
        // Under captures a point can be played again, and only the referee can tell.
        const isTaken = line.has(code) && !this.rule.captures;
        if (!isMove) {
          if (notes) yield { depth, notes };
        } else if (move && !isTaken) {
          line.add(code);
          yield { depth: depth + 1, move, notes };
        } else {
          badDepth = depth + 1;
          this.badLines.add(() => faultOf(node, line));
        }
      } else if (isMove) this.badLines.addFollower();

      isFirst = false;
      if (flags & FLAG.siblingFollows) branches = forks.push(depth) > 0;
      const isLeaf = (flags & FLAG.leaf) !== 0;
      hasLeaf ||= isLeaf;
      lineIsOpen = !isLeaf || forks.length > 0;
      depth = isLeaf ? (forks.pop() ?? 0) : depth + Number(isMove);
      checkLimit(depth, 'moves in a line');
    }
    if (forks.length > 0 || (hasLeaf && lineIsOpen)) throw cutShort(this.bytes, 'a variation is missing');
    // Half of a single game must not pass for all of it.
    if (!branches && this.badLines.first) throw new InputError(this.badLines.first);
  }

  private notesOf({ flags, comment }: RawNode): Notes | undefined {
    const marked = (flags & (FLAG.marked | FLAG.labelOnly)) === FLAG.marked;
    const isStart = (flags & FLAG.start) !== 0;
    if (!comment) return marked || isStart ? { marked, isStart } : undefined;
    return {
      ...(flags & FLAG.comment ? notesIn(this.textOf(comment)) : oldNotesIn(comment)),
      marked,
      isStart,
    };
  }

  private textOf(bytes: Uint8Array): string {
    return normaliseText(this.decoder.decode(bytes));
  }
}

/** The moves from the start to where the walk stands, as the file's bytes. */
class Line {
  readonly codes: number[] = [];
  private readonly stones = new Uint16Array(MOVE_OF_BYTE.length);

  has(code: number): boolean {
    return MOVE_OF_BYTE[code] !== 'pass' && this.stones[code] > 0;
  }

  add(code: number): void {
    checkLimit(this.codes.push(code), 'moves in a line');
    this.stones[code]++;
  }

  cutTo(depth: number): void {
    while (this.codes.length > depth) this.stones[this.codes.pop() as number]--;
  }
}

function faultOf({ offset, code }: RawNode, { codes }: Line): string {
  const move = MOVE_OF_BYTE[code];
  if (!move) return `byte ${offset}: ${offBoard(RENLIB_SIZE)}`;
  const before = codes.map((earlier) => MOVE_OF_BYTE[earlier] as Move);
  return describeBadMove(before, move, 'the point is taken', RENLIB_SIZE);
}

function notesIn(text: string): Notes {
  const [title, ...body] = text.split(TITLE_END);
  return { title, comment: body.join('\n') };
}

/** Seven bits a letter, with Sweden's in place of the brackets. These are older than titles, so few have one. */
function oldNotesIn(bytes: Uint8Array): Notes {
  const ascii = decodeText(
    Uint8Array.from(bytes, (byte) => byte & ~OLD_COMMENT_END),
    'utf-8',
  );
  const text = ascii.replace(/[{|}[\\\]]/g, (mark) => 'äöåÄÖÅ'['{|}[\\]'.indexOf(mark)]);
  return text.includes(TITLE_END) ? notesIn(text) : { comment: text };
}

/** The comments and labels that are not plain ASCII. */
function* foreignTexts(bytes: Uint8Array): Generator<Uint8Array> {
  const isForeign = (text?: Uint8Array): text is Uint8Array => !!text?.some((byte) => byte >= 0x80);
  for (const { flags, comment, label } of rawNodes(bytes)) {
    if (flags & FLAG.comment && isForeign(comment)) yield comment;
    if (isForeign(label)) yield label;
  }
}
