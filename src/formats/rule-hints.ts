import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { CONNECT6, parseRule } from '../game/rules.js';
import type { Rule } from '../game/types.js';
import { type GameRecord, mainMoves } from '../record/record.js';
import { NUMBERED_RULES } from './rule-numbers.js';

/** What other programs write for a rule, such as Gomocup's leagues. */
const OTHER_NAMES: readonly [RegExp, string][] = [
  [/^(fastgame|free-?style ?\d*)$/, 'freestyle'],
  [/^standard ?\d*$/, 'standard'],
  [/^(rif|renju ?\d*)$/, 'renju'],
  [/^caro ?\d*$/, 'caro'],
];

/** No opening rule restricts a later stone. */
const OPENING_STONES = 6;

/** For `fitOpening`: not every site asks for the centre. */
export const CONNECT6_RULES: readonly Rule[] = [CONNECT6, parseRule('connect6+free')];

/** The rule that a file's word stands for. Files also say such things as `Japanese` or `Rated`, which name none. */
export function ruleFromHint(hint: string): Rule | undefined {
  const word = hint.trim().toLowerCase();
  if (/^\d$/.test(word)) return NUMBERED_RULES.get(Number(word));
  try {
    return parseRule(OTHER_NAMES.find(([pattern]) => pattern.test(word))?.[1] ?? word);
  } catch (error) {
    // Options show that one of our rules was meant, so a mistake in them is worth reporting.
    if (error instanceof InputError && !word.includes('+')) return undefined;
    throw error;
  }
}

/** Renju under the opening rule that RenjuNet calls, for example, `Soosõrv-8` or `RIF`. */
export function tournamentRuleFromHint(hint: string): Rule | undefined {
  const option = /\b(?:rif|yamaguchi|(?:soos.rv|taraguchi)[ -]?\d*)\b/i.exec(hint)?.[0];
  try {
    return option ? parseRule(`renju+${option.replace(/[ -]$/, '')}`) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Under the first rule that allows its opening, else the last: a site's opening rule may bind only some games. */
export function fitOpening(record: GameRecord, rules: readonly Rule[]): GameRecord {
  const moves = mainMoves(record).slice(0, OPENING_STONES);
  const allows = (rule: Rule): boolean => {
    let game = Game.start(rule, record.size);
    return moves.every((move) => {
      if (game.result) return true;
      if (game.whyIllegal(move)) return false;
      game = game.play(move);
      return true;
    });
  };
  return { ...record, rule: rules.find(allows) ?? rules[rules.length - 1] };
}
