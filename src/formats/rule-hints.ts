/** The rule that a file means, by what it calls it. */

import { InputError, quoted } from '../game/errors.js';
import { Game } from '../game/game.js';
import { isOtherRenjuOpening, ourRuleName, ruleNamesIn } from '../game/rule-names.js';
import { CONNECT6, OPTION_NAMES, parseRule, RULE_NAMES } from '../game/rules.js';
import type { Rule } from '../game/types.js';
import { type GameRecord, mainMoves } from '../record/record.js';
import { NUMBERED_RULES } from './rule-numbers.js';

/** No opening rule restricts a later stone. */
const OPENING_STONES = 6;
/** No name of a rule is longer, nor a title that could hold one. */
const MAX_HINT_LENGTH = 200;

/** In a title these are often only a surname, a federation, or a plain word. */
const DOUBTFUL_IN_TITLE =
  /\b(?:yamaguchi|sakata|jonsson|tarann?ikov|rif|caro|poof|standard|go-?moku|omok|fast ?game)\b(?!\W{1,3}(?:rules?|opening)\b)|山口(?!规则|規則)|오목/gi;

/** For `fitOpening`: not every site asks for the centre. */
export const CONNECT6_RULES: readonly Rule[] = [CONNECT6, parseRule('connect6+free')];

/** The rule that a file's words stand for. Files also say such things as `Japanese` or `Rated`, which name none. */
export function ruleFromHint(hint: string): Rule | undefined {
  const text = hint.trim();
  if (/^\d$/.test(text)) return NUMBERED_RULES.get(Number(text));
  if (text.length > MAX_HINT_LENGTH) return undefined;
  // Options show that one of our rules was meant, so a mistake in them is worth reporting.
  if (/^[\w-]+\+/.test(text)) return parseRule(text);
  const name = ourRuleName(text);
  return name ? ruleOrBareGame(name) : ruleAmong(ruleNamesIn(text));
}

/** The rule that the name of a game or an event speaks of, as `Club final, RIF rule` does. */
export function ruleFromTitle(title: string): Rule | undefined {
  const text = title.slice(0, MAX_HINT_LENGTH);
  const rule = ruleAmong(ruleNamesIn(text.replace(DOUBTFUL_IN_TITLE, ' ')));
  return rule?.renjuBans && /gomoku/i.test(text) ? undefined : rule;
}

/** Whether the words are a name of a rule and no more, so that nothing in them is left unread. */
export function isRuleName(hint: string): boolean {
  return /^\d$|^[\w-]+\+/.test(hint) || ourRuleName(hint) !== undefined || isOtherRenjuOpening(hint);
}

/** Whether it says nothing that our own name for the rule does not. */
export function isOurName(hint: string): boolean {
  const [game, ...options] = hint.toLowerCase().split('+');
  const bare = (option: string): string => option.replace(/-\d+$/, '');
  const isOption = (option: string): boolean => OPTION_NAMES.some((name) => bare(name) === bare(option));
  return (
    NUMBERED_RULES.has(Number(game || Number.NaN)) || (RULE_NAMES.includes(game) && options.every(isOption))
  );
}

export function unknownRuleWarning(hint: string, assumed: Rule): string {
  return `the rule ${quoted(hint)} is unknown, so ${assumed.name} is assumed; --rule names another`;
}

/** For `fitOpening`. Only we write our names to the letter, and elsewhere they need not bind the opening. */
export function rulesToFit(rule: Rule, hint = ''): Rule[] {
  const { centre, secondStone } = rule.opening;
  if (hint === rule.name || (!centre && secondStone === 'anywhere')) return [rule];
  const [game] = rule.name.split('+');
  return [rule, parseRule({ renju: 'renju', gomoku: 'standard' }[game] ?? `${game}+free`)];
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

/** The most exact of the names, if they are all of one game. `Standard` yields to any, and `Gomoku` to its own kinds. */
function ruleAmong(names: readonly string[]): Rule | undefined {
  const gameOf = (name: string): string => name.split('+')[0];
  const yields = (name: string, other: string): boolean =>
    (name === 'standard' && other !== 'gomoku') ||
    (name === 'gomoku' && ['freestyle', 'standard', 'caro'].includes(gameOf(other))) ||
    other.startsWith(`${name}+`);
  const left = new Set(names.filter((name) => !names.some((other) => other !== name && yields(name, other))));
  return left.size === 1 ? ruleOrBareGame([...left][0]) : undefined;
}

/** `Soosyrv 2019` is Renju, though it has no such count of offers. */
function ruleOrBareGame(name: string): Rule {
  try {
    return parseRule(name);
  } catch (error) {
    if (error instanceof InputError) return parseRule(name.split('+')[0]);
    throw error;
  }
}
