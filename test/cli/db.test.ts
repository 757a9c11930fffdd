import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sgf } from '../database/support.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';

const words = (line) => [...line.split(' '), '--db', 'my.tdb'];

function inFolder() {
  const cwd = temporaryFolder();
  return {
    cwd,
    run: (line) => tessera(words(line), { cwd }),
    json: (line) => tesseraJson(words(line), { cwd }),
  };
}

test('a folder is imported, listed, explored and exported, under the rule of its games', async () => {
  const { cwd, run, json } = inFolder();
  mkdirSync(join(cwd, 'old', 'deep'), { recursive: true });
  writeFileSync(join(cwd, 'old', 'deep', 'a.sgf'), sgf('h8 h9 i9 g7', 'RU[renju]PB[One\x1b[2J]RE[B+R]'));
  writeFileSync(join(cwd, 'old', 'b.sgf'), sgf('h8 h8'));
  writeFileSync(join(cwd, 'old', 'README'), 'These are games.');
  expect(await run('db import old missing.sgf')).toEqual({
    code: 1,
    stdout: 'Imported 1 game and 0 positions; passed over 1 file; 2 could not be read\n',
    stderr: `note: 1 file that is no game is passed over: ${JSON.stringify(join('old', 'README'))}\nerror: ${join('old', 'b.sgf')}: move 2, h8: the point is taken\nerror: missing.sgf: cannot read it: no such file or folder\n`,
  });
  expect((await run('db games --opening Kagetsu --result 1-0')).stdout).toMatch(
    /One \[2J +1-0 +renju +Kagetsu +4 +h8 h9 i9 g7\n1 game\n/,
  );
  expect(await json('db query h8 g8 g9')).toMatchObject({
    rule: 'renju',
    games: 1,
    score: null,
    mate: null,
    depth: null,
    moves: [
      {
        move: 'i7',
        games: 1,
        results: { first: 1, second: 0, draw: 0 },
        score: null,
        mate: null,
        depth: null,
      },
    ],
  });

  expect(await json('db export --to sgf --out all.sgf')).toMatchObject({ games: 1 });
  const before = readFileSync(join(cwd, 'my.tdb'));
  expect((await run('db export --to sgf --out my.tdb')).stderr).toContain('is given for two purposes');
  expect(readFileSync(join(cwd, 'my.tdb')).equals(before)).toBe(true);
});

test('analyse, solve, review and deepen keep what they find', async () => {
  const { run, json } = inFolder();
  const { score, best } = await json('analyse h8i9j9 --depth 4');
  expect(await json('db query h8i9j9')).toMatchObject({ score, depth: 4, moves: [{ move: best[0], score }] });
  expect(await json('analyse j9i9h8 --depth 2')).toMatchObject({ score, best, depth: 4, nodes: 0 });

  const { moves } = await json('solve h8h9i8a1j9a15j10o1');
  expect((await run('db query h8h9i8a1j9a15j10')).stdout).toMatch(
    new RegExp(`o1 +0 +0 +0 +0 +loss in ${moves.length + 1}`),
  );

  await json('review h8h9g9g10 --depth 2');
  expect((await json('db query h8h9g9')).depth).toBe(2);
  expect(await json('db deepen h8h7 --depth 2 --positions 3')).toMatchObject({
    searched: 3,
    score: expect.any(Number),
  });
});

test('a question never makes the file', async () => {
  const { cwd, run } = inFolder();
  expect(await run('db query h8')).toMatchObject({
    code: 1,
    stderr: 'error: cannot open my.tdb: no such file or folder\n',
  });
  expect(existsSync(join(cwd, 'my.tdb'))).toBe(false);
});

test("every command takes the database's rule, and imports, games and notes are kept up", async () => {
  const { cwd, run, json } = inFolder();
  mkdirSync(join(cwd, 'games'));
  writeFileSync(
    join(cwd, 'games', 'a.sgf'),
    sgf('h8 h9', 'RU[renju]PB[One]DT[2020]') + sgf('h8 i9', 'RU[renju]PB[Two]'),
  );
  writeFileSync(join(cwd, 'list.txt'), 'h8h9h6');
  await run('db import games');
  expect((await run('db import list.txt')).stdout).toContain('assumed renju where no rule was named');
  expect((await run('analyse h8h9h6i8 --depth 1')).stdout).toMatch(/renju.*assumed/i);
  expect(await json('db query h8 --player one --side first --until 2021')).toMatchObject({
    rule: 'renju',
    games: 1,
  });
  expect(await json('db note h8 --comment mine')).toMatchObject({ comment: 'mine', games: 3 });

  expect((await json('db imports')).imports).toMatchObject([
    { id: 1, file: 'games', games: 2, positions: 0 },
    { id: 2, file: 'list.txt', games: 1 },
  ]);
  expect((await run('db remove')).code).toBe(2);
  expect(await json('db remove --import 2')).toEqual({ games: 1, positions: 0 });
  expect(await json('db remove --player two')).toEqual({ games: 1, positions: 0 });

  copyFileSync(join(cwd, 'my.tdb'), join(cwd, 'games', 'copy.tdb'));
  expect(await tesseraJson(['db', 'import', 'games', '--db', 'games/new.tdb'], { cwd })).toMatchObject({
    games: 2,
    skipped: 1,
    bad: 0,
  });
});
