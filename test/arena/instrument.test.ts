import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Lineup } from '../../src/arena/match/lineup.js';
import { fingerprintOf } from '../../src/arena/players/fingerprint.js';
import { RENJU } from '../../src/game/rules.js';
import { packagePath } from '../../src/hosts/paths.js';
import { scoreInMessage } from '../../src/protocol/gomocup/wire.js';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn, mock, PATIENTLY, sentTo } from './mocks.js';

const STRONG = mock('strong', 'style=row');
const WEAK = mock('weak');

describe('an engine that refuses', () => {
  test.each([
    ['its rule', 'rule.9', 'caro'],
    ['a rule that has no number', 'rule_name', 'pente'],
    ['the board', 'START', 'renju'],
  ])('%s stops the match before any game', async (_, refuses, rule) => {
    const run = await tessera(['match', ...STRONG, ...mock('old', `refuses=${refuses}`), '--rule', rule]);

    expect(run).toMatchObject({ code: 1, stdout: '' });
    expect(run.stderr).toMatch(RegExp(`^error: old refuses ${rule} on .*: it said "ERROR what is .*"\n$`));
  });

  test.each([
    ['info.margins=futilityMargn=60', 'no margin is called "futilityMargn"'],
    [`info.weights=${packagePath('weights', 'connect6.tnn')}`, 'not for renju'],
    ['info.book=yes', '"yes" is not a number'],
    ['info.wieghts=new.tnn', 'Tessera reads no info.wieghts'],
  ])('%s stops the match before any game', async (setting, cause) => {
    const cwd = temporaryFolder();
    const brain = (own) => [
      '--engine',
      `${own} "${process.execPath}" "${packagePath('dist', 'pbrain-tessera.cjs')}"`,
    ];
    const match = ['match', ...STRONG, ...WEAK, '--rule', 'renju', '--state', 'state', '--games', '1'];
    const run = await tessera([...match, ...brain(setting)], { cwd });
    expect(run).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
    if (!setting.startsWith('info.weights')) return;
    const corrected = brain(`depth=1 ${setting.replace('connect6', 'renju')}`);
    expect(await tesseraJson([...match, ...corrected, '--draw-after', '4'], { cwd })).toMatchObject({
      faults: 0,
    });
  });

  test("Tessera's own keys plays without them", async () => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, 'openings'), 'h8 i9 j10 k3 b5 c7');
    const { stdout, stderr } = await tessera(
      [
        ...['match', ...STRONG, ...mock('old', 'refuses=book|rule_name|messages'), '--info', 'book=0'],
        ...['--rule', 'standard+swap2', '--openings', 'openings', '--games', '2', '--log', 'log', '--json'],
      ],
      { cwd },
    );

    expect(JSON.parse(stdout)).toMatchObject({ wins: 2, faults: 0 });
    expect(stderr).toBe('note: old does not take INFO book, and plays without it\n');
    expect(sentTo('old', join(cwd, 'log'))).toContain('INFO rule 1');
    expect(sentTo('strong', join(cwd, 'log'))).toContain('INFO book 0');
  });
});

test('a suggested move is confirmed with PLAY', async () => {
  const polite = mock('polite', 'style=row suggest=yes', 'settle=0');
  expect(await tesseraJson(['match', ...polite, ...WEAK, '--games', '1'])).toMatchObject({
    wins: 1,
    faults: 0,
  });
});

describe('changed engines', () => {
  test('a match resumes after its weights have changed only when it is told to', async () => {
    const cwd = temporaryFolder();
    const engines = [...mock('new', 'style=row', 'info.weights=new.tnn'), ...WEAK];
    const match = (...flags: string[]) =>
      tessera(['match', ...engines, '--state', 'state', ...flags], { cwd });
    expect(await match()).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('no such file'),
    });
    writeFileSync(join(cwd, 'new.tnn'), 'one');
    await match('--games', '1');
    writeFileSync(join(cwd, 'new.tnn'), 'two');

    expect(await match('--games', '2')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /new\.tnn, the weights of new, has changed since game 1; --allow-changes/,
      ),
    });
    expect(gamesIn(join(cwd, 'state'))).toHaveLength(1);
    await match('--games', '2', '--allow-changes');
    expect((await match('--games', '3')).stdout).toContain('3 games counted');
  });

  test("a brain's own weights and its search are part of its fingerprint", async () => {
    const root = temporaryFolder();
    for (const folder of ['dist', 'weights']) mkdirSync(join(root, folder));
    const program = { argv: ['node', 'dist/pbrain-tessera.cjs'], directory: root, environment: {}, info: {} };
    const rewriting = (file: string, content: string) => {
      writeFileSync(join(root, file), content);
      return fingerprintOf(program, RENJU);
    };
    await rewriting('dist/pbrain-tessera.cjs', 'brain');
    const first = await rewriting('weights/renju.tnn', 'one');
    const retrained = await rewriting('weights/renju.tnn', 'two');
    const rebuilt = await rewriting('dist/engine-worker.cjs', 'search');

    expect([retrained.program, rebuilt.weights]).toEqual([first.program, retrained.weights]);
    expect(retrained.weights).not.toEqual(first.weights);
    expect(rebuilt.program).not.toEqual(first.program);
  });

  test("workers' programs may differ, but a game with other weights is not counted", async () => {
    const game = (number: number, weights: string, program: string) => ({
      number,
      seats: [1, 0],
      fingerprints: [
        { weights: { file: 'w', digest: weights }, program: { file: 'p', digest: program } },
        {},
      ],
    });
    const lineup = await Lineup.of({ engines: [{ name: 'a' }, { name: 'b' }] }, [game(1, 'same', 'linux')]);

    lineup.admit(game(2, 'same', 'windows'));
    expect(() => lineup.admit(game(3, 'other', 'windows'))).toThrow(
      'the weights of b, has changed since game 2',
    );
  });
});

