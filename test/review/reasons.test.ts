import { expect, test } from 'vitest';
import { formatMoves } from '../../src/game/notation.js';
import { reviewToJson } from '../../src/review/model.js';
import { explain } from '../../src/review/reasons/explain.js';
import { describeReason } from '../../src/review/reasons/words.js';
import { reviewGame } from '../../src/review/review.js';
import { FAMILIES, lowGame } from '../coach/low-games.js';
import { confirmReason } from '../coach/replay.js';
import { CARELESS_GAME, engine, LIMITS } from '../coach/support.js';
import { fromDiagram, fromMoves, names, pointsOf } from '../support/diagram.js';

const solve = (game, mode) => engine.solve(game, { mode, nodes: 20_000 });

/** The search's part is given, so that no sentence depends on the weights. */
async function reasonFor(before, turn, { better = '', sequel = '', ...facts } = {}) {
  const lines = { better: pointsOf(before, better), sequel: pointsOf(before, sequel) };
  const explanation = await explain({ before, after: before.playAll(turn), ...lines, ...facts }, solve);
  return {
    text: describeReason(before, before.toMove, explanation),
    stones: names(before, explanation.stones).join(' '),
    refutation: formatMoves(explanation.refutation, before.size),
  };
}

const SECOND = { toMove: 'second' } as const;

test('an open three that is ignored is named in the words of its game', async () => {
  const three = '8 X X X\n h i j';
  const gomoku = await reasonFor(fromDiagram('freestyle', three, SECOND), 'a1');
  expect(gomoku.text).toMatch(/^It ignores the open three h8 i8 j8, which Black extends at [gk]8 to win\.$/);
  expect(gomoku.stones).toBe('h8 i8 j8');
  expect((await reasonFor(fromDiagram('pente', three, SECOND), 'a1')).text).toMatch(
    /the tria h8 i8 j8, which White/,
  );
});

test('a four that is ignored', async () => {
  expect(await reasonFor(fromDiagram('standard', '8 O X X X X\n d e f g h', SECOND), 'a1')).toEqual({
    text: 'It ignores the four e8 f8 g8 h8, and Black wins at i8.',
    stones: 'e8 f8 g8 h8',
    refutation: 'i8',
  });
});

const FOUR_THREE = `
  10 . . . . X
  9  . . . . X
  8  O X X X .
     g h i j k`;

test('a four-three that is allowed', async () => {
  expect(await reasonFor(fromDiagram('freestyle', FOUR_THREE, SECOND), 'a1')).toMatchObject({
    text: 'It allows a four-three at k8, and Black wins by force.',
    stones: 'h8 i8 j8 k10 k9',
  });
});

test('a block is at the wrong end only if the better move blocks the same three', async () => {
  const game = fromDiagram('freestyle', FOUR_THREE.replace('O', '.'), SECOND);
  expect((await reasonFor(game, 'g8', { better: 'k8' })).text).toBe(
    'It blocks the open three at the wrong end, and Black wins by force, starting at k8.',
  );
  expect((await reasonFor(game, 'g8', { better: 'k11' })).text).toContain('allows a four-three');
});

test('a missed win is counted in turns, and needs the solver', async () => {
  expect((await reasonFor(fromDiagram('freestyle', FOUR_THREE), 'a1', { missedWin: true })).text).toBe(
    'It misses a win in three, starting at k8.',
  );
  expect((await reasonFor(fromMoves('freestyle', 'h8 h9'), 'a1', { missedWin: true })).text).toContain(
    'did not confirm',
  );
});

test('a four is wasted unless more fours win after its block', async () => {
  const closed = fromDiagram('freestyle', '8 O X X X\n g h i j');
  expect((await reasonFor(closed, 'k8', { sequel: 'l8' })).text).toBe(
    'It wastes a four: White blocks at l8.',
  );
  expect((await reasonFor(fromDiagram('freestyle', FOUR_THREE), 'k8', { sequel: 'l8' })).text).not.toContain(
    'wastes',
  );
});

const BANNED_BLOCK = `
  10 . . X . . . .
  9  . . X . . . .
  8  X X . . . . .
  7  . . . . . . .
  6  . . . . O . .
  5  . . . . . O .
  4  . . . . . . O
     f g h i j k l`;

