/** The numbers that Gomocup's protocol gives to rules, and that other programs' files borrow. */

import { CARO, FREESTYLE, parseRule, RENJU, STANDARD } from '../game/rules.js';
import type { Rule } from '../game/types.js';

const EXACTLY_FIVE = 1;
const BANS = 4;
const CLOSED_FIVE_FAILS = 8;

export const NUMBERED_RULES: ReadonlyMap<number, Rule> = new Map(
  [FREESTYLE, STANDARD, RENJU, parseRule('caro+overline'), CARO].map((rule) => [
    nearestRuleNumber(rule),
    rule,
  ]),
);

/** As much of the rule as a number can say. */
export function nearestRuleNumber(rule: Rule): number {
  if (rule.renjuBans) return BANS;
  return (rule.overlineWins.first ? 0 : EXACTLY_FIVE) + (rule.closedFiveFails ? CLOSED_FIVE_FAILS : 0);
}

/** Renju may come with the bit for exactly five. */
export function ruleOfNumber(number: number): Rule | undefined {
  return NUMBERED_RULES.get(number === BANS + EXACTLY_FIVE ? BANS : number);
}

/** Whether a number describes the rule in full. */
export function hasRuleNumber(rule: Rule): boolean {
  return ruleOfNumber(nearestRuleNumber(rule))?.name === rule.name;
}
