import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { writeRecord } from '../../src/formats/write.js';
import { parsePoints } from '../../src/game/notation.js';
import { mainLine } from '../../src/record/record.js';
import { GameTree } from '../../src/record/tree.js';
import { writeReviewPage } from '../../src/render/review-page.js';
import { annotate } from '../../src/review/annotate.js';
import { movesOf, treeOf } from '../formats/support.js';

const NOTED = '(;PB[alpha]C[the game];B[hh]C[centre](;W[ig]LB[aa:Q];B[jf])(;W[aa]BM[1]C[why]LB[gi:A];B[ii]))';

/** A review of the tree's line in which move 2 is a blunder. */
function reviewOf(tree, { from = 1, partial = false, winRate = 0.5, line = 'g7 f6' } = {}) {
  const { game } = tree.toEnd().here;
  const better = { winRate: 0.9, mate: null, line: parsePoints(line, game.size) };
  const moves = game.moves.map((move, index) => ({
    ...{
      number: index + 1,
      side: index % 2 ? 'second' : 'first',
      move,
      turn: [move],
      winRate,
      mate: null,
      loss: 0,
    },
    ...(index === 1 ? { better, flaw: 'blunder' } : { better: null, flaw: null }),
  }));
  return { game, moves: moves.slice(from - 1), partial };
}

const open = (text = NOTED) => GameTree.open(readRecord(text));

test('a review adds to the tree, and takes nothing from it', () => {
  const tree = open().moveBy(1);
  const { record, here } = annotate(tree, reviewOf(tree));
  const [first, second] = mainLine(record);
  expect(record.root.comment).toMatch(/^the game\nBlack: mean loss/);
  expect(first.comment).toBe("centre\nBlack's win rate is 50%. (Tessera)");
  expect(second).toMatchObject({ flaw: 'blunder', labels: [{ text: 'Q' }, { text: 'A' }] });
  expect(treeOf(record)).toContain('(a15 {why} <g7:A> i7) (g7 {Better than i9.} f6)');
  expect([record.info.players.first, here.depth]).toEqual(['alpha', 1]);
});

test("a variation is annotated where it stands, and the user's grade and label stay", () => {
  const tree = open().goTo([0, 1]);
  const annotated = annotate(tree, reviewOf(tree));
  expect(movesOf(annotated.record)).toBe('h8 i9 j10');
  expect(annotated.here.data).toMatchObject({
    comment: expect.stringMatching(/^why\n.*Blunder/),
    flaw: 'mistake',
    labels: [{ text: 'A' }],
  });
});

test('a second review replaces the remarks of the first', () => {
  const tree = open();
  const second = reviewOf(tree, { winRate: 0.25 });
  expect(treeOf(annotate(annotate(tree, reviewOf(tree)), second).record)).toBe(
    treeOf(annotate(tree, second).record),
  );
});

const sgfOf = ({ record }) => writeRecord(record, 'sgf');

test.each([
  ['the main line', [0]],
  ["a variation with the user's own grade and label", [0, 1]],
])('a second review of %s leaves no label or line of the first, in a file too', (_, route) => {
  const tree = open().goTo(route);
  const second = reviewOf(tree, { line: 'k7 l6' });
  const first = open(sgfOf(annotate(tree, reviewOf(tree)))).goTo(route);
  expect(sgfOf(annotate(first, second))).toBe(sgfOf(annotate(tree, second)));
});

test.each([
  ['before', (remark) => `Mine. ${remark}`],
  ['after', (remark) => `${remark} Mine.`],
  ['within', (remark) => remark.replace('50%.', '50%. Mine.')],
  ['in the manner of', (remark) => `${remark}\nMine. (Tessera)`],
])('words typed %s a remark outlive the next review', (_, edit) => {
  const first = annotate(open(), reviewOf(open())).goTo([0, 0]);
  const edited = first.withNotes({ comment: edit(first.here.data.comment) });
  expect(annotate(edited, reviewOf(edited, { winRate: 0.25 })).here.data.comment).toContain('Mine.');
});

test("a better line stays where it was the user's, or they have added to it", () => {
  const tree = open('(;B[hh](;W[ig];B[jf])(;W[gi]))');
  const second = reviewOf(tree, { line: 'k7' });
  const first = annotate(tree, reviewOf(tree, { line: 'g7 f6 e5' }));
  const linesOf = (reviewed) => treeOf(annotate(reviewed.goTo([0, 0]), second).record);
  expect(linesOf(first)).toContain('(g7) (k7');
  expect(linesOf(first.goTo([0, 1, 0]).withNotes({ comment: 'Mine' }))).toContain('(g7 f6 {Mine}) (k7');
});

test('the remarks of a file that lists none are known by their words', () => {
  const first = sgfOf(annotate(open(), reviewOf(open()))).replaceAll(/X[AC](\[[^\]]*\])+/g, '');
  const tree = open(first.replace("White's win rate", "Mine. White's win rate"));
  const { record } = annotate(tree, reviewOf(tree, { winRate: 0.25, line: 'k7' }));
  expect(mainLine(record)[1]).toMatchObject({
    comment: expect.stringMatching(/^Mine.\nWhite's win rate is 25%[^\n]*$/),
    labels: [{ text: 'Q' }, { text: 'A', point: { x: 10, y: 8 } }],
  });
  expect(treeOf(record)).toContain('(g7 f6) (k7 {Better than i9.})');
  expect(record.root.comment.match(/Black: mean loss/g)).toHaveLength(1);
});

test('a deeper review can take back the grade of a quick one', () => {
  const tree = open();
  const quick = reviewOf(tree);
  const deep = { ...quick, moves: quick.moves.map((move) => ({ ...move, better: null, flaw: null })) };
  expect(mainLine(annotate(annotate(tree, quick), deep).record)[1].flaw).toBeUndefined();
});

test('moves deleted since the review do not come back', () => {
  const tree = open('(;B[hh];W[ig];B[jf])');
  expect(movesOf(annotate(tree.moveBy(2).deleteHere(), reviewOf(tree)).record)).toBe('h8');
});

test('after stones set in mid-game, the remarks go on the moves that follow them', () => {
  const tree = open('(;B[hh];AW[aa]PL[B];B[ii])');
  const [before, , after] = mainLine(annotate(tree, reviewOf(tree)).record);
  expect([before.comment, after.comment]).toEqual([undefined, "Black's win rate is 50%. (Tessera)"]);
});

test('a stopped review says so in the record and on the page', () => {
  const tree = open();
  const review = reviewOf(tree, { from: 2, partial: true });
  const notice = 'Partial review, stopped early: only moves 2 to 3 are graded';
  expect(annotate(tree, review).record.root.comment).toContain(notice);
  expect(writeReviewPage(tree, review)).toContain(notice);
  expect(writeReviewPage(tree, reviewOf(tree))).not.toContain('Partial');
});
