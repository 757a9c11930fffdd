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

test('what follows an unknown command is passed over whole', async () => {
  const { send } = await opened();
  expect(
    await send('yxhashload / board / yxblockpath / 7,7 / 8,8 / done / yxblockpathreset / yxdraw / turn 7,7'),
  ).toEqual(['UNKNOWN command yxhashload', 'UNKNOWN command yxblockpath', 'UNKNOWN command yxdraw', move]);
});

test('balance gives one stone or two, as near as it can to the score asked for', async () => {
  const { send } = await opened('START 15 15', { settings: { nodes: 40_000 } });
  const scoreAfter = async (command) =>
    Number(/score (\S+):/.exec((await send(`yxboard / 7,7,1 / 8,6,2 / done / ${command}`))[0])[1]);
  expect(await scoreAfter('yxbalanceone -400')).toBeLessThan(-50);
  expect(await scoreAfter('yxbalanceone 400')).toBeGreaterThan(50);
  const stopped = (command) => send(`${QUIET} / ${command} / yxstop`).then((lines) => lines.at(-1));
  expect(await stopped('yxbalanceone')).toMatch(MOVE);
  expect(await stopped('yxbalancetwo 0')).toMatch(/^\d+,\d+ \d+,\d+$/);
});

test('yxsearchdefend shows a win rate for each move, even where the move is forced', async () => {
  const { send } = await opened('START 7 7');
  const four = 'yxboard / 3,1,2 / 3,0,1 / 3,2,2 / 0,0,1 / 3,3,2 / 6,6,1 / 3,4,2 / done';
  const lines = await send(
    `info show_detail 3 / info max_node -1 / info max_depth 2 / ${four} / yxsearchdefend`,
  );
  const last = lines.slice(lines.lastIndexOf('INFO PV 0')).filter((line) => line.startsWith('INFO'));
  expect(last.slice(0, 7)).toEqual([
    'INFO PV 0',
    'INFO NUMPV 42',
    expect.stringMatching(/^INFO DEPTH \d+$/),
    expect.stringMatching(/^INFO EVAL -?\d+$/),
    expect.stringMatching(/^INFO WINRATE 0\.\d+$/),
    expect.stringMatching(/^INFO BESTLINE 3,5\b/),
    'INFO PV DONE',
  ]);
  expect(last.filter((line) => line === 'INFO EVAL -M2')).toHaveLength(41);
  expect(lines.at(-1)).toBe('3,5');
  expect(
    (
      await send(`info show_detail 1 / ${QUIET.replace('7,7', '1,1').replace('8,6', '2,2')} / yxnbest 2`)
    ).join(),
  ).not.toContain('INFO');
});

test('Soosyrv goes by messages, through every step', async () => {
  const { send } = await opened();
  const ask = async (script) => (await send(script)).map((line) => line.replace('MESSAGE SOOSORV ', ''));
  const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(new RegExp(`^${pattern}$`)));
  const [three, four] = ['7,7 / 6,7 / 5,7', '7,7 / 6,7 / 8,7 / 9,7'];
  expect(await ask('info rule 2 / yxsoosorvstep1')).toEqual(
    like('MOVE1 7 7', 'MOVE2 [6-8] [6-8]', 'MOVE3 [5-9] [5-9]'),
  );
  expect(await ask(`yxsoosorvstep2 / ${three} / done`)).toEqual(like('SWAP1 (YES|NO)'));
  expect(await ask(`yxsoosorvstep3 / ${three} / done`)).toEqual(like('MOVE4 \\d+ \\d+ [1-8]'));
  // With a stone in the corner White is lost, so Black stays.
  expect(await ask(`yxsoosorvstep4 1 / 7,7 / 6,7 / 6,8 / 14,0 / done`)).toEqual(['SWAP2 NO']);
  const offers = await ask(`yxsoosorvstep5 3 / ${four} / done`);
  expect(offers).toEqual(like('MOVE5 REFRESH', ...Array(3).fill('MOVE5 \\d+ \\d+'), 'MOVE5 DONE'));
  expect(new Set(offers).size).toBe(5);
  expect(await ask(`yxsoosorvstep6 / ${four} / 7,6 / 0,0 / 7,8 / done`)).toEqual(['MOVE5C 0 0']);
  expect(await ask(`yxsoosorvstep5 9 / ${four} / done / yxsoosorvstep2 / 7,7 / 0,0 / 5,7 / done`)).toEqual(
    like('ERROR .*8.*', 'ERROR .*3x3.*'),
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
  await send('yxshowforbid / yxquerydatabaseallt / 7,7 / done');
  expect([game.moveCount, signal.aborted]).toEqual([4, false]);
  expect(await send('turn 14,14')).toEqual([move]);
  expect(signal.aborted).toBe(true);
});
