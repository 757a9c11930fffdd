import { afterAll, describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { parsePoints } from '../../src/game/notation.js';
import { clashingOffer } from '../../src/game/offers.js';
import { Round } from '../../src/game/round.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { LiveGame } from '../../src/play/live-game.js';
import { decideOpening, keepOffer } from '../../src/play/opening/decide.js';
import { worthTo } from '../../src/play/opening/outlook.js';
import { hint } from '../../src/play/opponent.js';
import { study } from '../../src/play/study.js';
import { fromMoves, names } from '../support/diagram.js';

const engine = new Engine(nodeThreads);
afterAll(() => engine.close());

const RULES = ['rif', 'yamaguchi', 'soosyrv-8', 'taraguchi-10'];
/** White's fourth stone is thrown away, so Black has good fifth stones to spare. */
const WON_FOR_BLACK = 'h8 i9 i7 a15';

const roundOf = (rule: string, moves = '', size = 15) =>
  Round.start(fromMoves(`renju+${rule}`, moves, size), 0);

async function actionsIn(round: Round, options = {}) {
  engine.clear();
  return (await decideOpening(engine, round, { nodes: 20_000, ...options })).actions;
}

/** Lets the engine take every step, and checks that it never acts for the other player. */
async function throughTheOpening(start: Round, options) {
  let round = start;
  while (round.task.kind !== 'move') {
    const { toAct } = round;
    const actions = await actionsIn(round, options);
    expect(actions).not.toEqual([]);
    for (const action of actions) {
      expect(round.toAct).toBe(toAct);
      round = round.act(action);
    }
  }
  return round;
}

describe.each(RULES)('under %s the engine finishes the opening', (rule) => {
  test.each([
    ['with a search', '', 15, { nodes: 4000 }],
    ['with next to no nodes', 'h8', 15, { nodes: 1 }],
    ['when it is stopped', 'h8 i9 j10 g9', 15, { nodes: undefined, signal: AbortSignal.abort() }],
    ['with no time', '', 15, { nodes: undefined, timeMs: 0 }],
    ['on the smallest board', '', 5, { nodes: 1000 }],
  ])('%s', async (_, moves, size, options) => {
    expect((await throughTheOpening(roundOf(rule, moves, size), options)).game.moveCount).toBe(5);
  });
});

test('its proposals vary with the seed, and only with it', async () => {
  const proposal = async (seed: number) =>
    JSON.stringify(await actionsIn(roundOf('rif'), { seed, nodes: 2000 }));
  const proposals = [await proposal(1), await proposal(2), await proposal(3), await proposal(1)];
  expect(new Set(proposals).size).toBeGreaterThan(1);
  expect(proposals[3]).toBe(proposals[0]);
});

test('a decision keeps within its nodes', async () => {
  let nodes = 0;
  const counting = {
    async analyse(game, options) {
      const analysis = await engine.analyse(game, options);
      nodes += analysis.nodes;
      return analysis;
    },
  };
  await decideOpening(counting, roundOf('soosyrv-8'), { nodes: 20_000 });
  expect(nodes).toBeGreaterThan(15_000);
  expect(nodes).toBeLessThan(22_000);
});

test('where Black is far ahead it takes Black, and in Taraguchi keeps the last pick or offers', async () => {
  expect(await actionsIn(roundOf('soosyrv-8', WON_FOR_BLACK).declare(1))).toEqual(['first']);
  expect(await actionsIn(roundOf('taraguchi-2', 'h8 i9 i7 e11'))).toEqual(['offer']);
  expect(await actionsIn(roundOf('taraguchi-10', 'h8 i9 i7 e11 j6'))).toEqual(['first']);
});

test('where Black cannot find so many good offers, it takes White', async () => {
  expect(await actionsIn(roundOf('soosyrv-50', 'h8 i9 f6 h9').declare(40))).toEqual(['second']);
});

test('it keeps the offer that does Black no good', async () => {
  const game = fromMoves('renju', 'h8 i9 j10 i8');
  const { actions } = await keepOffer(engine, game, parsePoints('i7 a1 i10', game.size), { nodes: 20_000 });
  expect(names(game, actions)).toEqual(['a1']);
});

describe('the worth of an opening', () => {
  const fifths = [400, 250, 30, -200, -500, -600, -700, -800, -900, -950];
  const worthToOpener = (round: Round, outlook = { fifths }) => worthTo(0, round, outlook);

  test('after a swap, is that of the last offer to whoever holds Black', () => {
    const declared = roundOf('soosyrv-8', 'h8 i9 j10 g9').declare(2);
    expect([worthToOpener(declared.choose('first')), worthToOpener(declared.choose('second'))]).toEqual([
      250, -250,
    ]);
  });

  test('to a declarer, is what the most even count gives away', () => {
    expect(worthTo(1, roundOf('soosyrv-8', 'h8 i9 j10 g9'), { fifths })).toBe(-30);
    expect(worthTo(1, roundOf('soosyrv-2', 'h8 i9 j10 g9'), { fifths })).toBe(-250);
  });

  test("under RIF, follows White's best fourth stone and Black's second-best fifth", () => {
    const fourths = [{ fifths: [100, 90] }, { fifths: [300, -40] }];
    expect(worthToOpener(roundOf('rif', 'h8 i9 j10').choose('second'), { fourths })).toBe(-40);
  });

  test('under Taraguchi, is that of the offers only if they beat the last pick', () => {
    expect(worthToOpener(roundOf('taraguchi-2', 'h8 i9 j10 g9'))).toBe(250);
    expect(worthToOpener(roundOf('taraguchi-10', 'h8 i9 j10 g9'))).toBeGreaterThan(0);
  });
});

describe('the best offers', () => {
  const symmetric = fromMoves('renju+soosyrv-8', 'h8 h9 h7 h6');

  test('do not clash, and the hint gives the same', async () => {
    engine.clear();
    const { lines } = await study(engine, symmetric, { offers: 8, nodes: 10_000, seed: 1 });
    const offers = lines.map(({ moves }) => moves[0]);
    expect(offers).toHaveLength(8);
    expect(offers.filter((offer, index) => clashingOffer(symmetric, offer, offers.slice(0, index)))).toEqual(
      [],
    );

    engine.clear();
    const live = LiveGame.start(symmetric, { seed: 1 }).actAll([8, 'first']);
    expect(await hint(engine, live, { nodes: 10_000 })).toEqual({ actions: offers, rated: lines });
  });

  test.each([
    ['renju', 'h8 i9 j10', 2, 'after two stones of each colour'],
    ['gomoku', 'h8 i9 j10 g9', 2, 'in renju, not in gomoku'],
    ['renju', 'h8 i9 j10 g9', 51, 'at most 50'],
  ])('are refused in %s after %s, %i of them', (rule, moves, offers, message) => {
    expect(() => study(engine, fromMoves(rule, moves), { offers })).toThrow(message);
  });
});
