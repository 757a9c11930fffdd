import { expect, test } from 'vitest';
import { pick, randomBelow, seededRandom } from '../../src/game/random.js';
import { RULE_NAMES } from '../../src/game/rules.js';
import { inProcessBrain } from './manager.js';

const REPLY = /^(OK|SWAP|FORBID \d*\.|\d+,\d+( \d+,\d+)*|UNKNOWN .+|ERROR (?!internal).+)$/;

test('any run of commands gets at most one well-formed reply each', async () => {
  const random = seededRandom(1);
  const number = () => randomBelow(random, 8);
  const pair = () => `${number()},${number()}`;
  const block = (command, line) => [command, ...Array.from({ length: number() }, line), 'DONE'].join(' / ');
  const stone = (_, index) => `${pair()},${1 + (index % 2)}`;
  const commands = [
    () =>
      pick(random, ['START 5', 'START 8', 'RECTSTART 8,6', 'START 7 8', 'RESTART', 'BEGIN', 'yxblockreset']),
    () =>
      `INFO rule_name ${pick(random, RULE_NAMES)}${pick(random, ['', '+free', '+free+points', '+no-double-three'])}`,
    () => `${pick(random, ['TURN', 'PLAY', 'TAKEBACK'])} ${pair()} ${pick(random, ['', pair()])}`,
    () => `TURN ${pair()}`,
    () => block(pick(random, ['BOARD', 'yxboard']), stone),
    () => block(pick(random, ['SWAP2BOARD', 'yxblock']), pair),
    () =>
      pick(random, ['yxnbest 3', 'yxshowforbid', 'yxswap2step1', 'yxswap2step2', 'yxswap2step3', 'yxstop']),
  ];
  const { send } = inProcessBrain({ settings: { nodes: 50, hash: 1 } });
  let moves = 0;
  for (let count = 0; count < 800; count++) {
    const script = pick(random, commands)();
    const replies = (await send(script)).filter((line) => !line.startsWith('MESSAGE '));
    expect(replies.length, script).toBeLessThanOrEqual(1);
    for (const reply of replies) expect(reply, script).toMatch(REPLY);
    moves += replies.filter((reply) => /^\d/.test(reply)).length;
  }
  expect(moves).toBeGreaterThan(50);
});
