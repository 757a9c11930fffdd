import { expect, test } from 'vitest';
import { nextHashes } from '../../src/database/hash.js';
import { PositionKey, setupOf } from '../../src/database/key.js';
import { variantName } from '../../src/database/variant.js';
import { visitsOf } from '../../src/database/visits.js';
import { Game } from '../../src/game/game.js';
import { seededRandom } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { symmetriesOf, transform } from '../../src/game/symmetry.js';
import { fromMoves } from '../support/diagram.js';
import { randomGame } from '../support/games.js';

const keyOf = (rule, moves, size?) => {
  const { variant, hash, stones } = PositionKey.of(fromMoves(rule, moves, size));
  return { variant, hash, stones };
};

test('rules that differ only in their opening are one variant', () => {
  const names = {
    'renju+soosyrv-8': 'renju',
    'renju+taraguchi-10': 'renju',
    gomoku: 'standard',
    'standard+swap2': 'standard',
    'g-pente': 'pente',
    'pente+boat': 'boat-pente',
    'ninuki+free+points': 'ninuki+points',
    'caro+overline': 'caro+overline',
  };
  for (const [name, plain] of Object.entries(names))
    expect(variantName({ rule: parseRule(name), size: { width: 15, height: 9 } })).toBe(`${plain} 15x9`);
});

test('a key ignores the order of the moves, but not the rule, the board, the colours or the turn', () => {
  const key = keyOf('renju', 'h8 i9 j10 g7');
  expect(keyOf('renju+rif', 'h8 g7 j10 i9')).toEqual(key);
  const others = [
    keyOf('standard', 'h8 i9 j10 g7'),
    keyOf('renju', 'h8 i9 j10 g7', 17),
    keyOf('renju', 'i9 h8 g7 j10'),
    keyOf('renju', 'h8 i9 j10 g7 pass'),
  ];
  expect(new Set([key, ...others].map(({ hash }) => hash)).size).toBe(5);
});

test('the keys in stored files stay what they are', () => {
  const stones = Uint8Array.of(0, 3, 0, 0, 0, 0, 0, 2, 1, 199, 2, 69, 2, 6);
  expect(keyOf('renju', 'h8 i9 j10')).toEqual({ variant: 'renju 15x15', hash: 1228348114170144, stones });
});

test.each([
  ['renju', 9, 9],
  ['freestyle', 10, 7],
  ['keryo-pente+free', 7, 7],
  ['poof-pente+free', 7, 7],
  ['connect6+free', 9, 9],
])('in %s every way to a hash agrees, in every orientation', (rule, width, height) => {
  const size = { width, height };
  const games = [...randomGame(rule, size, seededRandom(5), 40)];
  const hashes = games.map((game) => PositionKey.of(game).hash);
  const visited = visitsOf(games.at(-1)).map(({ hash }) => hash);
  expect(visited.reverse()).toEqual(expect.arrayContaining(hashes));

  for (const game of games.filter(({ result }) => !result)) {
    const key = PositionKey.of(game);
    expect(new PositionKey(game, setupOf(key.stones)).stones).toEqual(key.stones);
    for (const { point, hash } of nextHashes(game).slice(0, 12))
      expect(hash).toBe(PositionKey.of(game.play(point)).hash);
    for (const symmetry of symmetriesOf(size)) {
      const moves = game.moves.map((move) => (move === 'pass' ? move : transform(move, symmetry, size)));
      const image = PositionKey.of(Game.replay({ ...game.position, moves }));
      expect([image.hash, image.stones]).toEqual([key.hash, key.stones]);
    }
  }
});
