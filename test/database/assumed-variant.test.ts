import { expect, test } from 'vitest';
import { assumedIn } from '../../src/database/assumed-variant.js';
import { variantName } from '../../src/database/variant.js';
import { readRecord } from '../../src/formats/read.js';
import { readTyped } from '../../src/formats/typed.js';
import { parseRule } from '../../src/game/rules.js';
import { positionFromJson } from '../../src/record/position-json.js';
import { imported, newDatabase, sgf } from './support.js';

test('a question with no rule is about the usual one, unless the database holds only others', () => {
  const database = newDatabase();
  const options = () => ({ assumed: assumedIn(database) });
  const typed = (text) => variantName(readTyped(text, options()));
  const ofFile = (head) => variantName(readRecord(sgf('h8', head), options()));
  expect(typed('h8')).toBe('freestyle 15x15');

  imported(database, 'j10s19\nj10k10', { rule: parseRule('pente') });
  imported(database, sgf('h8 h9'));
  expect([typed('j10 s19'), typed('kagetsu')]).toEqual(['pente 19x19', 'renju 15x15']);
  expect([ofFile(''), ofFile('RU[standard]')]).toEqual(['renju 15x15', 'standard 15x15']);
  expect(variantName(positionFromJson({ moves: 'j10' }, options()))).toBe('pente 19x19');

  imported(database, 'h8');
  expect([typed('j10'), ofFile('')]).toEqual(['freestyle 15x15', 'freestyle 15x15']);
  expect(() => typed('z99')).toThrow('off the 15x15 board');
});
