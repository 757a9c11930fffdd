import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { prove } from '../../src/engine/proving/prove.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { verifyProofFile } from '../../src/hosts/proof-files.js';
import { stateFileAt } from '../../src/hosts/state-file.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { fromMoves } from '../support/diagram.js';

const MOVES = 'h8 a1 i9 o1 i8';
const GAME = fromMoves('freestyle', MOVES);
const kept = { proof: '', state: '', nodes: 0 };

beforeAll(async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'tessera-'));
  const answer = await tesseraJson(['prove', MOVES, '--state', 'work', '--proof', 'win.json'], { cwd });
  expect(answer).toMatchObject({ result: 'proved', replies: 220, open: [] });
  const [proof, state] = ['win.json', 'work'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  Object.assign(kept, { proof, state, nodes: answer.nodes });
  rmSync(cwd, { recursive: true });
});

function fileWith(content: string | Buffer, name = 'work') {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}

const resume = (path: string, game = GAME) =>
  prove(game, nodeAssets, { stateFile: stateFileAt(path, 'prove') });
const checkOf = async (content: string | Buffer, maxBytes?: number) =>
  (await verifyProofFile(fileWith(content, 'win.json'), {}, maxBytes)).check;

test('verify accepts the proof, as Windows saves it too, and a line at a time', async () => {
  expect((await tessera(['verify', '-'], { input: kept.proof })).stdout).toContain(
    'The proof holds: Black wins.',
  );
  const windows = `\ufeff${kept.proof.replaceAll('\n', '\r\n')}`;
  for (const content of [windows, Buffer.from(windows, 'utf16le')])
    expect((await checkOf(content)).valid).toBe(true);
  expect((await checkOf(windows, kept.proof.length - 1)).valid).toBe(true);
});

test('the proof is for its own position alone, and needs its lemmas', async () => {
  expect(await checkOf(kept.proof.replace('o1', 'o2'))).toEqual({
    valid: false,
    reason: 'the start: the last lemma is for another position',
  });
  const lines = kept.proof.split('\n');
  expect((await checkOf(lines.toSpliced(1, 1).join('\n'))).valid).toBe(false);
  await expect(checkOf(lines.slice(0, -2).join('\n'))).rejects.toThrow('win.json: the proof is cut short');
  await expect(checkOf(lines.with(2, '[[1.5]]').join('\n'))).rejects.toThrow(
    'line 3: expected a whole number',
  );
  await expect(checkOf(kept.proof.replace('"version":1', '"version":2'))).rejects.toThrow(
    'needs a newer Tessera',
  );
  await expect(checkOf(kept.proof.replace('freestyle', 'renju'))).rejects.toThrow('and not renju');
});

test('a state file that a kill has cut is taken up again', async () => {
  const path = fileWith(kept.state.slice(0, kept.state.length * 0.8));
  const resumed = await resume(path);
  expect(resumed.conclusion).toBeDefined();
  expect(resumed.nodes).toBeGreaterThan(0);
  expect(resumed.nodes).toBeLessThan(kept.nodes);
  appendFileSync(path, `${JSON.stringify({ line: [1], cell: 2 })}\n`);
  expect(await resume(path)).toMatchObject({ conclusion: resumed.conclusion, nodes: 0 });
});

test('a limit leaves replies open, counts mirror images once, and writes no proof', async () => {
  const flags = ['--state', 'work', '--proof', 'win.json', '--nodes', '2000'];
  const { stdout, stderr } = await tessera(['prove', 'h8', ...flags], { cwd: temporaryFolder() });
  expect(stdout).toMatch(/Still open: a15 .*\nReplies proved: 0 of 35;/);
  expect(stderr).toContain('there is no proof, so win.json is not written');
});

test('a side that is not lost is never proved so', async () => {
  const game = fromMoves('freestyle', 'a1 h8 a15 h9 o1 h10 o15 h11 c3');
  expect((await resume(fileWith(''), game)).conclusion).toBeUndefined();
});

test.each([
  [
    'has a false lemma',
    (text) => text.replace(/\n\[\[\d+,/, '\n[['),
    /work: the state file is damaged at line \d+: it does/,
  ],
  ['has a false win', (text) => `${text}{"won":[1,[2]]}\n`, 'a reply is not won'],
  ['has a move on a stone', (text) => `${text}{"line":[112],"cell":1}\n`, 'a move cannot be played'],
  ['has a broken line', (text) => `${text}[[1,\n`, 'it is not JSON'],
  ['is newer', (text) => text.replace('"version":1', '"version":2'), 'work: a state file of version 2 needs'],
  ['has another rule', (text) => text.replace('freestyle', 'standard'), 'its rule is "standard"'],
  ['is a list', () => 'milk\neggs', 'work: not a state file of prove'],
  ['has no line end', () => 'milk', 'work: not a state file of prove'],
])('a state file that %s is refused, and left as it is', async (_, change, message) => {
  const changed = change(kept.state);
  const path = fileWith(changed);
  await expect(resume(path)).rejects.toThrow(message);
  expect(readFileSync(path, 'utf8')).toBe(changed);
});

test.each(['renju', 'caro', 'pente', 'connect6'])('%s is refused', async (rule) => {
  await expect(resume(fileWith(''), fromMoves(rule, ''))).rejects.toThrow(`and not ${rule}`);
});