test("Renju's forbidden points, played and forced", async () => {
  const closed = fromDiagram('renju', BANNED_BLOCK);
  expect((await reasonFor(closed, 'h8')).text).toBe('It makes a forbidden double three, which loses.');
  expect((await reasonFor(closed, 'm3')).text).toBe(
    "It lets White force a forbidden point: Black's only block, h8, makes a double three.",
  );
});

test('a pair left to be taken is the reason only if the better move saves it', async () => {
  const game = fromDiagram('pente', '8 O X X\n g h i');
  expect(await reasonFor(game, 'a1', { better: 'j8', sequel: 'j8' })).toMatchObject({
    text: 'It leaves the pair i8 h8 to be taken at j8.',
    stones: 'h8 i8',
  });
  expect((await reasonFor(game, 'a1', { better: 's1', sequel: 'j8' })).text).toContain('one of position');
  expect((await reasonFor(game.skipTurn(), 'a1', { better: 'j8', sequel: 'j8' })).text).toMatch(
    /^It misses taking the pair/,
  );
});

test("Connect6's four takes both stones", async () => {
  const { text } = await reasonFor(fromDiagram('connect6', '8 X X X X\n h i j k', SECOND), 'g8 a1');
  expect(text).toBe('It ignores the four h8 i8 j8 k8, and Black wins at l8 m8.');
});

test("Connect6's threat is a four", async () => {
  const game = fromDiagram('connect6', '8 X X\n h i', SECOND);
  expect((await reasonFor(game, 'a1 a19', { better: 'g8 j8', sequel: 'j8 k8' })).text).toBe(
    'It hands Black the initiative: j8 k8 make a four.',
  );
});

test('a threat is the reason only if the better move decides it', async () => {
  const game = fromDiagram('freestyle', '8 X X\n h i', SECOND);
  expect((await reasonFor(game, 'a1', { better: 'g8', sequel: 'j8' })).text).toBe(
    'It hands Black the initiative: j8 makes an open three.',
  );
  expect((await reasonFor(game, 'a1', { better: 'o1', sequel: 'j8' })).text).toBe(
    'No tactic was found: the loss is one of position.',
  );
  expect((await reasonFor(game.skipTurn(), 'a1', { better: 'j8', sequel: 'j8' })).text).toBe(
    'It misses an attack: j8 makes an open three.',
  );
});

test('a block is at the wrong end without a forced win too', async () => {
  const game = fromDiagram('freestyle', '8 X X X\n h i j', SECOND);
  expect((await reasonFor(game, 'g8', { better: 'k8', sequel: 'j9' })).text).toBe(
    'It blocks the open three at the wrong end: the block at k8 is better.',
  );
  const split = fromDiagram('freestyle', '8 X X . X\n h i j k', SECOND);
  expect((await reasonFor(split, 'g8', { better: 'j8', sequel: 'j9' })).text).toContain('wrong point');
});

test('a four is an attack that can be missed', async () => {
  const game = fromDiagram('freestyle', '8 O X X X\n g h i j');
  expect((await reasonFor(game, 'a1', { better: 'k8', sequel: 'k8' })).text).toBe(
    'It misses an attack: k8 makes a four.',
  );
});

test('no attack is missed by a move that makes a stronger one', async () => {
  const game = fromDiagram('freestyle', '8 O X X X\n 3 . X X .\n g h i j');
  expect((await reasonFor(game, 'k8', { better: 'j3' })).text).toContain('one of position');
});

test('a three is wasted only if the answer blocks it and no win is left', async () => {
  const game = fromDiagram('freestyle', '8 X X\n h i');
  expect(await reasonFor(game, 'j8', { better: 'h9', sequel: 'k8' })).toMatchObject({
    text: 'It wastes an open three: White blocks at k8.',
    stones: 'h8 i8 j8',
  });
  expect((await reasonFor(game, 'j8', { better: 'h9', sequel: 'k9' })).text).not.toContain('wastes');
  const rich = fromDiagram(
    'freestyle',
    '8 . . . . . X X\n 4 X X . . . . .\n 3 X X . . . . .\n c d e f g h i',
  );
  expect((await reasonFor(rich, 'j8', { better: 'h9', sequel: 'k8' })).text).not.toContain('wastes');
});

