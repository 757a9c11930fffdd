/** Rules and their options in words, for someone who is choosing a game. */

import { InputError } from './errors.js';
import { OPTION_NAMES, parseRule } from './rules.js';
import { MATCH_POINTS, POINTS_FOR_FIVE } from './scoring.js';
import type { Opening, Rule } from './types.js';

export interface RuleOption {
  readonly name: string;
  readonly meaning: string;
  readonly isChosen: boolean;
  /** The rule with this option put in or taken out. Undefined where it makes no sense beside the others. */
  readonly toggled: Rule | undefined;
}

/** By an option's name without its count. */
const MEANINGS: Readonly<Record<string, string>> = {
  overline: 'a longer row wins too',
  'no-double-three': 'neither side may make two open threes at once',
  'no-double-four': 'neither side may make two fours at once',
  boat: 'a five that a capture can break must survive the reply',
  'no-play-into-capture': 'no pair may be made between two enemy stones',
  points: `rounds are scored, in a match to ${MATCH_POINTS}`,
  free: 'the first stones go anywhere',
  centre: 'only the first stone is fixed, on the centre',
  tournament: "the opener's second stone is 3 or more from the centre",
  swap2: 'one places three stones, the other picks a colour',
  rif: 'one swap, then two fifth stones to choose from',
  yamaguchi: 'the opener declares the count of fifth stones',
  soosyrv: 'two swaps, and White declares the count',
  taraguchi: 'a swap after each stone, or offers for the fifth',
};

const THREE_CENTRAL = 'The opener places three stones in the central squares';
const KEEPING = 'and White keeps one';

const SWAPS: Readonly<Record<Opening['swap'], string | null>> = {
  none: null,
  d: 'One player places four stones, and the other picks a colour',
  swap2: 'One player places three stones. The other picks a colour, or adds two and lets the first pick',
  rif: `${THREE_CENTRAL}, and the other may swap. Black offers two fifth stones, ${KEEPING}`,
  yamaguchi: `${THREE_CENTRAL} and declares a count, and the other may swap. Black offers that many fifth stones, ${KEEPING}`,
  soosyrv: `${THREE_CENTRAL}, and the other may swap. White plays the fourth and declares a count, and the other may swap. Black offers that many fifth stones, ${KEEPING}`,
  taraguchi: `Each of the first five stones is in a wider central square, and the other player may then swap. Or Black offers several fifth stones, ${KEEPING}`,
};

const SCORING =
  `A round scores ${POINTS_FOR_FIVE} for the five, 1 for each pair taken, and 1 for each solid four left on the board. ` +
  `The players open in turn, until one has ${MATCH_POINTS}`;

export function describeRule({ rowLength, overlineWins, captures, opening, ...rule }: Rule): string {
  const length = rowLength === 5 ? 'five' : 'six';
  const row = overlineWins.second ? `A row of ${length} or more wins` : `A row of exactly ${length} wins`;
  const sentences = [
    rule.closedFiveFails ? `${row}, unless enemy stones close both ends` : row,
    captures &&
      `So does taking ${captures.goal} stones, in closed ${captures.lengths.includes(3) ? 'pairs or triples' : 'pairs'}`,
    captures?.intoCapture === 'vanishes' && 'A pair made between two enemy stones vanishes',
    captures?.breakableFive && 'A five must survive the reply',
    rule.renjuBans && 'Black may not make an overline, two fours or two open threes',
    rule.stonesPerTurn === 2 && 'After the first stone, a turn is two stones',
    opening.centre && !opening.squares && 'Play starts on the centre',
    opening.secondStone !== 'anywhere' && "The opener's second stone keeps away from it",
    SWAPS[opening.swap],
    rule.points && SCORING,
  ];
  return `${sentences.filter(Boolean).join('. ')}.`;
}

/** The options that the rule has, and those that would change its plain game. */
export function optionsOf(rule: Rule): RuleOption[] {
  const [base, ...chosen] = rule.name.split('+');
  const plain = termsOf(parseRule(base));
  const changesGame = (option: string): boolean => {
    const alone = ruleOf(base, [option]);
    return alone !== undefined && termsOf(alone) !== plain;
  };
  return [...new Set([...OPTION_NAMES, ...chosen])].flatMap((name) => {
    const isChosen = chosen.includes(name);
    if (!isChosen && !changesGame(name)) return [];
    const toggled = ruleOf(base, isChosen ? chosen.filter((other) => other !== name) : [...chosen, name]);
    return [{ name, meaning: MEANINGS[name.replace(/-\d+$/, '')], isChosen, toggled }];
  });
}

function ruleOf(base: string, options: readonly string[]): Rule | undefined {
  try {
    return parseRule([base, ...options].join('+'));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function termsOf(rule: Rule): string {
  return JSON.stringify({ ...rule, name: '' });
}
