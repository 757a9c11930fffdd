import { describe, expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { formatMoves, parseMoves, parsePoint } from '../../src/game/notation.js';
import { parseRule } from '../../src/game/rules.js';
import { selectPosition } from '../../src/record/selection.js';
import { GameTree } from '../../src/record/tree.js';
import { gameIn, movesOf, treeOf } from '../formats/support.js';
import { fromMoves } from '../support/diagram.js';

const SIZE = { width: 15, height: 15 };
const FORKED = '(;RE[B+R];B[hh](;W[ig];B[jf])(;W[gi]C[or](;B[aa])(;B[bb];W[cc])))';
const SHAPE = 'h8 (i9 j10) (g7 {or} (a15) (b14 c13))';

const moves = (text) => parseMoves(text, SIZE);
const shown = (tree) => formatMoves(tree.here.game.moves, SIZE);

/** Any write to the record then throws. */
function frozen(value) {
  for (const part of Object.values(value)) if (part && typeof part === 'object') frozen(part);
  return Object.freeze(value);
}

function open(text = FORKED) {
  const record = readRecord(text);
  frozen(record.root);
  return GameTree.open(record);
}

describe('a tree', () => {
  test('steps forward along the variation that was entered last', () => {
    expect(shown(open().toEnd())).toBe('h8 i9 j10');
    const back = open().goTo([0, 1, 1]).goTo([]);
    expect(shown(back.toEnd())).toBe('h8 g7 b14 c13');
    expect(shown(back.moveBy(2).switchVariation(-1).toEnd())).toBe('h8 i9 j10');
  });

  test('follows a move that it has, and adds one that it lacks as the last variation', () => {
    const tree = open();
    expect(tree.playAll(moves('h8 g7')).record).toBe(tree.record);
    const grown = tree.playAll(moves('h8 h9 a1'));
    expect([treeOf(grown.record), shown(grown)]).toEqual([`${SHAPE} (h9 a1)`, 'h8 h9 a1']);
    expect(() => tree.playAll(moves('h8 h8'))).toThrow('move 2, h8: the point is taken');
  });

  test('promotes a line, and stays on it', () => {
    const promoted = open().goTo([0, 1, 1]).moveBy(-1).promote();
    expect(treeOf(promoted.record)).toBe('h8 (g7 {or} (a15) (b14 c13)) (i9 j10)');
    expect([shown(promoted), shown(promoted.toEnd())]).toEqual(['h8 g7', 'h8 g7 b14 c13']);
  });

  test('loses its result with the end of the main line, and not with a variation', () => {
    const [main, side] = [0, 1].map((index) => open().goTo([0, index]).deleteHere());
    expect([treeOf(side.record), shown(side), side.record.info.result.winner]).toEqual([
      'h8 i9 j10',
      'h8',
      'first',
    ]);
    expect([movesOf(main.record), main.record.info.result]).toEqual(['h8 g7 a15', undefined]);
  });

  test('keeps its positions, and shares its other branches, through an edit', () => {
    const before = open().toEnd();
    const point = parsePoint('a1', SIZE);
    const after = before.withNotes({ comment: 'new' }).withLabel(point, 'A').withLabel(point, 'B');
    expect(treeOf(after.record)).toContain('j10 {new} <a1:B>)');
    expect(after.withLabel(point, '').here.data.labels).toBeUndefined();
    expect(after.here.game).toBe(before.here.game);
    expect(after.root.child(0).child(1).data).toBe(before.root.child(0).child(1).data);
  });

  test('of a game holds that very game', () => {
    const game = fromMoves('renju', 'h8 pass i9');
    expect(GameTree.of(game).here.game).toBe(game);
  });

  test('ends a line before a move that the referee refuses', () => {
    expect(shown(open('(;B[hh];W[hh];B[ii])').toEnd())).toBe('h8');
  });
});

describe('a variation is picked', () => {
  const pick = (variation, move) => selectPosition(readRecord(FORKED), { variation, move });

  test.each([
    ['1', 'h8 i9 j10'],
    ['3', 'h8 g7 b14 c13'],
    ['h8 g7', 'h8 g7 a15'],
  ])('by %j', (variation, line) => {
    const { game, record } = pick(variation);
    expect(formatMoves(game.moves, SIZE)).toBe(line);
    expect(record.info.result !== undefined).toBe(variation === '1');
  });

  test('as far as a move, with the way to it in the whole record', () => {
    const { route, whole } = pick('3', 3);
    expect([route, treeOf(whole)]).toEqual([[0, 1, 1], SHAPE]);
  });

  test('or refused with what the record has', () => {
    expect(() => pick('4')).toThrow('there is no variation 4: the last is 3');
    expect(() => pick('h8 a1')).toThrow('move 2, a1: the record has only i9, g7');
  });
});

describe('stones with no order', () => {
  const options = { rule: parseRule('renju'), stones: true };

  test('may be listed in an order that would have lost the game', () => {
    const stones = 'f8a1g8c1h6e1h7g1h8e8m13h5';
    expect(gameIn(stones, { rule: options.rule }).result.reason).toBe('forbidden');
    expect(gameIn(stones, options)).toMatchObject({ result: null, toMove: 'first', moveCount: 0 });
  });

  test('take nothing, may be uneven, and may not share a point', () => {
    expect(gameIn('a1 b1 h8 c1 d1', { ...options, rule: parseRule('pente') }).stones('second')).toHaveLength(
      2,
    );
    expect(gameIn('h8 -- i8', { ...options, toMove: 'first' }).toSetup()).toMatchObject({
      second: [],
      toMove: 'first',
    });
    expect(() => gameIn('h8 h8', options)).toThrow('setup, h8: the point is taken');
  });
});
