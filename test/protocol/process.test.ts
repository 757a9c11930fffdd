import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../src/game/random.js';
import { LEAST_MEMORY_MB } from '../../src/protocol/memory.js';
import { temporaryFolder, tessera } from '../support/cli.js';
import { BRAIN, launchBrain, MOVE } from './manager.js';

const move = expect.stringMatching(MOVE);
const ENDLESS = 'START 15 / INFO timeout_turn 3600000 / INFO book 0 / TURN 7,7';

function peakMbOf({ pid }) {
  const [, peakKb] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return Number(peakKb) / 1024;
}

test('END ends a search, with nothing more printed', async () => {
  const { ask, ended } = launchBrain();
  await ask(ENDLESS);
  await ask('END', 0);
  expect(await ended).toEqual({ code: 0, stdout: 'OK\n', stderr: '' });
});

test('a turn limit of 0 during a search brings the move at once, and the next limit counts again', async () => {
  const { ask } = launchBrain();
  await ask(ENDLESS);
  expect(await ask('INFO timeout_turn 0 / INFO timeout_turn 3600000')).toEqual([move]);
  expect(await ask('INFO max_depth 3 / INFO messages 1 / TURN 0,0', 2)).toEqual([
    expect.stringMatching(/^MESSAGE depth 3,/),
    move,
  ]);
});

test('a closed pipe ends a search, which gives the move that it has', async () => {
  const { ask, child, ended } = launchBrain();
  await ask(ENDLESS);
  child.stdin.end();
  expect(await ended).toEqual({ code: 0, stdout: expect.stringMatching(/^OK\n\d+,\d+\n$/), stderr: '' });
});

test('it ends quietly when nobody reads its replies', async () => {
  const { ask, child, ended } = launchBrain();
  child.stdout.destroy();
  await ask('START 15', 0);
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test('no part of a folder name is taken for a command', async () => {
  const input = Buffer.from(
    "START 20\nINFO folder C:\\My Games\\end of year\\Tom's \xff\xfe brains\nBEGIN\n",
    'latin1',
  );
  expect(await tessera(['brain'], { input })).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^OK\n\d+,\d+\n$/),
    stderr: '',
  });
});

test('the settings file beside the executable is read, and INFO overrides it', async () => {
  const folder = temporaryFolder();
  symlinkSync(BRAIN, join(folder, 'pbrain-tessera'));
  writeFileSync(join(folder, 'tessera.json'), Buffer.from('\ufeff{\r\n"rule": "gomoku"\r\n}', 'utf16le'));
  const { ask } = launchBrain({ file: join(folder, 'pbrain-tessera') });
  expect(await ask('START 15 / INFO timeout_turn 0 / TURN 0,0 / INFO rule 0 / TURN 0,0', 3)).toEqual([
    'OK',
    'ERROR 0,0: the first stone must be on the centre',
    move,
  ]);
});

test('a bad settings file is reported at the first START, by name', async () => {
  const path = join(temporaryFolder(), 'mine.json');
  writeFileSync(path, '{"threads": "many"}');
  const { ask } = launchBrain({ env: { TESSERA_CONFIG: path } });
  expect(await ask('ABOUT / START 15 / START 15', 3)).toEqual([
    expect.stringMatching(/^name=/),
    `ERROR ${path}: threads: "many" is not a whole number above 0`,
    'OK',
  ]);
});

test('pbrain-tessera takes the flags of tessera brain', async () => {
  const { ask } = launchBrain({ args: ['--rule', 'connect6'] });
  expect(await ask('START 19 / INFO timeout_turn 0 / TURN 9,9', 2)).toEqual([
    'OK',
    expect.stringMatching(/^\d+,\d+ \d+,\d+$/),
  ]);
});

test.runIf(existsSync('/proc/self/status'))('it stays within max_memory when asked for more', async () => {
  const { ask, child } = launchBrain();
  await ask(
    'INFO max_memory 134217728 / INFO hash_size 1048576 / INFO thread_num 8 / INFO max_node 100000 / INFO book 0',
    0,
  );
  expect(await ask('START 20 / BEGIN', 3)).toEqual([
    'OK',
    expect.stringMatching(/^MESSAGE max_memory of 128 MB has room for \d of 8 threads; all need \d+ MB$/),
    move,
  ]);
  for (const rule of [0, 1, 4, 9, 0]) {
    expect(await ask(`START 20 / INFO rule ${rule} / BOARD / 9,9,2 / 10,10,1 / 11,9,2 / DONE`, 2)).toEqual([
      'OK',
      move,
    ]);
  }
  expect(peakMbOf(child)).toBeLessThan(128);
});

test.runIf(existsSync('/proc/self/status'))(
  'it stays within the least max_memory, game after game',
  async () => {
    const { ask, child } = launchBrain();
    await ask(
      `INFO max_memory ${LEAST_MEMORY_MB * 2 ** 20} / INFO max_node 50 / INFO pondering 1 / INFO book 0`,
      0,
    );
    const random = seededRandom(1);
    const spots = Array.from(
      { length: 400 },
      (_, index) => `${3 * (index % 20)},${3 * Math.floor(index / 20)}`,
    );
    for (let game = 0; game < 50; game++) {
      const rule = ['freestyle', 'standard', 'renju', 'caro', 'pente+free'][game % 5];
      const stones = shuffled(random, spots)
        .slice(0, 100)
        .map((spot, index) => `${spot},${1 + (index % 2)}`);
      expect(
        await ask(`START 59 / INFO rule_name ${rule} / BOARD / ${stones.join(' / ')} / DONE`, 2),
      ).toEqual(['OK', move]);
    }
    expect(peakMbOf(child)).toBeLessThan(LEAST_MEMORY_MB);
  },
);

test.runIf(existsSync('/proc/self/status'))(
  'a win on the largest board takes little more memory',
  async () => {
    const { ask, child } = launchBrain();
    const doubleThree = 'BOARD / 4,4,1 / 5,4,1 / 6,5,1 / 6,6,1 / 0,0,2 / 0,10,2 / 10,0,2 / 10,10,2 / DONE';
    await ask('INFO hash_size 1024 / INFO max_node 3000 / INFO book 0 / START 19');
    for (let game = 0; game < 2; game++) expect(await ask(doubleThree)).toEqual(['6,4']);
    const before = peakMbOf(child);
    expect(await ask(`START 59 / ${doubleThree}`, 2)).toEqual(['OK', '6,4']);
    expect(peakMbOf(child) - before).toBeLessThan(8);
  },
);
