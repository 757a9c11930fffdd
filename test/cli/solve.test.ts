import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, tessera, tesseraBatch, tesseraJson } from '../support/cli.js';

const DOUBLE_THREE = 'h8 h9 i8 a1 j9 a15 j10 o1';
const OPEN_THREE = 'h8 h9 i8 a1 j8';

test.each([
  ['win.json', [DOUBLE_THREE], /,"replies":\{[^}]*\}/],
  ['win.sgf', [DOUBLE_THREE], /Any other move/g],
  ['six.sgf', ['j10 a1 a19 k10 j11 s1 s19 k11 l10 a10 s10', '--rule', 'connect6'], /Any other move/g],
  ['threat.sgf', [OPEN_THREE, '--threat', '--rule', 'renju'], /Any other move/g],
])('the proof in %s holds until a part is cut out', async (name, args, part) => {
  const file = join(temporaryFolder(), name);
  expect((await tesseraJson(['solve', ...args, '--proof', file])).result).toBe('win');
  expect((await tesseraJson(['verify', file])).valid).toBe(true);

  writeFileSync(file, readFileSync(file, 'utf8').replace(part, ''));
  const { code, stdout, stderr } = await tessera(['verify', file, '--json']);
  expect([code, JSON.parse(stdout).valid]).toEqual([1, false]);
  expect(stderr).toContain(`${name}: the proof fails at`);
});

test('without a win no proof is written', async () => {
  const file = join(temporaryFolder(), 'win.json');
  const { code, stdout, stderr } = await tessera(['solve', DOUBLE_THREE, '--mode', 'vcf', '--proof', file]);
  expect([code, existsSync(file)]).toEqual([0, false]);
  expect(stdout).toContain('Black has no win by VCF');
  expect(stderr).toContain('there is no proof');
});

test('--defend names the threat and what stops it', async () => {
  const { stdout } = await tessera(['solve', OPEN_THREE, '--mode', 'vcf', '--defend']);
  expect(stdout).toContain('Black threatens to win by VCF: ');
  expect(stdout).toContain('White stops it with: g8, k8');
  const inGo = await tesseraJson(['solve', 'h8 h9 j8 a1 k8', '--mode', 'vcf', '--defend', '--coords', 'go']);
  expect(inGo).toMatchObject({ result: 'win', defences: ['g8', 'l8'], undecided: [] });
});

test('a batch takes the mode from each line unless --mode is given, and goes on past a bad line', async () => {
  const lines = ['vcf', 'vct', 'other'].map((mode) => ({ rule: 'freestyle', moves: DOUBLE_THREE, mode }));
  const { code, answers } = await tesseraBatch(['solve'], lines);
  expect(answers.map(({ result, error }) => result ?? error)).toEqual([
    'none',
    'win',
    '"mode" is none of vcf, vct, any',
  ]);
  expect(code).toBe(1);
  const forced = await tesseraBatch(['solve', '--mode', 'vcf'], lines);
  expect(forced.answers.map(({ result }) => result)).toEqual(['none', 'none', 'none']);
});

test('verify names a file that is no proof', async () => {
  for (const input of ['h8 i9', '(;GM[4]SZ[15];B[hh])']) {
    const { code, stderr } = await tessera(['verify', '-'], { input });
    expect([code, stderr]).toEqual([1, expect.stringContaining('standard input: not a proof file')]);
  }
});

test('--mode any shares a proof between threads, keeps its work, and needs no second search', async () => {
  const [state, proof] = ['work', 'win.json'].map((name) => join(temporaryFolder(), name));
  const args = ['solve', DOUBLE_THREE, '--mode', 'any', '--threads', '2', '--time', 'inf', '--state', state];
  const first = await tesseraJson([...args, '--exclude', 'a2']);
  expect(first.result).toBe('win');
  expect(await tesseraJson([...args, '--exclude', 'A2', '--proof', proof])).toMatchObject({
    moves: first.moves,
    nodes: 0,
  });
  expect((await tesseraJson(['verify', proof])).valid).toBe(true);
  const { code, stderr } = await tessera(args);
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining('work: the state file is of another solve: its exclude'),
  ]);
});
