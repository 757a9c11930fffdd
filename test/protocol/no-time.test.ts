import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { GameClock } from '../../src/protocol/clock.js';
import { fromMoves, names } from '../support/diagram.js';
import { boardOf, inProcessBrain, launchBrain, pointsOf } from './manager.js';

/** Its thread never answers, as one that is still starting on a busy machine. */
const slowEngine = () =>
  new Engine({
    sharesMemory: true,
    start: () => ({ run: () => new Promise(() => {}), close: async () => {} }),
  });

const NO_TIME = 'INFO timeout_turn 0 / INFO max_node 0';
const SIX_THAT_CANNOT_WIN = 'h8 h9 i8 h10 g8 h11 j13 h12 g14 h14 i15';
const CLOSED_FIVE = 'h8 f8 g8 f9 i8 f7 j8 l8';

describe.each([
  ['standard', SIX_THAT_CANNOT_WIN, ['f8', 'j8']],
  ['caro', CLOSED_FIVE, ['f5', 'f6', 'f10', 'f11']],
  ['caro+overline', CLOSED_FIVE, ['f5', 'f6', 'f10', 'f11']],
  ['renju', 'c8 h12 d8 i12 e8 j12 g8 b8 h8 i8', ['g12', 'k12', 'f12', 'l12']],
])('in %s, a row that cannot win does not distract from a three', (rule, moves, right) => {
  const game = fromMoves(rule, moves);
  const moveOf = async (brain, clock: string) => {
    const [, reply] = await brain.send(`START 15 / INFO rule_name ${rule} / ${clock} / ${boardOf(game)}`);
    return names(game, pointsOf(reply))[0];
  };

  test.each([NO_TIME, 'INFO timeout_turn 1', 'INFO timeout_match 1000 / INFO time_left 0'])(
    'after %s',
    async (clock) => expect(right).toContain(await moveOf(inProcessBrain(), clock)),
  );

  test('when no search gets through', async () => {
    expect(right).toContain(await moveOf(inProcessBrain({ engine: slowEngine() }), 'INFO timeout_turn 20'));
  });
});

test('with no time a brain that has just been launched searches, even when its input has ended', async () => {
  const { child, ask, ended } = launchBrain();
  const board = boardOf(fromMoves('standard', SIX_THAT_CANNOT_WIN));
  await ask(`START 15 / INFO rule 1 / INFO messages 1 / ${NO_TIME} / ${board}`, 0);
  child.stdin.end();
  expect((await ended).stdout).toMatch(/^OK\nMESSAGE depth [1-9].*\n[59],7\n$/);
});

describe.each([
  ['Black', '7,7 / 0,0 / 8,7', /^SWAP$/],
  ['White', '0,0 / 7,7 / 14,14', /^\d+,\d+$/],
  ['Black', '7,7 / 0,0 / 8,7 / 14,14 / 8,8', /^SWAP$/],
])('in Swap2 it takes %s after %s', (_, stones, reply) => {
  const answerOf = async (brain, clock: string) =>
    (await brain.send(`START 15 / INFO rule 1 / ${clock} / SWAP2BOARD / ${stones} / DONE`))[1];

  test('with no time', async () => expect(await answerOf(inProcessBrain(), NO_TIME)).toMatch(reply));

  test('when no search gets through', async () => {
    expect(await answerOf(inProcessBrain({ engine: slowEngine() }), 'INFO timeout_turn 20')).toMatch(reply);
  });
});

test.each([
  ['takes Black where White has thrown a stone away', 'yxsoosorvstep4 1 / 7,7 / 6,8 / 8,8 / 0,0', 'SWAP2 NO'],
  [
    'takes White where Black has too few good offers',
    'yxsoosorvstep4 8 / 7,7 / 6,8 / 9,5 / 6,7',
    'SWAP2 YES',
  ],
  ['keeps the worst offer', 'yxsoosorvstep6 / 7,7 / 6,8 / 5,9 / 7,8 / 8,8 / 14,0 / 5,8', 'MOVE5C 14 0'],
])('with no time, in Soosyrv it %s', async (_, step, reply) => {
  const lines = await inProcessBrain().send(`START 15 15 / ${NO_TIME} / ${step} / done`);
  expect(lines.at(-1)).toBe(`MESSAGE SOOSORV ${reply}`);
});

test('a turn waits past its limit only if that is too short to keep, and never risks the game clock', () => {
  const clock = new GameClock();
  const patience = (settings) => clock.patienceMs(settings, clock.budget(settings, 10, 0));
  expect(patience({ turnMs: 0 })).toBeGreaterThan(1000);
  expect(patience({ turnMs: 300 })).toBeLessThan(300);
  clock.tell(200);
  expect(patience({ turnMs: 0, matchMs: 60_000 })).toBeLessThan(50);
  expect(patience({ turnMs: 5000, matchMs: 60_000 })).toBeLessThan(50);
});
