import { expect, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { inProcessBrain, MOVE } from './manager.js';

const move = expect.stringMatching(MOVE);
const QUIET = 'yxboard / 7,7,2 / 8,6,1 / 6,6,2 / done';

async function opened(start = 'START 15 15', options = {}) {
  const brain = inProcessBrain(options);
  expect(await brain.send(`yxshowinfo / ${start}`)).toEqual([
    'MESSAGE INFO MAX_THREAD_NUM 64',
    'MESSAGE INFO MAX_HASH_SIZE 20',
    'OK',
  ]);
  return brain;
}

test('its pairs are row and column, and the names for people are not mirrored', async () => {
  const { send } = await opened('START 20 7');
  const four = '0,15,1 / 0,14,2 / 0,16,1 / 3,3,2 / 0,17,1 / 5,3,2 / 0,18,1 / 3,9,2';
  expect(await send(`info messages 1 / board / ${four} / done`)).toEqual([
    expect.stringMatching(/: t7$/),
    '0,19',
  ]);
});

test('rule 2 is Renju, whose forbidden points are shown', async () => {
  const { send } = await opened();
  const stones = '9,10,1 / 0,0,2 / 9,11,1 / 0,2,2 / 7,12,1 / 0,4,2 / 8,12,1 / 0,6,2';
  expect(await send(`info rule 2 / yxboard / ${stones} / done / yxshowforbid`)).toEqual(['FORBID 0912.']);
  expect(await send('info rule 0 / yxshowforbid')).toEqual(['FORBID .']);
});

test('yxnbest shows each line and plays the first', async () => {
  const { send } = await opened();
  const lines = [1, 2, 3].map((rank) => expect.stringMatching(new RegExp(`^MESSAGE \\(${rank}\\) depth`)));
  expect(await send(`${QUIET} / yxnbest 3`)).toEqual([...lines, move]);
});

test('a blocked point is not played until it is freed', async () => {
  const { send } = await opened();
  const ask = 'start 15 15 / board / 3,3,1 / 3,2,2 / 3,4,1 / 9,9,2 / 3,5,1 / 9,12,2 / 3,6,1 / 12,9,2 / done';
  const block = 'yxblock / 3,7 / done';
  expect(await send(`${block} / ${ask}`)).toEqual(['OK', expect.stringMatching(/^(?!3,7)\d+,\d+$/)]);
  expect(await send(`yxblockundo / 3,7 / done / ${ask}`)).toEqual(['OK', '3,7']);
  expect(await send(`${block} / yxblockreset / yxhashclear / ${ask}`)).toEqual(['OK', '3,7']);
});

test('a stop gets exactly one move, with live output before it, and nothing when idle', async () => {
  const { send, session, output } = await opened();
  session.receive('info show_detail 1\ninfo max_node -1\ninfo timeout_turn 3600000\nturn 7,7\n');
  await vi.waitFor(
    () => expect(output).toContainEqual(expect.stringMatching(/^MESSAGE REALTIME BEST \d+,\d+$/)),
    20_000,
  );
  const lines = await send('yxstop / yxstop');
  expect(lines.filter((line) => !line.startsWith('MESSAGE '))).toEqual([move]);
  expect(lines.at(-1)).toMatch(MOVE);
  expect(await send('yxstop')).toEqual([]);
});

test('a stop that arrives with its request is not lost, and does not reach the next', async () => {
  const { send } = await opened();
  const stopped = 'info max_node -1 / info timeout_turn 3600000 / turn 7,7 / yxstop';
  expect(await send(`${stopped} / info max_depth 2 / info messages 1 / turn 0,0`)).toEqual([
    move,
    expect.stringMatching(/^MESSAGE depth 2/),
    move,
  ]);
});

test('Swap2 goes by messages', async () => {
  const { send } = await opened();
  expect(await send('yxswap2step1')).toEqual(
    [1, 2, 3].map((number) => expect.stringMatching(new RegExp(`^MESSAGE SWAP2 MOVE${number} \\d+ \\d+$`))),
  );
  expect(await send('yxboard / 7,7,2 / 0,0,1 / 8,7,2 / done / yxswap2step2')).toEqual([
    'MESSAGE SWAP2 SWAP1 YES',
  ]);
  expect(await send('yxboard / 0,0,2 / 7,7,1 / 14,0,2 / 8,7,1 / 0,14,2 / done / yxswap2step3')).toEqual([
    'MESSAGE SWAP2 SWAP2 NO',
  ]);
});

test('the lines after an unknown command start no search', async () => {
  const { send } = await opened();
  const replies = await send(
    'yxhashload / board games/hash / yxblockpath / 7,7 / done / yxsetdatabase / begin here.db',
  );
  expect(replies.map((line) => line.split(' ')[0]).join(' ')).toBe(
    'UNKNOWN ERROR UNKNOWN UNKNOWN UNKNOWN UNKNOWN ERROR',
  );
});

test('it ponders only when asked, in silence, and stops for the next move', async ({ onTestFinished }) => {
  const engine = new Engine(nodeThreads);
  onTestFinished(() => engine.close());
  const ponder = vi.spyOn(engine, 'analyse');
  const { send } = await opened('START 15 15', { engine });
  await send('turn 7,7');
  expect(ponder).not.toHaveBeenCalled();

  expect(await send('info pondering 1 / turn 0,0')).toEqual([move]);
  const [game, { signal }] = ponder.mock.calls[0];
  expect([game.moveCount, signal.aborted]).toEqual([4, false]);
  expect(await send('turn 14,14')).toEqual([move]);
  expect(signal.aborted).toBe(true);
});
