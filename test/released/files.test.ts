import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { gamesIn, PATIENTLY } from '../arena/mocks.js';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';

/** A copy, as most commands write to the file that they resume. */
function samples(release = '1.0.0') {
  const cwd = temporaryFolder();
  cpSync(packagePath('test', 'released', release), cwd, { recursive: true });
  return cwd;
}

describe('what was stored with 1.0.0 opens whole', () => {
  test.each(['proof.json', 'proof.sgf'])('%s is a valid proof', async (file) => {
    expect(await tesseraJson(['verify', file], { cwd: samples() })).toMatchObject({ valid: true });
  });

  test('a book gives its turns', async () => {
    expect(await tesseraJson(['book', 'query', 'h8h9', '--file', 'renju.book'], { cwd: samples() })).toEqual({
      turns: [
        { stones: ['g7'], score: 227, depth: 8 },
        { stones: ['i7'], score: 203, depth: 8 },
      ],
    });
  });

  test('self-play resumes, and training goes on from the weights', async () => {
    const cwd = samples();
    const before = readFileSync(join(cwd, 'games.tsp'));
    const selfPlay = 'selfplay games.tsp --games 62 --nodes 300 --seed 7 --threads 1';
    expect(await tesseraJson(selfPlay.split(' '), { cwd })).toMatchObject({ games: 62 });
    expect(readFileSync(join(cwd, 'games.tsp')).length).toBeGreaterThan(before.length);

    await tesseraJson('train games.tsp --from weights.tnn --epochs 1 --out new.tnn'.split(' '), { cwd });
    expect(readFileSync(join(cwd, 'new.tnn'), 'latin1')).toMatch(/^TSNN/);
  });

  test('the brain takes its settings, and plays with the weights', async () => {
    const cwd = samples();
    const input =
      'START 15\nINFO weights weights.tnn\nINFO max_depth 2\nINFO messages 1\nBOARD\n7,7,2\n7,8,1\n8,8,2\nDONE\n';
    const { child, output, finished } = startTessera(['brain'], {
      cwd,
      env: { TESSERA_CONFIG: 'tessera.json' },
    });
    child.stdin.write(input);
    await expect.poll(() => output.stdout, PATIENTLY).toMatch(/^(\d+,\d+|ERROR.*)$/m);
    // A double three, which only the file's rule forbids.
    child.stdin.end('yxboard\n7,7,1\n0,0,2\n8,7,1\n0,2,2\n9,8,1\n0,4,2\n9,9,1\n0,6,2\ndone\nyxshowforbid\n');
    expect((await finished).stdout).toMatch(/^OK\nMESSAGE depth 2,.*\n\d+,\d+\nFORBID 0907\.\n$/);
  });

  test('a game in the terminal resumes with its moves, totals and clocks', async () => {
    const { code, stdout } = await tessera(['play', 'play.json'], { cwd: samples(), input: 'quit\n' });
    expect(code).toBe(0);
    for (const text of ['ninuki+points', 'Player 1 12, Player 2 9', 'Player 2 10:00', 'j10 k11 m13 a1'])
      expect(stdout).toContain(text);
  });
});

test.skipIf(process.platform === 'win32').each([
  ['1.0.0', []],
  ['54f0ba9', ['--allow-changes']],
])('a match of %s is extended', async (release, changes) => {
  const cwd = samples(release);
  symlinkSync(packagePath('dist', 'pbrain-tessera.cjs'), join(cwd, 'pbrain-tessera'));
  const before = gamesIn(join(cwd, 'match.jsonl'));
  const engines = ['name=a nodes=300', 'name=b nodes=100'].flatMap((settings) => [
    '--engine',
    `${settings} pbrain-tessera`,
  ]);
  const flags = '--random-opening 4 --games 5 --state match.jsonl'.split(' ');
  const env = { PATH: cwd + delimiter + process.env.PATH };

  expect(await tesseraJson(['match', ...engines, ...flags, ...changes], { cwd, env })).toMatchObject({
    games: 5,
    faults: 0,
  });
  expect(gamesIn(join(cwd, 'match.jsonl')).slice(0, 4)).toEqual(before);
});

describe('what was stored with 54f0ba9 opens whole', () => {
  test('a proof is valid', async () => {
    expect(await tesseraJson(['verify', 'proof.json'], { cwd: samples('54f0ba9') })).toMatchObject({
      valid: true,
    });
  });

  test('a long proof resumes, and gives the same proof with no search', async () => {
    const cwd = samples('54f0ba9');
    const position = '(;SZ[15]RU[renju]AB[kh][hh][gh][fh][di][dg]AW[ki][kg][ji][jg][ih]PL[W])';
    const flags = '--mode any --depth 4 --state solve.state --proof again.json'.split(' ');
    expect(await tesseraJson(['solve', position, ...flags], { cwd })).toMatchObject({
      result: 'win',
      nodes: 0,
    });
    expect(readFileSync(join(cwd, 'again.json'), 'utf8')).toBe(readFileSync(join(cwd, 'proof.json'), 'utf8'));
  });

  test('a game in the terminal resumes within its opening', async () => {
    const { code, stdout } = await tessera(['play', 'play.json'], {
      cwd: samples('54f0ba9'),
      input: 'swap\nquit\n',
    });
    expect(code).toBe(0);
    for (const text of ['renju+soosyrv-8', '10:00', 'h8 h9 i8 i9', 'offer 3']) expect(stdout).toContain(text);
  });
});