test('nothing is wasted that the better move spends too, or that the solver cannot settle', async () => {
  const game = fromDiagram('freestyle', '8 X X\n h i');
  expect((await reasonFor(game, 'j8', { better: 'g8', sequel: 'k8' })).text).toBe(
    'It makes the open three at the wrong point: making it at g8 is better.',
  );
  const mistake = {
    before: game,
    after: game.play('j8'),
    better: pointsOf(game, 'h9'),
    sequel: pointsOf(game, 'k8'),
  };
  expect((await explain(mistake, async () => ({ result: 'unknown', moves: [] }))).kind).toBe('position');
});

test("Connect6's four is wasted on both its blocks", async () => {
  const game = fromDiagram('connect6', '8 X X\n h i');
  expect((await reasonFor(game, 'j8 k8', { better: 'h9 i9', sequel: 'g8 l8' })).text).toBe(
    'It wastes a four: White blocks at g8 l8.',
  );
});

test('a threat that comes after the better move too is no reason', async () => {
  const game = fromDiagram('freestyle', '8 X X\n h i', SECOND);
  expect((await reasonFor(game, 'a1', { better: 'i9 h9', sequel: 'j8' })).text).toContain('one of position');
});

test('an open two is ignored if the refutation uses it, the better move stops it, and the move does not try to', async () => {
  const game = fromDiagram('freestyle', '8 X X\n h i', SECOND);
  expect(await reasonFor(game, 'a1', { better: 'g8', sequel: 'h9 h10 j8' })).toMatchObject({
    text: 'It ignores the open two h8 i8, which Black can make into an open three at j8.',
    stones: 'h8 i8',
  });
  for (const [turn, better, sequel] of [
    ['a1', 'k8', 'h9 h10 j8'],
    ['a1', 'g8', 'h9 j8 h10'],
    ['f8', 'g8', 'h9 h10 j8'],
  ])
    expect((await reasonFor(game, turn, { better, sequel })).text).toContain('one of position');
});

test('a threat to win by force is missed only if the solver rules it out for the move', async () => {
  const before = fromMoves('freestyle', 'h8 a1');
  const after = before.play('o1');
  const mistake = {
    before,
    after,
    better: pointsOf(before, 'i9'),
    sequel: [],
    blunder: { played: 0.3, better: 0.7 },
  };
  const kindIf = async (afterPass) => {
    const solve = async (game) => ({
      result: game.toMove === 'first' ? (game.at('i9') ? 'win' : afterPass) : 'none',
      moves: [],
    });
    return (await explain(mistake, solve)).kind;
  };
  expect(await Promise.all(['none', 'unknown', 'win'].map(kindIf))).toEqual([
    'missed-threat',
    'position',
    'position',
  ]);
});

test('the replay refuses a reason that is false', async () => {
  const game = fromMoves('freestyle', CARELESS_GAME);
  const [missed] = reviewToJson(await reviewGame(engine, game, { ...LIMITS, from: 7 })).moves;
  expect(await confirmReason(engine, game, missed)).toBe(true);
  for (const reason of [
    'It allows a four-three at c3.',
    'It leaves the pair h8 i8 to be taken at g8.',
    'It wastes an open three: White blocks at g8.',
    'It hands White the initiative: c3 makes an open three.',
    'It blocks the open three at the wrong end: the block at g8 is better.',
    'It makes the open four at the wrong point: making it at g8 is better.',
    'It ignores the open two h9 i9, which White can make into an open three at c3.',
    'It is bad.',
  ])
    await expect(confirmReason(engine, game, { ...missed, reason })).rejects.toThrow();
});

test('in games between low levels, every flawed move has a reason that the referee confirms', async () => {
  let tactics = 0;
  for (const seed of FAMILIES.slice(0, 4).keys()) {
    const game = await lowGame(engine, seed, 18);
    for (const move of reviewToJson(await reviewGame(engine, game, { nodes: 500 })).moves) {
      if (move.flaw || move.reason) tactics += Number(await confirmReason(engine, game, move));
    }
  }
  expect(tactics).toBeGreaterThan(3);
});
