import { atPlace, InputError, quoted } from '../game/errors.js';
import { formatSize, parseSize } from '../game/notation.js';
import type { BySide, Move, Point, Rule, Side, Size } from '../game/types.js';
import { checkLimit } from '../record/limits.js';
import {
  addChild,
  addComment,
  addLabel,
  type BoardEdit,
  emptyRecord,
  type GameInfo,
  type GameRecord,
  type LazyRecord,
  mainLine,
  type ReadOptions,
  type RecordNode,
} from '../record/record.js';
import { editedSetup } from '../record/setup.js';
import { fitOpening, penteOrgRules } from './pente-org.js';
import { ruleFromHint } from './rule-hints.js';
import { findGames, gameTokens, OPENING_COMMENT, type Properties, SGF_LETTERS } from './sgf-syntax.js';
import { placeIn } from './text.js';

type Colour = 'B' | 'W';

const INFO_TAGS = 'GN EV RO DT PC GC SO AN US CP ON TM OT BR WR BT WT TE'.split(' ');
const PENTE_ORG_GM = 100;

export function readSgf(text: string, options: ReadOptions): LazyRecord[] {
  return findGames(text).map((start) => () => readGame(text, start, options));
}

function readGame(text: string, start: number, options: ReadOptions): GameRecord {
  const head = readHead(text, start);
  const penteOrg = penteOrgRules(Number(head.get('GM')?.[0]) - PENTE_ORG_GM);
  const rule = options.rule ?? ruleFromHint(head.get('RU')?.[0] ?? '');
  const stated = { rule: rule ?? penteOrg[0], size: atPlace('SZ', () => statedSize(head)) };
  const record = emptyRecord(options, stated);
  const tree = new TreeBuilder(record, firstColour(head, record.rule));

  for (const { kind, offset, properties } of gameTokens(text, start)) {
    try {
      if (kind === 'node') tree.add(properties);
      else tree[kind]();
    } catch (error) {
      // Finding the line costs a pass over the text, so it waits for an error.
      throw error instanceof InputError
        ? new InputError(`${placeIn(text, offset)}: ${error.message}`)
        : error;
    }
  }
  const info = { ...tree.info(head), openingStones: countOpeningStones(record) };
  const game = liftSetup({ ...record, info }, options);
  return rule || penteOrg.length === 0 ? game : fitOpening(game, penteOrg);
}

function countOpeningStones(record: GameRecord): number | undefined {
  const last = mainLine(record).findLastIndex(({ comment = '' }) => OPENING_COMMENT.test(comment));
  return last < 0 ? undefined : last + 1;
}

/** The properties of the main line as far as its first move: `SZ` can come late. */
function readHead(text: string, start: number): Properties {
  const head: Properties = new Map();
  for (const { kind, properties } of gameTokens(text, start)) {
    for (const [name, values] of properties) if (!head.has(name)) head.set(name, values);
    if (kind === 'close' || head.has('B') || head.has('W')) break;
  }
  return head;
}

function statedSize(head: Properties): Size | undefined {
  const size = head.get('SZ')?.[0].trim();
  return size ? parseSize(size.replace(/\s*:\s*/, 'x')) : undefined;
}

/** On an empty board whoever moves first is the first side, as programs differ on Pente's colours. */
function firstColour(head: Properties, rule: Rule): Colour {
  const hasSetup = ['AB', 'AW', 'PL'].some((name) => head.has(name));
  const opener = hasSetup ? undefined : [...head.keys()].find(isColour);
  return opener ?? (rule.colours.first === 'black' ? 'B' : 'W');
}

function isColour(name: string): name is Colour {
  return name === 'B' || name === 'W';
}

/** Turns the edits that come before any move or variation into the record's setup. */
function liftSetup(record: GameRecord, options: ReadOptions): GameRecord {
  const { root } = record;
  let stones: Parameters<typeof editedSetup>[1];
  let edit: BoardEdit | undefined;
  while (root.children.length === 1 && root.children[0].edit) {
    const [node] = root.children;
    if (edit) stones = editedSetup(record.rule, stones, { ...edit, toMove: 'first' });
    edit = { toMove: edit?.toMove, captured: edit?.captured, ...node.edit } as BoardEdit;
    addComment(root, node.comment ?? '');
    for (const label of node.labels ?? []) addLabel(root, label);
    root.children = node.children;
  }
  if (!edit) return record;
  const toMove = mainLine(record)[0]?.side ?? options.toMove ?? edit.toMove;
  const captured = options.captured ?? edit.captured;
  return { ...record, setup: editedSetup(record.rule, stones, { ...edit, toMove, captured }) };
}

/** Grows a record's tree from SGF's nodes, which can hold several moves or none. */
class TreeBuilder {
  private last: RecordNode;
  private depth = 0;
  private nodeCount = 0;
  private setupStones = 0;
  private readonly forks: { last: RecordNode; depth: number }[] = [];
  /** Notes that open a variation wait here for its first move. */
  private waiting: RecordNode | undefined;
  private readonly size: Size;

  constructor(
    record: GameRecord,
    private readonly firstColour: Colour,
  ) {
    this.last = record.root;
    this.size = record.size;
  }

  open(): void {
    if (this.forks.length > 0) this.waiting ??= { children: [] };
    this.forks.push({ last: this.last, depth: this.depth });
  }

