import { InputError, quoted } from './errors.js';
import {
  CENTRE,
  D_OPENING,
  FREE,
  G_OPENING,
  MAX_OFFERS,
  NINUKI_OPENING,
  RIF,
  SWAP2,
  soosyrv,
  TOURNAMENT,
  taraguchi,
  YAMAGUCHI,
} from './opening-rules.js';
import { isOtherRenjuOpening, ourRuleName } from './rule-names.js';
import type { Captures, Opening, Rule } from './types.js';

const PAIRS: Captures = { lengths: [2], goal: 10, intoCapture: 'safe', breakableFive: false };

export const FREESTYLE: Rule = {
  name: 'freestyle',
  size: { width: 15, height: 15 },
  colours: { first: 'black', second: 'white' },
  rowLength: 5,
  overlineWins: { first: true, second: true },
  closedFiveFails: false,
  renjuBans: false,
  illegalForks: { doubleThree: false, doubleFour: false },
  passes: false,
  captures: null,
  stonesPerTurn: 1,
  opening: FREE,
  points: false,
};

export const STANDARD: Rule = {
  ...FREESTYLE,
  name: 'standard',
  overlineWins: { first: false, second: false },
};

export const GOMOKU: Rule = { ...STANDARD, name: 'gomoku', opening: CENTRE };

export const RENJU: Rule = {
  ...FREESTYLE,
  name: 'renju',
  overlineWins: { first: false, second: true },
  renjuBans: true,
  passes: true,
};

export const CARO: Rule = { ...STANDARD, name: 'caro', closedFiveFails: true };

export const NINUKI: Rule = {
  ...STANDARD,
  name: 'ninuki',
  size: { width: 19, height: 19 },
  captures: PAIRS,
  opening: NINUKI_OPENING,
};

export const PENTE: Rule = {
  ...FREESTYLE,
  name: 'pente',
  size: { width: 19, height: 19 },
  colours: { first: 'white', second: 'black' },
  captures: PAIRS,
  opening: CENTRE,
};

export const PENTE_TOURNAMENT: Rule = { ...PENTE, name: 'pente-tournament', opening: TOURNAMENT };

export const KERYO_PENTE: Rule = {
  ...PENTE,
  name: 'keryo-pente',
  captures: { ...PAIRS, lengths: [2, 3], goal: 15 },
};

export const G_PENTE: Rule = { ...PENTE, name: 'g-pente', opening: G_OPENING };

export const D_PENTE: Rule = { ...PENTE, name: 'd-pente', opening: D_OPENING };

export const POOF_PENTE: Rule = {
  ...PENTE,
  name: 'poof-pente',
  captures: { ...PAIRS, intoCapture: 'vanishes' },
};

export const BOAT_PENTE: Rule = {
  ...PENTE_TOURNAMENT,
  name: 'boat-pente',
  captures: { ...PAIRS, breakableFive: true },
};

export const CONNECT6: Rule = {
  ...FREESTYLE,
  name: 'connect6',
  size: { width: 19, height: 19 },
  rowLength: 6,
  stonesPerTurn: 2,
  opening: CENTRE,
};

export const RULES: readonly Rule[] = [
  FREESTYLE,
  STANDARD,
  GOMOKU,
  RENJU,
  CARO,
  NINUKI,
  PENTE,
  PENTE_TOURNAMENT,
  KERYO_PENTE,
  G_PENTE,
  D_PENTE,
  POOF_PENTE,
  BOAT_PENTE,
  CONNECT6,
];

/** What an option changes in a rule, or why it makes no sense there. */
type Option = (rule: Rule, count: number) => Partial<Rule> | string;

const NO_CAPTURES = 'that game has no captures';
const TWO_STONES = 'that game has two stones a turn';

function barFork(fork: keyof Rule['illegalForks']): Option {
  return (rule) => {
    if (rule.renjuBans) return 'that game has its own bans on forks';
    return rule.stonesPerTurn > 1 ? TWO_STONES : { illegalForks: { ...rule.illegalForks, [fork]: true } };
  };
}

