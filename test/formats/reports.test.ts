import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, tessera } from '../support/cli.js';
import { gameIn } from './support.js';

const PGN = '[Game "Pente"]\n[Site "pente.org"]\n\n1. K10 L10 2. K11 A1 3. K12 A3 4. K13 A5 ?';

function inFolderWith(files) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries<string>(files)) writeFileSync(join(cwd, name), text);
  return (line) => tessera(line.split(' '), { cwd });
}

test.each([
  ['review a.pgn --from 7 --depth 1', /7 +White +k13/],
  ['judge a.pgn', /k13 k12 k11 k10|k10 k11 k12 k13/],
  ['show a.pgn --line j14', /Line: k14/],
  ['analyse a.pgn --only j14 --depth 1', /Best for White: k14/],
  ['solve a.pgn --only j14', /: k14/],
])('%s letters the columns as the file does, and says so', async (line, text) => {
  const { stdout } = await inFolderWith({ 'a.pgn': PGN })(line);
  expect(stdout).toMatch(text);
  expect(stdout).toContain('Columns skip i, as in the file');
});

test('JSON keeps our letters, and a fault is named in those of the file', async () => {
  const { stdout } = await inFolderWith({ 'a.pgn': PGN })('review a.pgn --from 7 --depth 1 --json');
  expect(JSON.parse(stdout).moves[0].move).toBe('j13');
  expect(() => gameIn(PGN.replace('A5', 'L10'))).toThrow('move 8, l10: the point is taken');
});

const FILES = {
  'a.sgf': '(;RE[W+R];B[hh];W[ig])',
  'b.sgf': '(;B[hh];W[gg])(;B[hh];W[hh])',
  'my game.sgf': '(;B[aa])',
};

test('review takes several files, and names the one with a bad game', async () => {
  const { code, stdout, stderr } = await inFolderWith(FILES)('review a.sgf b.sgf --depth 1');
  expect(stdout).toMatch(/Game 1 of 3, in a.sgf.*White wins: Black resigned.*Game 2 of 3, in b.sgf/s);
  expect([code, stderr]).toEqual([1, 'error: b.sgf: game 2: move 2, h8: the point is taken\n']);
});

test('convert takes several files, or one whose name has a space', async () => {
  const run = inFolderWith(FILES);
  expect((await run('convert a.sgf a.sgf --to pos')).stdout).toBe('h8i9\nh8i9\n');
  expect((await run('convert my game.sgf --to pos')).stdout).toBe('a15\n');
  expect((await run('convert a.sgf c.sgf --to pos')).stderr).toContain('cannot read c.sgf');
});
