import { Parser } from 'htmlparser2';
import { atPlace, InputError, quoted } from '../../game/errors.js';
import { parseMoves } from '../../game/notation.js';
import { RENJU, STANDARD } from '../../game/rules.js';
import type { Rule, Size } from '../../game/types.js';
import { addLine, addNotes, emptyRecord } from '../../record/draft.js';
import { checkLimit } from '../../record/limits.js';
import type { GameInfo, GameRecord } from '../../record/record.js';
import { failing, type LazyRecord, type ReadOptions } from '../collection.js';
import { filledFacts, parseOffers, parseSwaps } from '../facts.js';
import { fitOpening, isOurName, ruleFromHint, rulesToFit } from '../rule-hints.js';
import { placesIn } from '../text.js';
import { type Attributes, BLACK_SCORES, CATEGORY, usualOpeningStones } from './layout.js';

interface RifGame {
  readonly attributes: Attributes;
  move: string;
  info: string;
  isWhole?: boolean;
}

/** The rows of the tables, under keys such as `player 12`. */
type Tables = Map<string, Attributes>;

export const RIF_START = /<database[\s>]/i;

const TABLES = ['rule', 'player', 'tournament'];

/** RenjuNet's database. One streaming pass keeps each game's text, and builds no document tree. */
export function readRif(text: string, options: ReadOptions): LazyRecord[] {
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
      if (open.pop() === 'game') games[games.length - 1].isWhole = true;
    },
  };
  // Ending the parser would close the game that a cut has left open.
  new Parser(handler, { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true }).write(text);
  const whole = games.filter(({ isWhole }) => isWhole).map((game) => () => readGame(game, tables, options));
  if (/<\/database\s*>/i.test(text)) return whole;
  const end = placesIn(text)(text.trimEnd().length);
  return [...whole, failing(new InputError(`${end}: the file is cut short: </database> is missing`))];
}

function readGame({ attributes, move, info }: RifGame, tables: Tables, options: ReadOptions): GameRecord {
  const rules = options.rule ? [] : rulesOf(tables.get(`rule ${attributes.rule}`) ?? {});
  const draft = emptyRecord(options, { rule: rules[0], size: RENJU.size }, RENJU);
  atPlace(`<game id=${quoted(attributes.id ?? '')}>`, () =>
    addLine(draft.root, parseMoves(move, draft.size)),
  );
  addNotes(draft.root, { comment: info.trim() });
  const record = rules.length > 1 ? fitOpening(draft, rules) : draft;
  return { ...record, info: infoOf(attributes, tables, record.rule, record.size) };
}

/** The opening rule that the table names, and then the bare game, for a record that does not follow it. */
function rulesOf({ name = '', category }: Attributes): Rule[] {
  // Our own files name the rule in full, in small letters.
  if (name === name.toLowerCase() && isOurName(name)) return [ruleFromHint(name) ?? RENJU];
  if (category === CATEGORY.gomoku) return [STANDARD];
  const named = ruleFromHint(name.replaceAll('+', ' '));
  if (category === CATEGORY.renju && !named?.renjuBans) return [RENJU];
  return named ? rulesToFit(named) : [];
}

function infoOf(attributes: Attributes, tables: Tables, rule: Rule, size: Size): GameInfo {
  const { tournament, round, rule: ruleId, black, white, bresult, alt = '', swap = '', ...rest } = attributes;
  const { offercount, openingstones, ...others } = rest;
  const nameOf = (id?: string): string | undefined => {
    const { name, surname } = tables.get(`player ${id}`) ?? {};
    return [name, surname].join(' ').trim() || undefined;
  };
  const event = tables.get(`tournament ${tournament}`);
  const ruleName = tables.get(`rule ${ruleId}`)?.name;
  const score = BLACK_SCORES.find(
    ([, value]) => value === Number.parseFloat(bresult?.replace(',', '.') ?? ''),
  );
  const [offers, swaps] = [parseOffers(alt, size), parseSwaps(swap.trim())];
  return {
    players: { first: nameOf(black), second: nameOf(white) },
    result: score && { winner: score[0] },
    openingStones: openingstones ? Number(openingstones) || undefined : usualOpeningStones(rule),
    offers,
    offerCount: Number(offercount) || undefined,
    swaps,
    tags: filledFacts({ EV: event?.name, RO: round, DT: event?.start }),
    // Offers and swaps that mean nothing to us are kept as they were written.
    extras: filledFacts({
      ...others,
      rulename: others.rulename ?? (ruleName === rule.name ? '' : ruleName),
      alt: offers ? '' : alt,
      swap: swaps ? '' : swap,
    }),
  };
}