const PLAY_OPTIONS: Readonly<Record<string, Option>> = {
  overline: ({ renjuBans }) =>
    renjuBans ? "that game forbids Black's overline" : { overlineWins: { first: true, second: true } },
  'no-double-three': barFork('doubleThree'),
  'no-double-four': barFork('doubleFour'),
  boat: ({ captures }) => (captures ? { captures: { ...captures, breakableFive: true } } : NO_CAPTURES),
  'no-play-into-capture': ({ captures }) => {
    if (!captures) return NO_CAPTURES;
    if (captures.intoCapture === 'vanishes') return 'in that game such a pair vanishes';
    return { captures: { ...captures, intoCapture: 'illegal' } };
  },
  points: ({ captures }) => {
    if (!captures) return NO_CAPTURES;
    return captures.lengths.includes(3)
      ? 'points count pairs, and that game takes triples too'
      : { points: true };
  },
};

function renjuOpening(opening: (count: number) => Opening): Option {
  return ({ renjuBans }, count) => {
    if (!renjuBans) return 'it is an opening rule of renju';
    return count >= 1 && count <= MAX_OFFERS
      ? { opening: opening(count) }
      : `it takes 1 to ${MAX_OFFERS} offers`;
  };
}

/** The number in a name is the usual one, and any other may take its place. */
const OPENING_OPTIONS: Readonly<Record<string, Option>> = {
  free: ({ opening }) => ({ opening: opening.swap === 'd' ? { ...opening, centre: false } : FREE }),
  centre: () => ({ opening: CENTRE }),
  tournament: ({ stonesPerTurn }) => (stonesPerTurn > 1 ? TWO_STONES : { opening: TOURNAMENT }),
  swap2: ({ stonesPerTurn }) => (stonesPerTurn > 1 ? TWO_STONES : { opening: SWAP2 }),
  rif: renjuOpening(() => RIF),
  yamaguchi: renjuOpening(() => YAMAGUCHI),
  'soosyrv-8': renjuOpening(soosyrv),
  'taraguchi-10': renjuOpening(taraguchi),
};

const OPTIONS = { ...PLAY_OPTIONS, ...OPENING_OPTIONS };

export const RULE_NAMES: readonly string[] = RULES.map((rule) => rule.name);
export const OPTION_NAMES: readonly string[] = Object.keys(OPTIONS);

/** Reads a name such as `ninuki+overline` or `omok`. The rule's own `name` is ours, with the options in a fixed order. */
export function parseRule(text: string): Rule {
  const [given, ...givenOptions] = text.split('+').map(normalName);
  const [name, ...impliedOptions] = (
    RULE_NAMES.includes(given) ? given : (ourRuleName(given) ?? given)
  ).split('+');
  const options = [...impliedOptions, ...givenOptions];
  const base = RULES.find((rule) => rule.name === name);
  if (!base && isOtherRenjuOpening(name))
    throw new InputError(`Tessera does not play the opening ${quoted(name)}; its games are read as renju`);
  if (!base) throw new InputError(`unknown rule ${quoted(name)}; the rules are ${RULE_NAMES.join(', ')}`);

  const unknown = options.find((option) => !usualName(option));
  if (unknown !== undefined) {
    throw new InputError(
      `unknown option ${quoted(`+${unknown}`)}; the options are +${OPTION_NAMES.join(', +')}`,
    );
  }
  const chosen = OPTION_NAMES.flatMap((usual) =>
    [...new Set(options)].filter((option) => usualName(option) === usual),
  );
  const openings = chosen.filter((option) => !(option in PLAY_OPTIONS));
  if (openings.length > 1) {
    throw new InputError(`+${openings.join(' and +')} make no sense together: a game has one opening rule`);
  }
  return chosen.reduce(withOption, base);
}

function normalName(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/^center$/, 'centre')
    .replace(/^soos[oõö]rv/, 'soosyrv')
    .replace(/^(soosyrv|taraguchi)-?0*(?=\d)/, '$1-')
    .replace(/^taraguchi$/, 'taraguchi-5')
    .replace(/^soosyrv$/, 'soosyrv-8');
}

const COUNT = /-(\d+)$/;

/** The option's name in `OPTION_NAMES`, whatever its count. */
function usualName(option: string): string | undefined {
  const pattern = (name: string): string => name.replace(COUNT, '-N');
  return OPTION_NAMES.find((name) => pattern(name) === pattern(option));
}

function withOption(rule: Rule, option: string): Rule {
  const change = OPTIONS[usualName(option) ?? option](rule, Number(COUNT.exec(option)?.[1] ?? 1));
  if (typeof change === 'string')
    throw new InputError(`+${option} makes no sense in ${rule.name}: ${change}`);
  return { ...rule, ...change, name: `${rule.name}+${option}` };
}