  close(): void {
    addComment(this.last, this.waiting?.comment ?? '');
    this.waiting = undefined;
    Object.assign(this, this.forks.pop());
  }

  add(properties: Properties): void {
    const edit = this.readEdit(properties);
    if (edit) this.extend().edit = edit;
    for (const [name, values] of properties) {
      if (!isColour(name)) continue;
      for (const value of values) {
        const node = this.extend();
        node.move = this.readMove(name, value);
        node.side = this.sideOf(name);
      }
    }
    this.readNotes(properties, this.waiting ?? this.last);
  }

  info(head: Properties): GameInfo {
    const [first, second] = this.inSideOrder(head.get('PB')?.[0], head.get('PW')?.[0]);
    const tags = INFO_TAGS.flatMap((name) => head.get(name)?.map((value) => [name, value]) ?? []);
    return { players: { first, second }, result: this.readResult(head), tags: Object.fromEntries(tags) };
  }

  private extend(): RecordNode {
    checkLimit(++this.nodeCount, 'nodes in a game');
    checkLimit(++this.depth, 'moves in a line');
    this.last = addChild(this.last, this.waiting ?? { children: [] });
    this.waiting = undefined;
    return this.last;
  }

  private readResult(head: Properties): GameInfo['result'] {
    const result = head.get('RE')?.[0].trim() ?? '';
    if (/^(0|draw)$/i.test(result)) return { winner: null };
    const win = /^([BW])\+(.*)/i.exec(result);
    return win ? { winner: this.sideOf(win[1]), by: win[2] } : undefined;
  }

  private readNotes(properties: Properties, node: RecordNode): void {
    for (const comment of properties.get('C') ?? []) addComment(node, comment);
    for (const label of properties.get('LB') ?? []) {
      const point = this.findPoint(label.slice(0, 2));
      if (point) addLabel(node, { point, text: label.slice(3) });
    }
    if (properties.has('DO')) node.flaw = 'inaccuracy';
    if (properties.has('BM')) node.flaw = properties.get('BM')?.[0] === '2' ? 'blunder' : 'mistake';
  }

  private readEdit(properties: Properties): BoardEdit | undefined {
    if (!['AB', 'AW', 'AE'].some((name) => properties.has(name))) {
      // `PL` beside a move, or in mid-game, only repeats whose turn it is.
      if (!properties.has('PL') || this.depth > 0) return undefined;
    }
    const [black, white, empty] = ['AB', 'AW', 'AE'].map((name) =>
      (properties.get(name) ?? []).flatMap((value) => this.readRange(name, value)),
    );
    const [first, second] = this.inSideOrder(black, white);
    const player = properties.get('PL')?.[0].trim();
    const taken = properties.get('XC')?.[0];
    return {
      first,
      second,
      empty,
      ...(player && { toMove: this.sideOf(player) }),
      ...(taken && { captured: this.readCaptured(taken) }),
    };
  }

  private readCaptured(value: string): BySide<number> {
    const counts = /^(\d{1,3}):(\d{1,3})$/.exec(value);
    if (!counts) throw new InputError(`${quoted(`XC[${value}]`)} is not two counts such as XC[2:0]`);
    const [first, second] = this.inSideOrder(Number(counts[1]), Number(counts[2]));
    return { first, second };
  }

  private readRange(name: string, value: string): Point[] {
    if (value.trim() === '') return [];
    const [from, to = from] = value.split(':').map((corner) => this.readPoint(name, corner));
    const points: Point[] = [];
    for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
      for (let x = Math.min(from.x, to.x); x <= Math.max(from.x, to.x); x++) points.push({ x, y });
    }
    this.setupStones += points.length;
    checkLimit(this.setupStones, 'setup stones in a game');
    return points;
  }

  private readMove(name: string, value: string): Move {
    const oldPass = Math.max(this.size.width, this.size.height) <= 19 ? 'tt' : '';
    return ['', oldPass].includes(value.trim().toLowerCase()) ? 'pass' : this.readPoint(name, value);
  }

  private readPoint(name: string, value: string): Point {
    const point = this.findPoint(value.trim());
    if (point) return point;
    throw new InputError(
      `${quoted(`${name}[${value}]`)} is not a point of the ${formatSize(this.size)} board`,
    );
  }

  private findPoint(value: string): Point | undefined {
    if (value.length !== 2) return undefined;
    // Capitals are the lines past z; on a side that has none, they are only capitals.
    const [x, y] = [this.size.width, this.size.height].map((lines, axis) =>
      SGF_LETTERS.slice(0, lines).indexOf(lines > 26 ? value[axis] : value[axis].toLowerCase()),
    );
    return x >= 0 && y >= 0 ? { x, y } : undefined;
  }

  private sideOf(colour: string): Side {
    const letter = /^[B1]/i.test(colour) ? 'B' : /^[W2]/i.test(colour) ? 'W' : undefined;
    if (!letter) throw new InputError(`${quoted(colour)} is not a colour: use B or W`);
    return letter === this.firstColour ? 'first' : 'second';
  }

  private inSideOrder<T>(black: T, white: T): [T, T] {
    return this.firstColour === 'B' ? [black, white] : [white, black];
  }
}
