import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deepen } from '../../src/database/deepen.js';
import { screenedFourths } from '../../src/database/deepening-plan.js';
import { explore } from '../../src/database/explorer.js';
import { analysisOf } from '../../src/engine/analysis.js';
import { nearbyFourths } from '../../src/engine/fourth-screening.js';
import { formatMoves } from '../../src/game/notation.js';
import { distinctPoints } from '../../src/game/offers.js';
import { Round } from '../../src/game/round.js';
import { decideOpening } from '../../src/play/opening/decide.js';
import { likelyFourths } from '../../src/play/opening/outlook.js';
import { SearchBudget } from '../../src/play/search-budget.js';
import { study } from '../../src/play/study.js';
import { winRate } from '../../src/search/score.js';
import { inProcessBrain } from '../protocol/manager.js';
import { fromMoves } from '../support/diagram.js';
import { engineOf, keep, known, newDatabase, newPath, watchSearches } from './support.js';

const zuisei = (rule) => fromMoves(`renju+${rule}`, 'h8 h9 h6');
const FIFTHS = 'g7 i7 g6 i6 j7 j6 f7 f6 k7 k6 e7 e6'.split(' ');

/** Black's scores for its best fifths. After `g10` it wins easily with the best, and has only six that hold. */
const SCORES = {
  g10: [550, 400, 300, 200, 100, 5, -200, -330, -400, -450, -500, -550],
  g8: [200, 60, -90, -150, -200, -250, -300, -350, -400, -450, -500, -550],
};

function prepared(database = newDatabase()) {
  for (const [fourth, scores] of Object.entries(SCORES)) {
    const game = zuisei('rif').play(fourth);
    const lines = Object.fromEntries(scores.map((score, rank) => [FIFTHS[rank], score]));
    keep(database, game, 30, lines, { only: distinctPoints(game), lines: scores.length });
    for (const [fifth, score] of Object.entries(lines)) keep(database, game.play(fifth), 29, { a1: -score });
  }
  return database;
}

test('under Soosyrv a fourth stone is worth what its most even count leaves after the swap', () => {
  const { score, line, moves, fourths } = known(prepared(), zuisei('soosyrv-8'));
  expect([score, line, moves.g10.score, moves.g8.score]).toEqual([-5, 'g10', -5, -60]);
  expect(fourths.map(({ byCount, even }) => [byCount.length, even])).toEqual([
    [8, [6]],
    [8, []],
  ]);
  expect([fourths[0].byCount[0], fourths[0].byCount[7]]).toEqual([winRate(-550), winRate(330)]);
  expect(formatMoves(fourths[0].fifths, zuisei('rif').size)).toBe(FIFTHS.slice(0, 8).join(' '));
});

test.each([
  ['rif', { g8: -60, g10: -400 }],
  ['yamaguchi', { g8: -60, g10: -400 }],
  ['taraguchi-10', { g8: -10, g10: -10 }],
])('under %s the same facts give %j', (rule, worths) => {
  const { moves } = known(prepared(), zuisei(rule));
  expect({ g8: moves.g8.score, g10: moves.g10.score }).toEqual(worths);
});

test('a fifth that is later found wanting drops down the offers, in any orientation', () => {
  const database = prepared();
  keep(database, zuisei('rif').playAll('g8 g7'), 40, { a2: 100 });
  const { offers } = explore(database, fromMoves('renju+soosyrv-8', 'h8 h9 h6 i8'));
  expect(offers.byCount.slice(0, 3)).toEqual([-60, 90, 100].map(winRate));
  expect(formatMoves(offers.fifths.slice(0, 3), zuisei('rif').size)).toBe('g7 i6 i7');
});

test('the engine plays the prepared fourth stone and count, and offers the prepared fifths', async () => {
  const engine = engineOf(prepared());
  const decide = async (round) => (await decideOpening(engine, round, { nodes: 900 })).actions;
  const round = Round.start(zuisei('soosyrv-8'), 0).choose('second');
  const asBlack = round.actAll(['g10', 6, 'first']);
  expect(formatMoves(await decide(asBlack), round.game.size)).toBe(FIFTHS.slice(0, 6).join(' '));
  expect(await decide(round.act('g10'))).toEqual([6]);
  expect(await decide(round.actAll(['g10', 7]))).toEqual(['second']);
  expect(engine.preparation.fourths(round.game)).toEqual([
    round.act('g10').game.lastMove,
    round.act('g8').game.lastMove,
  ]);
});

