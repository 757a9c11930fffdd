/** The records of China's computer-games contests: `{[C5][first][second][result][date place][event];B(H,8)}`. */

import { atPlace, InputError, quoted } from '../game/errors.js';
import { parsePoint } from '../game/notation.js';
import { RENJU } from '../game/rules.js';
import { addChild, type DraftNode, emptyRecord } from '../record/draft.js';
import { checkLimit } from '../record/limits.js';
import type { GameInfo, GameRecord } from '../record/record.js';
import type { LazyRecord, ReadOptions } from './collection.js';
import { filledFacts } from './facts.js';
import { CONNECT6_RULES, fitOpening } from './rule-hints.js';

export const CCGC_START = /\{\s{0,100}\[C([56])\]/i;

const FIELD = /\[([^[\]]*)\]/g;
const STONE = /^([BW]) ?\( ?([A-Z]) ?, ?(\d{1,2}) ?\)(?: ?MARK ?\[([^\]]*)\])?$/i;
const RESULTS: readonly [RegExp, GameInfo['result']][] = [
  [/先手?胜|黑.?胜/, { winner: 'first' }],
  [/后手?胜|白.?胜/, { winner: 'second' }],
  [/和|平/, { winner: null }],
];

export function readCcgc(text: string, options: ReadOptions): LazyRecord[] {
  const starts: number[] = [];
  for (const { index } of text.matchAll(new RegExp(CCGC_START, 'gi')))
    checkLimit(starts.push(index), 'games in a file');
  return starts.map((start, index) => () => readGame(text.slice(start, starts[index + 1]), options));
}

function readGame(text: string, options: ReadOptions): GameRecord {
  const head = /^\{(?:\s*\[[^[\]]*\]){1,20}/.exec(text)?.[0] ?? '';
  const end = text.indexOf('}', head.length);
  if (end < 0) throw new InputError('the file is cut short: a "}" is missing');
  const [game, ...facts] = Array.from(head.matchAll(FIELD), ([, field]) => field.trim());
  const isConnect6 = game.endsWith('6');
  const record = emptyRecord(options, { rule: isConnect6 ? CONNECT6_RULES[0] : undefined }, RENJU);

  // A Chinese keyboard types wide brackets and commas.
  const entries = text.slice(head.length, end).normalize('NFKC').replace(/\s+/g, ' ').split(';');
  checkLimit(entries.length, 'moves in a line');
  entries
    .map((entry) => entry.trim())
    .filter(Boolean)
    .reduce((last: DraftNode, entry, index) => {
      return addChild(
        last,
        atPlace(`move ${index + 1}`, () => nodeOf(entry, record)),
      );
    }, record.root);
  const withInfo = { ...record, info: infoOf(facts) };
  return isConnect6 && !options.rule ? fitOpening(withInfo, CONNECT6_RULES) : withInfo;
}

function nodeOf(entry: string, { size }: GameRecord): DraftNode {
  const [, colour, column, row, mark] = STONE.exec(entry) ?? [];
  if (!colour) throw new InputError(`expected a stone such as B(H,8), found ${quoted(entry)}`);
  return {
    move: parsePoint(column + row, size),
    side: colour.toUpperCase() === 'B' ? 'first' : 'second',
    ...(mark && { properties: { MARK: [mark] } }),
    children: [],
  };
}

function infoOf([first, second, outcome = '', when = '', event]: readonly string[]): GameInfo {
  const [, date, place] = /^([\d.:/ -]*)(.*)$/s.exec(when) ?? [];
  const result = RESULTS.find(([words]) => words.test(outcome))?.[1];
  return {
    players: { first, second },
    result,
    tags: filledFacts({
      EV: event,
      DT: date.trim().replace(/[./]/g, '-'),
      PC: place,
      RE: result ? '' : outcome,
    }),
  };
}
