import { Parser } from 'htmlparser2';
import { atPlace, InputError, quoted } from '../game/errors.js';
import { parseMoves } from '../game/notation.js';
import { parseRule, RENJU } from '../game/rules.js';
import { checkLimit } from '../record/limits.js';
import {
  addComment,
  addLine,
  emptyRecord,
  type GameInfo,
  type GameRecord,
  type LazyRecord,
  type ReadOptions,
} from '../record/record.js';
import { placeIn } from './text.js';

type Attributes = Readonly<Record<string, string | undefined>>;

interface RifGame {
  readonly attributes: Attributes;
  move: string;
  info: string;
}

/** The rows of the tables, under keys such as `player 12`. */
type Tables = Map<string, Attributes>;

export const RIF_START = /<database[\s>]/i;

const TABLES = ['rule', 'player', 'tournament'];
const RULE_OF_CATEGORY = new Map([
  ['1', 'renju'],
  ['2', 'standard'],
]);
const RESULTS = new Map<number, GameInfo['result']>([
  [1, { winner: 'first' }],
  [0.5, { winner: null }],
  [0, { winner: 'second' }],
]);
/** Renju's opening rules govern five stones, and Gomoku's three. */
const OPENING_STONES = { renju: 5, other: 3 };

/** RenjuNet's database. One streaming pass keeps each game's text, and builds no document tree. */
export function readRif(text: string, options: ReadOptions): LazyRecord[] {
  if (!/<\/database\s*>/i.test(text)) {
    throw new InputError(
      `${placeIn(text, text.trimEnd().length)}: the file is cut short: </database> is missing`,
    );
  }
  const tables: Tables = new Map();
  const games: RifGame[] = [];
  const open: string[] = [];
  const handler = {
    onopentag(name: string, attributes: Attributes): void {
      checkLimit(open.push(name), 'levels of XML');
      if (name === 'game') checkLimit(games.push({ attributes, move: '', info: '' }), 'games in a file');
      else if (TABLES.includes(name)) tables.set(`${name} ${attributes.id}`, attributes);
    },
    ontext(piece: string): void {
      const [parent, name] = open.slice(-2);
      if (parent === 'game' && (name === 'move' || name === 'info')) games[games.length - 1][name] += piece;
    },
    onclosetag(): void {
      open.pop();
    },
  };
  new Parser(handler, { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true }).end(text);
  return games.map((game) => () => readGame(game, tables, options));
}

function readGame({ attributes, move, info }: RifGame, tables: Tables, options: ReadOptions): GameRecord {
  const row = (table: string, column = table): Attributes =>
    tables.get(`${table} ${attributes[column]}`) ?? {};
  const nameOf = (colour: string): string | undefined => {
    const { name, surname } = row('player', colour);
    return [name, surname].join(' ').trim() || undefined;
  };
  const ruleName = RULE_OF_CATEGORY.get(row('rule').category ?? '');
  const record = emptyRecord(
    options,
    { rule: ruleName ? parseRule(ruleName) : undefined, size: RENJU.size },
    RENJU,
  );
  atPlace(`<game id=${quoted(attributes.id ?? '')}>`, () =>
    addLine(record.root, parseMoves(move, record.size)),
  );
  addComment(record.root, info.trim());

  const tags = Object.entries({ EV: row('tournament').name, RO: attributes.round }).filter(
    ([, value]) => value,
  );
  const facts: GameInfo = {
    players: { first: nameOf('black'), second: nameOf('white') },
    result: RESULTS.get(Number.parseFloat(attributes.bresult?.replace(',', '.') ?? '')),
    tags: Object.fromEntries(tags) as GameInfo['tags'],
    openingStones: record.rule.renjuBans ? OPENING_STONES.renju : OPENING_STONES.other,
  };
  return { ...record, info: facts };
}