describe('the report', () => {
  test.each([
    ['.', 'it is a folder'],
    ['missing/games.sgf', 'no such file or folder'],
  ])('--save %s is refused before play', async (path, cause) => {
    expect(await tessera(['match', ...STRONG, ...WEAK, '--save', path], { cwd: temporaryFolder() })).toEqual({
      code: 1,
      stdout: '',
      stderr: `error: cannot write ${path}: ${cause}\n`,
    });
  });

  test.each([
    ['d.psq', 'psq holds one game'],
    ['d.pgn', 'does not write them'],
    ['d.rif', 'RIF holds only 15x15 games'],
  ])('--save %s is refused before play, as that format cannot hold the games', async (path, cause) => {
    const flags = ['--size', '20', '--save', path];
    const run = await tessera(['match', ...STRONG, ...WEAK, ...flags], { cwd: temporaryFolder() });
    expect(run).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('is printed although the games cannot be saved in the end', async () => {
    const cwd = temporaryFolder();
    mkdirSync(join(cwd, 'out'));
    writeFileSync(join(cwd, 'state'), '');
    const match = [
      'match',
      ...STRONG,
      ...WEAK,
      '--games',
      '100000',
      '--state',
      'state',
      '--save',
      'out/games.sgf',
    ];
    const { child, finished } = startTessera(match, { cwd });
    await expect.poll(() => gamesIn(join(cwd, 'state')).length, PATIENTLY).toBeGreaterThan(0);
    rmSync(join(cwd, 'out'), { recursive: true });
    child.kill('SIGINT');

    expect(await finished).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('strong against weak: +'),
      stderr: expect.stringContaining('cannot write out/games.sgf'),
    });
  });

  test('comes from the state alone, and the games with their scores and times', async () => {
    const cwd = temporaryFolder();
    const played = await tesseraJson(
      ['match', ...STRONG, ...WEAK, '--games', '2', '--sprt', '0,5', '--state', 'state'],
      { cwd },
    );

    expect(await tesseraJson(['match', '--state', 'state', '--save', 'games.sgf'], { cwd })).toEqual(played);
    expect(readFileSync(join(cwd, 'games.sgf'), 'utf8').match(/C\[score -M7, \d+ ms\]/g)).toHaveLength(19);
  });

  test('is saved over what the same match saved before, and over nothing else', async () => {
    const cwd = temporaryFolder();
    const match = [
      'match',
      ...STRONG,
      ...WEAK,
      '--state',
      'state',
      '--openings',
      'openings/freestyle-15.txt',
    ];
    await tesseraJson([...match, '--games', '1', '--save', 'games.sgf'], { cwd });
    await tesseraJson([...match, '--games', '2', '--save', 'games.sgf'], { cwd });
    const saved = readFileSync(join(cwd, 'games.sgf'), 'utf8');
    expect(saved.match(/RO\[/g)).toHaveLength(2);

    writeFileSync(join(cwd, 'games.sgf'), saved.replace('C[opening]', 'C[my note]'));
    const { stderr } = await tessera([...match, '--save', 'games.sgf'], { cwd });
    expect(stderr).toContain('games.sgf already exists');
  });

  test('comes from a state of 1.0.0 too, which stays as it was', async () => {
    const [sample, state] = [
      packagePath('test/released/1.0.0/match.jsonl'),
      join(temporaryFolder(), 'state'),
    ];
    copyFileSync(sample, state);

    expect(await tesseraJson(['match', '--state', state])).toMatchObject({ games: 4 });
    expect(readFileSync(state)).toEqual(readFileSync(sample));
  });
});

test.each([
  ['MESSAGE depth 9, 3000 nodes, 12 ms, score +37: h8 i9', '+37'],
  ['MESSAGE depth 3, 80 nodes, 1 ms, score win in 5: h8 i9', 'win in 5'],
  ['MESSAGE Speed 1007K | Depth 9-12 | Eval -220 | Node 3022', '-220'],
  ['MESSAGE depth 0, 0 nodes, 0 ms, score 0: h8', undefined],
  ['MESSAGE level 3', undefined],
])('the score in "%s" is %s', (line, score) => {
  expect(scoreInMessage(line)).toBe(score);
});
