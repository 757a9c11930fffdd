import { expect, test, vi } from 'vitest';
import { RULE_NAMES } from '../../src/game/rules.js';
import { packagePath } from '../../src/hosts/paths.js';
import { startTessera, tessera, tesseraBatch, tesseraJson } from '../support/cli.js';

const OPEN_THREE = 'h8 a1 i8 a3 j8 a5';

test('a forced win is counted in stones, with the threat named', async () => {
  expect(await tesseraJson(['analyze', OPEN_THREE, '--exclude', 'G8', '--depth', '4'])).toMatchObject({
    best: ['k8'],
    winRate: expect.closeTo(1),
    mate: 3,
    lines: [{ moves: ['k8', expect.any(String), expect.any(String)], mate: 3 }],
    threats: [{ side: 'first', kind: 'open three', stones: ['h8', 'i8', 'j8'] }],
  });
});

test('when the only block is forbidden, it returns a loss with no limit given', async () => {
  const { best, mate } = await tesseraJson([
    'analyse',
    'f8 i9 g8 j10 h6 k11 h7 a1 m13 l12',
    '--rule',
    'renju',
  ]);
  expect(mate).toBe(-2);
  expect(best).not.toEqual(['h8']);
});

test('--only ranks just the moves given, in the coordinates given', async () => {
  const flags = [
    '--rule',
    'pente',
    '--coords',
    'go',
    '--only',
    'J9,L9',
    '--only',
    't1',
    '--lines',
    '9',
    '--depth',
    '3',
  ];
  const { lines } = await tesseraJson(['analyse', 'K10 L11', ...flags]);
  expect(lines.map(({ moves }) => moves[0]).sort()).toEqual(['j9', 'l9', 't1']);
  expect(lines.map(({ score }) => score)).toEqual(lines.map(({ score }) => score).sort((a, b) => b - a));
});

test('--balance 2 gives two stones', async () => {
  const { best } = await tesseraJson(['analyse', 'h8i9j10', '--balance', '2', '--nodes', '20000']);
  expect(new Set([...best, 'h8', 'i9', 'j10']).size).toBe(5);
});

test('no line of a batch depends on another, and a bad one does not stop the rest', async () => {
  const quiet = { moves: 'h8 i9 j8 g9' };
  const lines = [quiet, { moves: 'h8 h8' }, { rule: 'connect6', moves: ['j10'] }, quiet, quiet];
  const { code, answers } = await tesseraBatch(['analyse', '--nodes', '5000'], lines);
  const [first, bad, connect6, ...again] = answers.map((answer) => ({ ...answer, timeMs: 0 }));
  expect([code, bad.error, connect6.best.length]).toEqual([1, 'move 2, h8: the point is taken', 2]);
  expect(again).toEqual([first, first]);
});

test('Ctrl-C prints the best so far, under the rule, the board and the threats', async () => {
  const { child, output, finished } = startTessera([
    'analyse',
    'j10 a1 k10 a19 l10',
    '--rule',
    'pente',
    '--lines',
    '200',
    '--time',
    '1h',
  ]);
  await vi.waitFor(() => expect(output.stdout).toContain('White has a tria: j10 k10 l10'), 30_000);
  child.kill('SIGINT');
  const { code, stdout, stderr } = await finished;
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Rule: pente, 19x19\n.*\nBest for Black: [a-s]\d+\n$/s);
});

test.each([
  [['h8', '--only', 'h8'], 1, 'h8 cannot be played: the point is taken'],
  [['h8', '--exclude', 'z99'], 1, '--exclude: z99'],
  [['h8 a1 i8 a3 j8 a5 k8 a7 l8', '--json'], 1, 'the game has ended'],
  [['h8', '--balance', '3'], 2, 'from 1 to 2'],
])('analyse %j is refused', async (args, code, cause) => {
  expect(await tessera(['analyse', ...args])).toEqual({
    code,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('bench covers every rule, and counts the same nodes on every run', async () => {
  const [first, second] = [
    await tesseraJson(['bench', '--depth', '2']),
    await tesseraJson(['bench', '--depth', '2']),
  ];
  expect(first.rules.map(({ rule }) => rule)).toEqual([...RULE_NAMES, 'connect6']);
  expect(first.rules.at(-1).size).toBe('59x59');
  expect(first.rules.filter(({ nodes }) => nodes === 0)).toEqual([]);
  expect(second.nodes).toBe(first.nodes);
});

test.each([
  ['analyse', 'h8 i9'],
  ['solve', 'h8 i9'],
  ['review', 'h8 i9'],
  ['play', 'h8'],
])('%s refuses --weights of another family before it prints anything', async (command, moves) => {
  const run = await tessera([command, moves, '--weights', packagePath('weights', 'pente.tnn')]);
  expect(run).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('pente.tnn: these weights'),
  });
});

test('--weights are obeyed, and --only reads the letters of --coords', async () => {
  const args = ['analyse', 'H8 J9', '--coords', 'go', '--only', 'K10 J8 G7', '--lines', '3', '--depth', '3'];
  const own = await tesseraJson(args);
  const other = await tesseraJson([...args, '--weights', packagePath('weights', 'renju.tnn')]);
  expect(own.lines.map(({ moves }) => moves[0]).sort()).toEqual(['g7', 'j8', 'k10']);
  expect(other.lines).not.toEqual(own.lines);
});
