import { describe, expect, test } from 'vitest';
import { parseRule, RULES } from '../../src/game/rules.js';
import { colourName } from '../../src/game/sides.js';
import { fromDiagram, names } from '../support/diagram.js';

test('each rule has its board and its opening colour', () => {
  const described = RULES.map((rule) => `${rule.name} ${rule.size.width} ${colourName(rule, 'first')}`);
  expect(described).toEqual([
    ...['freestyle', 'standard', 'gomoku', 'renju', 'caro'].map((name) => `${name} 15 Black`),
    'ninuki 19 Black',
    ...['pente', 'pente-tournament'].map((name) => `${name} 19 White`),
    ...['keryo', 'g', 'd', 'poof', 'boat'].map((name) => `${name}-pente 19 White`),
    'connect6 19 Black',
  ]);
});

test('options follow the name, in any order and letter case', () => {
  expect(parseRule('Ninuki + No_Double_Three + overline')).toEqual(
    parseRule('ninuki+overline+no-double-three'),
  );
});

test('an unknown rule or option lists the known ones', () => {
  expect(() => parseRule('go')).toThrow(/unknown rule "go".*freestyle.*connect6/);
  expect(() => parseRule('pente+constructor')).toThrow(/unknown option "\+constructor".*\+overline.*\+swap2/);
});

test.each([
  ['freestyle+boat', '+boat makes no sense in freestyle'],
  ['gomoku+points', '+points makes no sense in gomoku'],
  ['renju+overline', '+overline makes no sense in renju'],
  ['renju+no-double-three', '+no-double-three makes no sense in renju'],
  ['caro+no-play-into-capture', '+no-play-into-capture makes no sense in caro'],
  ['poof-pente+no-play-into-capture', '+no-play-into-capture makes no sense in poof-pente'],
  ['connect6+swap2', '+swap2 makes no sense in connect6'],
  ['pente+swap2+free', '+free and +swap2 make no sense together'],
])('%s is refused by name', (name, message) => expect(() => parseRule(name)).toThrow(message));

describe('illegal forks', () => {
  const threes = (diagonal = '.') => `
    12  . . . . . . ${diagonal}
    11  . . . . . ${diagonal} .
    10  X . . . ${diagonal} . .
     9  . X . ${diagonal} . . .
     8  X X . . . . .
        f g h i j k l`;

  const fours = `
    11  . . . X
    10  . . . X
     9  . . . X
     8  X X X .
        e f g h`;

  const isLegal = (rule: string, diagram: string, toMove = 'first') =>
    fromDiagram(rule, diagram, { toMove }).allows({ x: 7, y: parseRule(rule).size.height - 8 });

  test.each([
    ['double three', threes(), 'double-four'],
    ['double four', fours, 'double-three'],
  ])('its own option makes a %s illegal for both sides', (fork, diagram, otherFork) => {
    const rule = `ninuki+no-${fork.replace(' ', '-')}`;
    const game = fromDiagram(rule, diagram);
    expect(() => game.play('h8')).toThrow(`a ${fork} is illegal unless it wins or blocks a five`);
    expect(names(game, game.forbidden())).toContain('h8');
    expect(isLegal(rule, diagram.replaceAll('X', 'O'), 'second')).toBe(false);
    expect(isLegal(`ninuki+no-${otherFork}`, diagram)).toBe(true);
  });

  test('unless the move wins or blocks a five', () => {
    expect(isLegal('standard+no-double-three', threes('X'))).toBe(true);
    expect(isLegal('standard+no-double-three', threes('O'))).toBe(true);
  });

  test("the test is not recursive, as Renju's is", () => {
    // The row's only open four is at i8, itself a double three.
    const nested = `
      10  . . . . X . . X
       9  . . . . X . X .
       8  O . X X . . . .
       6  . . . . . X . .
       5  . . . . . X . .
          d e f g h i j k`;
    expect(isLegal('standard+no-double-three', nested)).toBe(false);
    expect(isLegal('renju', nested)).toBe(true);
  });
});
