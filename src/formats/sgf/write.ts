import { FREESTYLE } from '../../game/rules.js';
import { sideOfStone } from '../../game/sides.js';
import type { GameRecord, RecordNode } from '../../record/record.js';
import { stonesBefore } from '../../record/setup.js';
import { writeEdit } from './edits.js';
import { writeInfo } from './info.js';
import { writeNotes } from './notes.js';
import { property } from './properties.js';
import { SgfValues } from './values.js';

/** A node still to be written, with the count of stones that tells whose move it is. */
interface Pending {
  readonly node: RecordNode;
  readonly stone: number;
}

const NODES_PER_LINE = 12;
const WORDS_A_PIECE = 2 ** 13;

export function writeSgf(record: GameRecord): string {
  return [...sgfPieces(record)].join('');
}

export function* sgfPieces(record: GameRecord): Generator<string> {
  const { rule, size, root, setup } = record;
  const values = new SgfValues(rule, size);
  const words = [
    `(;${headOf(record, values)}${writeNotes(root, values)}`,
    root.children.length === 1 ? '\n' : '',
  ];
  const waiting: (Pending | string)[] = [')\n'];
  const queueChildren = ({ children }: RecordNode, stone: number): void => {
    if (children.length === 1) waiting.push({ node: children[0], stone });
    else for (const node of children.toReversed()) waiting.push(')', { node, stone }, '\n(');
  };
  queueChildren(root, setup ? stonesBefore(rule, setup) : 0);

  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (typeof next === 'string') {
      words.push(next);
      continue;
    }
    const { node, stone } = next;
    words.push(`;${actionOf(next, values)}${writeNotes(node, values)}`);
    if (node.children.length === 1 && (node.comment || (stone + 1) % NODES_PER_LINE === 0)) words.push('\n');
    queueChildren(node, node.move ? stone + 1 : stone);
    if (words.length >= WORDS_A_PIECE) yield words.splice(0).join('');
  }
  yield words.join('');
}

function headOf(record: GameRecord, values: SgfValues): string {
  const { size, setup } = record;
  return [
    'FF[4]GM[4]CA[UTF-8]AP[Tessera:1]',
    property('SZ', size.width === size.height ? `${size.width}` : `${size.width}:${size.height}`),
    property('RU', ruleName(record)),
    writeInfo(record, values),
    setup ? writeEdit({ ...setup, empty: [] }, values) : '',
  ].join('');
}

/** A rule that we do not know stays as its file named it: to write our guess would make that a fact. */
function ruleName({ rule, ruleAssumed, info }: GameRecord): string {
  return (ruleAssumed && rule.name === FREESTYLE.name && info.extras?.Rules) || rule.name;
}

function actionOf({ node: { move, side, edit }, stone }: Pending, values: SgfValues): string {
  if (move) return `${values.colourOf(side ?? sideOfStone(values.rule, stone))}[${values.textOf(move)}]`;
  return edit ? writeEdit(edit, values) : '';
}
