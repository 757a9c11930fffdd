import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { parsePoints } from '../../src/game/notation.js';
import { mainLine } from '../../src/record/record.js';
import { GameTree } from '../../src/record/tree.js';
import { writeReviewPage } from '../../src/render/review-page.js';
import { annotate } from '../../src/review/annotate.js';
import { movesOf, treeOf } from '../formats/support.js';

const NOTED = '(;PB[alpha]C[the game];B[hh]C[centre](;W[ig]LB[aa:Q];B[jf])(;W[aa]BM[1]C[why]LB[gi:A];B[ii]))';

/** A review of the tree's line in which move 2 is a blunder. */
function reviewOf(tree, { from = 1, partial = false, winRate = 0.5 } = {}) {
  const { game } = tree.toEnd().here;
  const better = { winRate: 0.9, mate: null, line: parsePoints('g7 f6', game.size) };
  const moves = game.moves.map((move, index) => ({
    ...{ number: index + 1, side: index % 2 ? 'second' : 'first', move, winRate, mate: null, loss: 0 },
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
