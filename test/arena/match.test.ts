import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn, mock, PATIENTLY, sentTo } from './mocks.js';

const STRONG = mock('strong', 'style=row');
const WEAK = mock('weak');

function scratch(name: string, content?: string | Uint8Array) {
  const path = join(temporaryFolder(), name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

describe('the schedule', () => {
  test('each opening is played from both sides, and a repeated game is reported', async () => {
    const [state, openings] = [scratch('state'), scratch('openings.txt', 'h8i9\nh8h9g7\n')];
    const report = await tesseraJson([
      ...['match', ...STRONG, ...WEAK, '--games', '6', '--concurrency', '2'],
      ...['--openings', openings, '--state', state],
    ]);

    expect(report).toMatchObject({ games: 6, wins: 6, losses: 0, draws: 0, faults: 0, duplicates: 2 });
    expect(report.elo).toBeGreaterThan(300);
    const games = gamesIn(state).sort((a, b) => a.number - b.number);
    expect(games.slice(0, 4).map(({ opening, seats }) => `${opening}: ${seats}`)).toEqual([
      'h8 i9: 0,1',
      'h8 i9: 1,0',
      'h8 h9 g7: 0,1',
      'h8 h9 g7: 1,0',
    ]);
  });

  test('all meet all, unless it is a gauntlet', async () => {
    const match = ['match', ...STRONG, ...WEAK, ...mock('third'), '--games', '1', '--draw-after', '12'];
    const pairings = ({ pairings }) =>
      pairings.map((each) => `${each.engine}-${each.opponent} ${each.score}`);

    expect(pairings(await tesseraJson(match))).toEqual(['strong-weak 1', 'strong-third 1', 'weak-third 0.5']);
    expect(pairings(await tesseraJson([...match, '--gauntlet']))).toEqual([
      'strong-weak 1',
      'strong-third 1',
    ]);
  });

  test('the SPRT stops a match as soon as it decides, either way', async () => {
    const better = await tesseraJson(['match', ...STRONG, ...WEAK, '--sprt', '0,200']);
    const worse = await tesseraJson(['match', ...WEAK, ...STRONG, '--sprt', '0,200']);

    expect([better.sprt.accepted, worse.sprt.accepted]).toEqual(['H1', 'H0']);
    expect(better.games).toBeLessThan(40);
  });

  test('saved games can be read back, with their winner', async () => {
    const games = scratch('games.sgf');
    const { stdout } = await tessera(['match', ...STRONG, ...WEAK, '--games', '2', '--save', games]);

    expect(stdout).toContain('strong against weak: +2 -0 =0 (100.0%)');
    expect(await tesseraJson(['judge', games, '--game', '2'])).toMatchObject({
      winner: 'second',
      reason: 'five',
    });
  });
});

describe('limits', () => {
  test("each engine is told the match's limits, unless it has its own", async () => {
    const log = scratch('log');
    await tesseraJson([
      ...['match', ...STRONG, ...mock('weak', '', 'nodes=70 game-time=15s info.style=7'), '--games', '1'],
      ...['--rule', 'renju', '--game-time', '9s', '--memory', '128', '--info', 'book=0', '--log', log],
    ]);

    const common = ['START 15', 'INFO rule 4', 'INFO max_memory 134217728', 'INFO book 0'];
    const own = ['INFO timeout_match 15000', 'INFO max_node 70', 'INFO style 7'];
    expect(sentTo('weak', log)).toEqual(expect.arrayContaining([...common, ...own]));
    expect(sentTo('strong', log)).toEqual(expect.arrayContaining([...common, 'INFO time_left 9000']));
    expect(sentTo('strong', log).filter((line) => own.includes(line))).toEqual([]);
  });

  test('the time that a side really used is reported', async () => {
    const slow = mock('slow', 'delay=30');
    const { engines } = await tesseraJson(['match', ...STRONG, ...slow, '--games', '1', '--time', '20s']);

    expect(engines[1].msPerTurn).toBeGreaterThanOrEqual(29);
    expect(engines[1].msPerGame).toBeGreaterThanOrEqual(4 * 29);
  });

  test('the game clock runs down over the turns', async () => {
    const slow = mock('slow', 'delay=100', 'game-time=350ms');
    const report = await tesseraJson(['match', ...STRONG, ...slow, '--games', '1']);

    expect(report.faultsByKind.time).toBe(1);
  });
});

describe('faults', () => {
  test.each([
    ['hang', 'time', 'time=500ms'],
    ['crash', 'crash', 'time=20s'],
    ['flood', 'flood', 'time=20s'],
    ['illegal', 'illegal', 'time=20s'],
    ['refuse', 'refusal', 'time=20s'],
    ...(process.platform === 'linux' ? [['hoard', 'memory', 'time=20s memory=150']] : []),
  ])(
    'an engine told to %s loses that game by %s, is killed, and plays the next',
    async (fault, kind, limits) => {
      const pidFile = scratch('pid');
      const faulty = mock('faulty', `style=row fault=${fault} once="${pidFile}"`, limits);
      const report = await tesseraJson(['match', ...faulty, ...WEAK, '--games', '2', '--strict-memory']);

      expect(report).toMatchObject({ wins: 1, losses: 1, faults: 1, faultsByKind: { [kind]: 1 } });
      expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow('ESRCH');
    },
  );

  test("a crash is reported with the engine's last words, and can be excused", async () => {
    const match = ['match', ...WEAK, ...mock('rival', 'fault=crash'), '--games', '1', '--excuse', 'rival'];
    const { stdout } = await tessera(match);

    expect(stdout).toContain('0 games counted, 1 excused');
    expect(stdout).toContain('Game 1, rival: crash: it ended with exit code 3: out of cheese');
  });

  test('an engine that refuses RESTART gets a new process, and no fault', async () => {
    const report = await tesseraJson([
      'match',
      ...mock('old', 'style=row restart=no'),
      ...WEAK,
      '--games',
      '2',
    ]);

    expect(report).toMatchObject({ wins: 2, faults: 0 });
  });
});

describe('resuming', () => {
  test('an interrupted match goes on where it stopped, even after a torn write', async () => {
    const state = scratch('state', '');
    const match = [
      'match',
      ...mock('strong', 'style=row delay=20'),
      ...WEAK,
      '--games',
      '8',
      '--state',
      state,
    ];
    const first = startTessera([...match, '--json']);
    await expect.poll(() => gamesIn(state).length, PATIENTLY).toBeGreaterThan(0);
    first.child.kill('SIGINT');
    expect(JSON.parse((await first.finished).stdout)).toMatchObject({ finished: false, faults: 0 });
    const before = gamesIn(state);
    appendFileSync(state, '{"number":8,"rou');

    expect(await tesseraJson(match)).toMatchObject({ finished: true, games: 8, wins: 8 });
    expect(gamesIn(state).slice(0, before.length)).toEqual(before);
    expect(gamesIn(state).map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("another match's state is refused, and left as it was", async () => {
    const state = scratch('state');
    const match = ['match', ...STRONG, ...WEAK, '--games', '1', '--state', state];
    await tesseraJson(match);
    const saved = readFileSync(state, 'utf8');

    const { code, stderr } = await tessera([...match, '--rule', 'standard']);
    expect([code, stderr]).toEqual([1, `error: ${state}: it holds another match, which differs in: rule\n`]);
    expect(readFileSync(state, 'utf8')).toBe(saved);
  });
});

describe('bad input', () => {
  test.each([
    ['h8i9\nh8i9h8\n', 'move 3, h8: the point is taken'],
    ['h8i9\na1b1a2b2a3b3a4b4a5\n', 'opening 2: the game has ended'],
    ['', 'the file is empty'],
  ])('the openings %j are refused before any game', async (text, cause) => {
    const openings = scratch('openings.txt', text);
    const { code, stderr } = await tessera(['match', ...STRONG, ...WEAK, '--openings', openings]);

    expect(code).toBe(1);
    expect(stderr).toContain(openings);
    expect(stderr).toContain(cause);
  });

  test('an engine that does not exist is named', async () => {
    const { code, stderr } = await tessera(['match', ...STRONG, '--engine', './no-such-engine']);

    expect([code, stderr]).toEqual([1, 'error: cannot run ./no-such-engine: no such file or folder\n']);
  });

  test.each([
    [STRONG, 'at least twice'],
    [[...STRONG, ...STRONG], 'two engines are named strong'],
    [[...STRONG, '--engine', '"my engine'], 'A quote is not closed'],
    [[...STRONG, ...WEAK, '--save', 'one', '--state', './one'], 'two purposes'],
    [[...STRONG, '--engine', 'speed=3 engine'], 'no setting speed'],
    [[...STRONG, ...WEAK, '--sprt', '20,0'], 'the lower first'],
  ])('wrong usage ends with code 2 (%#)', async (args, cause) => {
    const { code, stderr } = await tessera(['match', ...args]);

    expect(code).toBe(2);
    expect(stderr).toContain(cause);
  });
});
