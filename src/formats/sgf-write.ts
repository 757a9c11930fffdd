import { sideOfStone } from '../game/sides.js';
import type { Move, Rule, Side } from '../game/types.js';
import {
  addComment,
  type BoardEdit,
  copyMainLine,
  type Flaw,
  type GameRecord,
  type Label,
  mainLine,
  type RecordNode,
} from '../record/record.js';
import { stonesBefore } from '../record/setup.js';
import { escapeValue, OPENING_COMMENT, SGF_LETTERS } from './sgf-syntax.js';

/** A node still to be written, with the count of stones that tells whose move it is. */
interface Pending {
  readonly node: RecordNode;
  readonly stone: number;
}

const FLAW_PROPERTIES: Readonly<Record<Flaw, string>> = {
  inaccuracy: 'DO[]',
  mistake: 'BM[1]',
  blunder: 'BM[2]',
};
const NODES_PER_LINE = 12;

export function writeSgf(record: GameRecord): string {
  const { rule, root, setup } = withOpeningMarked(record);
  const pieces = [`(;${headOf(record)}${notesOf(root)}`, root.children.length === 1 ? '\n' : ''];
  const waiting: (Pending | string)[] = [')\n'];
  const queueChildren = ({ children }: RecordNode, stone: number): void => {
    if (children.length === 1) waiting.push({ node: children[0], stone });
    else for (const node of [...children].reverse()) waiting.push(')', { node, stone }, '\n(');
  };
  queueChildren(root, setup ? stonesBefore(rule, setup) : 0);

  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (typeof next === 'string') {
      pieces.push(next);
      continue;
    }
    const { node, stone } = next;
    const side = node.side ?? sideOfStone(rule, stone);
    const action = node.move ? property(colourOf(rule, side), [pointOf(node.move)]) : editOf(rule, node.edit);
    pieces.push(`;${action}${notesOf(node)}`);
    if (node.children.length === 1 && (node.comment || (stone + 1) % NODES_PER_LINE === 0)) pieces.push('\n');
    queueChildren(node, node.move ? stone + 1 : stone);
  }
  return pieces.join('');
}

function withOpeningMarked(record: GameRecord): GameRecord {
  const copy = copyMainLine(record);
  for (const node of mainLine(copy).slice(0, record.info.openingStones ?? 0)) {
    if (!OPENING_COMMENT.test(node.comment ?? '')) addComment(node, 'opening move');
  }
  return copy;
}

function headOf({ rule, size, setup, info }: GameRecord): string {
  const { players, result, tags = {} } = info;
  const facts: Record<string, string | undefined> = {
    FF: '4',
    GM: '4',
    CA: 'UTF-8',
    AP: 'Tessera:1',
    SZ: size.width === size.height ? `${size.width}` : `${size.width}:${size.height}`,
    RU: rule.name,
    [`P${colourOf(rule, 'first')}`]: players?.first,
    [`P${colourOf(rule, 'second')}`]: players?.second,
    RE: result && (result.winner ? `${colourOf(rule, result.winner)}+${result.by ?? ''}` : '0'),
    ...tags,
  };
  const written = Object.entries(facts).map(([name, value]) => property(name, value ? [value] : []));
  return written.join('') + editOf(rule, setup && { ...setup, empty: [] });
}

function editOf(rule: Rule, edit?: BoardEdit): string {
  if (!edit) return '';
  const [black, white] =
    rule.colours.first === 'black' ? (['first', 'second'] as const) : (['second', 'first'] as const);
  const { toMove, captured } = edit;
  return [
    property('AB', edit[black].map(pointOf)),
    property('AW', edit[white].map(pointOf)),
    property('AE', edit.empty.map(pointOf)),
    property('PL', toMove ? [colourOf(rule, toMove)] : []),
    property('XC', rule.captures && captured ? [`${captured[black]}:${captured[white]}`] : []),
  ].join('');
}

function notesOf({ comment, labels = [], flaw, timeMs }: RecordNode): string {
  const remark = comment ?? (timeMs ? `${Math.round(timeMs)}ms` : undefined);
  const labelOf = ({ point, text }: Label): string => `${pointOf(point)}:${text}`;
  return (
    (flaw ? FLAW_PROPERTIES[flaw] : '') +
    property('LB', labels.map(labelOf)) +
    property('C', remark ? [remark] : [])
  );
}

function property(name: string, values: readonly string[]): string {
  return values.length === 0 ? '' : `${name}[${values.map(escapeValue).join('][')}]`;
}

function pointOf(move: Move): string {
  return move === 'pass' ? '' : SGF_LETTERS[move.x] + SGF_LETTERS[move.y];
}

function colourOf(rule: Rule, side: Side): 'B' | 'W' {
  return rule.colours[side] === 'black' ? 'B' : 'W';
}
