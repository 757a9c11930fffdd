import { expect, test } from 'vitest';
import { describeRule, optionsOf } from '../../src/game/rule-text.js';
import { OPTION_NAMES, parseRule, RULES } from '../../src/game/rules.js';

test('every option is offered in some game, and is explained', () => {
  const explained = RULES.flatMap(optionsOf).filter(({ meaning }) => meaning);
  expect(new Set(explained.map(({ name }) => name))).toEqual(new Set(OPTION_NAMES));
});

test('one opening rule bars the others until it is taken out', () => {
  const options = optionsOf(parseRule('renju+soosyrv-4'));
  const toggled = (option) => options.find(({ name }) => name === option).toggled?.name;
  expect([toggled('rif'), toggled('soosyrv-4')]).toEqual([undefined, 'renju']);
});

test('a game for points explains its scoring', () => {
  expect(describeRule(parseRule('ninuki+points'))).toMatch(/5 for the five.*until one has 21/);
  expect(describeRule(parseRule('ninuki'))).not.toContain('scores');
});
