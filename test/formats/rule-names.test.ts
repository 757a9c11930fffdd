import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { writeRecord } from '../../src/formats/write.js';
import { parseRule, RULE_NAMES } from '../../src/game/rules.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { gameIn } from './support.js';

const sgf = (head, moves = ';B[hh];W[hg]') => `(;GM[4]SZ[15]${head}${moves})`;

const NAMES = [
  ['Soosyrv-8', 'renju+soosyrv-8'],
  ['Soosõrv 4', 'renju+soosyrv-4'],
  ['soosyrv', 'renju+soosyrv-8'],
  ['Renju Yamaguchi', 'renju+yamaguchi'],
  ['Taraguchi-10', 'renju+taraguchi-10'],
  ['RIF rule', 'renju+rif'],
  ['山口规则', 'renju+yamaguchi'],
  ['连珠', 'renju'],
  ['Рэндзю', 'renju'],
  ['Ninuki-Renju', 'ninuki'],
  ['Keryo', 'keryo-pente'],
  ['Omok', 'standard+no-double-three'],
  ['Free-style Gomoku', 'freestyle'],
  ['Gomoku Swap2', 'standard+swap2'],
  ['Cờ Caro', 'caro'],
  ['Connect Six', 'connect6'],
  ['Pro-Pente', 'pente-tournament'],
  ...RULE_NAMES.map((name) => [name.toUpperCase().replace('-', ' '), name]),
];

test.each(NAMES)('%s is %s, typed or in a file', (name, ours) => {
  expect(parseRule(name).name).toBe(ours);
  const record = readRecord(sgf(`RU[${name}]`, ';B[hh]'));
  expect(record).toMatchObject({ rule: { name: ours }, ruleAssumed: false });
  expect(record.warnings).toBeUndefined();
});

test('options may follow any name', () => {
  expect(parseRule('ninuki-renju+points').name).toBe('ninuki+points');
  expect(parseRule('omok+overline').name).toBe('standard+overline+no-double-three');
  expect(() => parseRule('yamaguchi+rif')).toThrow('one opening rule');
});

test('an opening that we do not play is Renju in a file, which keeps its name, and is refused as a rule to play', () => {
  expect(writeRecord(readRecord(sgf('RU[Tarannikov]')), 'sgf')).toContain('RU[renju]XI[Rules:Tarannikov]');
  expect(() => parseRule('Tarannikov')).toThrow('does not play the opening');
});

test.each([
  ['RU[International Renju, rated]', 'renju'],
  ['RU[Renju (Soosyrv-8), 90 min]', 'renju+soosyrv-8'],
  ['RU[Standard Pente]', 'pente'],
  ['RU[renju+nonsense]', 'renju'],
  ['GN[Club final, RIF rule]', 'renju+rif'],
  ['RU[Japanese]EV[Renju World Championship]', 'renju'],
])('%s is read as %s, with a note', (head, ours) => {
  expect(readRecord(sgf(head))).toMatchObject({ rule: { name: ours }, warnings: [expect.any(String)] });
});

test.each(['Yamaguchi - Caro', 'Gomoku and Renju festival', 'SlowRenju x Pela', 'A standard trap'])(
  'the title "%s" names no rule',
  (title) => {
    expect(readRecord(sgf(`GN[${title}]`))).toMatchObject({ rule: { name: 'freestyle' }, ruleAssumed: true });
  },
);

test("another program's game need not follow the opening that its rule's name implies, but ours must", () => {
  const ruleOf = (name) => gameIn(sgf(`RU[${name}]`, ';B[aa]')).rule.name;
  expect(['Yamaguchi', 'Gomoku', 'Pente'].map(ruleOf)).toEqual(['renju', 'standard', 'pente+free']);
  expect(() => ruleOf('gomoku')).toThrow('centre');
});

test('a rule that we do not know gets a note, and is written back as it was', () => {
  const record = readRecord(sgf('RU[Misère]'));
  expect(record.warnings).toEqual([expect.stringContaining('the rule "Misère" is unknown')]);
  expect(writeRecord(record, 'sgf')).toContain('RU[Misère]');
  const told = readRecord(sgf('RU[Misère]'), { rule: parseRule('renju') });
  expect(told.warnings).toBeUndefined();
  expect(writeRecord(told, 'sgf')).toContain('RU[renju]XI[Rules:Misère]');
});

test.each([
  ['psq', (name) => `Piskvorky 15x15, 11:11, 0\n8,8,0\na.zip\nb.zip\n-1\n0,${name}`],
  ['diagram', (name) => `Rule: ${name}\n${'. . . . .\n'.repeat(5)}`],
])('a %s names its rule in the same words', (_, fileOf) => {
  expect(readRecord(fileOf('Freestyle15_1'))).toMatchObject({
    rule: { name: 'freestyle' },
    ruleAssumed: false,
  });
  expect(readRecord(fileOf('Omok')).rule.name).toBe('standard+no-double-three');
  expect(readRecord(fileOf('Blitz')).warnings).toEqual([expect.stringContaining('is unknown')]);
});

sharedTest("a forbidden move loses a player's Soosyrv game", () => {
  const game = gameIn(readFileSync(sharedPath('cases/rule-soosyrv.sgf')));
  expect([game.rule.name, game.result]).toEqual([
    'renju+soosyrv-8',
    { winner: 'second', reason: 'forbidden' },
  ]);
});
