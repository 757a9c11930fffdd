import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { formatMoves, parseMove } from '../../src/game/notation.js';
import { mainMoves } from '../../src/record/record.js';
import { Study } from '../../src/web/state/study.js';
import { fromMoves } from '../support/diagram.js';

const lineOf = (study) => formatMoves(study.line.value.at(-1).game.moves, study.record.size);
const mainLineOf = (study) => formatMoves(mainMoves(study.record), study.record.size);
const play = (study, name) => study.goTo(study.here.play(parseMove(name, study.record.size)));

function withVariation() {
  const study = Study.of(fromMoves('freestyle', 'h8 i9 j10'));
  study.moveBy(-2);
  play(study, 'a1');
  return study;
}

test('another move starts a variation, which going forward then follows', () => {
  const study = withVariation();
  study.moveBy(-Infinity);
  expect([lineOf(study), mainLineOf(study)]).toEqual(['h8 a1', 'h8 i9 j10']);
});

test('a move that the record has is followed, not added again', () => {
  const study = withVariation();
  study.moveBy(-1);
  play(study, 'i9');
  expect(lineOf(study)).toBe('h8 i9 j10');
  expect(study.here.parent.node.children).toHaveLength(2);
});

test('a variation can become the main line, or be deleted', () => {
  const study = withVariation();
  study.promote(study.here);
  expect(mainLineOf(study)).toBe('h8 a1');
  study.deleteHere();
  expect([lineOf(study), mainLineOf(study)]).toEqual(['h8 i9 j10', 'h8 i9 j10']);
});

test('an illegal move leaves the record as it was', () => {
  const study = Study.of(fromMoves('freestyle', 'h8'));
  expect(() => play(study, 'h8')).toThrow('the point is taken');
  expect(study.here.node.children).toEqual([]);
});

test('a line stops at the end of the game, though its file goes on', () => {
  const study = new Study(readRecord('a1 a2 b1 b2 c1 c2 d1 d2 e1 e2'));
  expect(lineOf(study)).toBe('a1 a2 b1 b2 c1 c2 d1 d2 e1');
});
