import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { IGNORED_THREE } from './support.js';

const SGF = '(;GM[4]SZ[15]RU[freestyle]PB[alpha]PW[beta];B[hh];W[ao];B[ih];W[aa];B[jh];W[oo];B[gh])';
const QUICK = ['--nodes', '1000'];

function folderWithGame() {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'game.sgf'), SGF);
  return cwd;
}

test("a player's puzzles come from a database", async () => {
  const cwd = folderWithGame();
  await tessera(['db', 'import', 'game.sgf', '--db', 'games.tdb'], { cwd });
  const { puzzles } = await tesseraJson(['drill', '--db', 'games.tdb', '--player', 'Beta', ...QUICK], {
    cwd,
  });
  expect(puzzles.every(({ moves }) => moves.length % 2 === 1)).toBe(true);
  expect(puzzles.length).toBeGreaterThan(0);
  const nobody = await tessera(['drill', '--db', 'games.tdb', '--player', 'gamma'], { cwd });
  expect(nobody).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no game has a player named "gamma"'),
  });
});

test('a miss is stored and comes back, and an illegal answer is no miss', async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'three.sgf'), IGNORED_THREE);
  const path = join(cwd, 'tessera-drill.json');
  const first = await tessera(['drill', 'three.sgf', ...QUICK], { cwd, input: 'c3\ng8\n' });
  expect(first.stdout).toMatch(/c3 does not hold.*Solved: g8.*Solved 0 of 1.*Nothing is due until/s);

  writeFileSync(path, readFileSync(path, 'utf8').replace(/"due":"\d+/, '"due":"2001'));
  const again = await tessera(['drill'], { cwd, input: 'h8\nk8\n' });
  expect(again.stdout).toMatch(/h8: the point is taken.*Solved: k8.*Solved 1 of 1.*ignoring a three \(1\)/s);

  writeFileSync(path, '{"format":"tessera-drill",');
  const damaged = await tessera(['drill', 'three.sgf'], { cwd });
  expect(damaged).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('tessera-drill.json: the progress is damaged'),
  });
  expect(readFileSync(path, 'utf8')).toBe('{"format":"tessera-drill",');
});

test('a game with too few moves says so, and so does one with no mistakes', async () => {
  const short = await tessera(['drill', 'h8', '--json', '--rule', 'gomoku', ...QUICK]);
  expect(short).toMatchObject({
    code: 0,
    stdout: '{"puzzles":[]}\n',
    stderr: expect.stringContaining('too few moves'),
  });
  const sound = await tessera([
    'drill',
    '(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[aa][ac][ae][ag]PL[B];B[lh])',
    '--list',
    ...QUICK,
  ]);
  expect(sound.stdout).toContain('has no mistakes');
});

test('the coach offers a blunder back, and its wait is on no clock', async () => {
  const args = ['play', IGNORED_THREE, '--move', '0', '--side', 'both', '--coach', '--turn-time', '1s'];
  const { child, output, finished } = startTessera(args);
  child.stdin.write('a1\n');
  await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain('Take it back?');
  await setTimeout(1100);
  child.stdin.end('yes\no1\nno\n');
  const { stdout } = await finished;
  expect(stdout).toMatch(/Coach: a1 is a blunder\. It ignores the open three h8 i8 j8/);
  expect(stdout).not.toContain('out of time');
  expect(stdout.trim().split('\n').at(-1)).toMatch(/\bo1$/);
});