test('of a whole table it plays each deepened even stone by lot, and none that only doubt makes even', async () => {
  const database = newDatabase();
  const game = zuisei('soosyrv-8');
  const offers = 'b1 c1 d1 e1 f1 g1 a2 a3'.split(' ');
  const eighths = { g8: 4, g9: -6, g10: 105 };
  for (const fourth of 'g8 g9 g10 g7 g6 g5 f5 f6 f7 f8 f9 f10'.split(' ')) {
    const after = game.play(fourth);
    const scores = offers.map((_, rank) => (rank < 7 ? 900 : (eighths[fourth] ?? 500)));
    const lines = Object.fromEntries(offers.map((fifth, rank) => [fifth, scores[rank]]));
    keep(database, after, 30, lines, { only: distinctPoints(after), lines: 8 });
    if (Math.abs(scores[7]) < 10) keep(database, after.play('a3'), 31, { o15: -scores[7] });
  }
  const round = Round.start(game, 0).choose('second');
  const engine = engineOf(database);
  const played = new Set();
  for (let seed = 1; seed <= 8; seed++) {
    const [stone, count] = (await decideOpening(engine, round, { timeMs: 0, seed })).actions;
    played.add(`${formatMoves([stone], game.size).replace('i', 'g')} ${count}`);
  }
  expect(played).toEqual(new Set(['g8 8', 'g9 8']));
});

test('a brain that is given the database takes each step from it, and leaves it as it is', async () => {
  const path = newPath();
  keep(prepared(newDatabase(path)), zuisei('rif').playAll('g10 j6'), 35, { b2: -5 });
  const before = readFileSync(path);
  const { send } = inProcessBrain();
  await send(`START 15 / INFO rule_name renju+soosyrv-8 / INFO database ${path}`);
  const step = async (done) => (await send(`OPENINGBOARD / 7,7 / 7,6 / 7,9 / GIVEN / ${done} / DONE`))[0];
  const offers = '6,8 8,8 6,9 8,9 9,8 9,9';
  expect(await step('WHITE / 6,5')).toBe('OPENING 6');
  expect(await step('WHITE / 6,5 / 5')).toBe('OPENING BLACK');
  expect(await step('WHITE / 6,5 / 7')).toBe('OPENING WHITE');
  expect(await step('WHITE / 6,5 / 6 / BLACK')).toBe(`OPENING ${offers}`);
  expect(await step(`WHITE / 6,5 / 6 / BLACK / ${offers.replaceAll(' ', ' / ')}`)).toBe('OPENING 9,9');
  expect(await send('BOARD / 7,7,2 / 7,6,1 / 7,9,2 / 6,5,1 / 9,9,2 / DONE')).toEqual(['1,13']);
  await send('TURN 0,0');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a brain refuses a database that is missing, once', async () => {
  const path = newPath();
  expect(await inProcessBrain().send(`START 15 / INFO database ${path} / BEGIN / BEGIN`)).toEqual([
    'OK',
    expect.stringContaining(`ERROR cannot open ${path}`),
    '7,7',
  ]);
});

test('deepening gives every likely fourth stone its fifths first, and does not search them twice', async () => {
  const engine = engineOf(newDatabase());
  const game = zuisei('soosyrv-8');
  const stones = [];
  const onProgress = ({ latest }) => stones.push(latest.moveCount);
  await deepen(engine, game, { depth: 1, lines: 2, positions: 13, onProgress });
  await deepen(engine, game, { depth: 1, lines: 2, positions: 1, onProgress });
  expect(stones).toEqual([3, ...Array(12).fill(4), 5]);
  const { fourths } = explore(engine.database, game);
  expect(fourths).toHaveLength(12);
  for (const { byCount } of fourths) expect(byCount).toEqual(byCount.toSorted((a, b) => a - b));
});

test('a fourth stone that loses the free game to one fifth alone is the likeliest', async () => {
  const game = zuisei('soosyrv-8');
  const isTrap = (stone) => /^[gi]10$/.test(formatMoves([stone], game.size));
  const analyse = async (after, { only, lines: count }) => {
    const scoreAt = (rank) => (isTrap(after.lastMove) ? (rank === 0 ? 900 : -200) : 50 - rank);
    const lines = only
      .slice(0, count)
      .map((fifth, rank) => ({ moves: [fifth], score: scoreAt(rank), mate: null }));
    return analysisOf(after, { lines, depth: 5, nodes: 1, timeMs: 0 });
  };
  const limits = { nodes: 100_000 };
  const [deepened] = await screenedFourths({ analyse }, game, limits);
  const [played] = await likelyFourths(SearchBudget.of({ analyse }, limits), game, 12);
  expect([deepened, played].map(isTrap)).toEqual([true, true]);
});

test('an analysis after three stones is the table, and with a database it is kept', async () => {
  const engine = engineOf(newDatabase());
  const searches = watchSearches();
  const { fourths, best, score } = await study(engine, zuisei('soosyrv-8'), { depth: 1 });
  expect(searches).toHaveBeenCalledTimes(nearbyFourths(zuisei('rif')).length + 12);
  const nearest = Math.min(
    ...fourths.flatMap(({ search }) => search.lines.map((line) => Math.abs(line.score))),
  );
  expect([best, score]).toEqual([[fourths[0].move], 0 - nearest]);
  expect(explore(engine.database, zuisei('soosyrv-8'))).toMatchObject({ score, fourths: { length: 12 } });
});
