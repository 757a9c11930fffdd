import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startTessera, temporaryFolder, tessera, tesseraBatch, tesseraJson } from '../support/cli.js';
import { sharedLines, sharedPath, sharedTest } from '../support/shared.js';

const judgeAll = (...lines: object[]) => tesseraBatch(['judge'], lines);

sharedTest('judge agrees with every labelled game', async () => {
  const files = readdirSync(sharedPath('games')).filter((file) => file.endsWith('.jsonl'));
  const cases = files.flatMap((file) => sharedLines(`games/${file}`));
  const { code, answers } = await judgeAll(...cases);

  expect(code).toBe(0);
  expect(cases.length).toBeGreaterThan(1000);
  expect(answers).toHaveLength(cases.length);
  for (const [index, { rule, moves, forbidden, winner, captured, stones }] of cases.entries()) {
    const game = `${rule} ${moves.join('')}`;
    if (forbidden) expect(answers[index].forbidden.sort(), game).toEqual(forbidden.sort());
    else expect(answers[index], game).toMatchObject({ winner, captured, stones });
  }
});

describe('faults that other programs have had', () => {
  test('the only block of a four can be forbidden', async () => {
    expect(await tesseraJson(['judge', 'f8 i9 g8 j10 h6 k11 h7 a1 m13 l12', '--rule', 'renju'])).toEqual({
      opening: null,
      winner: null,
      reason: null,
      toMove: 'first',
      captured: { first: 0, second: 0 },
      stones: { first: 5, second: 5 },
      forbidden: ['h8'],
      threats: [{ side: 'second', kind: 'four', stones: ['i9', 'j10', 'k11', 'l12'] }],
    });
  });

  test('a four is still a threat after its owner passed up the win', async () => {
    const { threats } = await tesseraJson(['judge', 'b3 c3 h8 d3 m12 e3 k5 f3 n2 a15']);
    expect(threats).toEqual([{ side: 'second', kind: 'four', stones: ['c3', 'd3', 'e3', 'f3'] }]);
  });

  test("Renju's bans do not leak into the next line's rule", async () => {
    const moves = 'c5 o1 d5 o3 e5 o5 g5 o7 h5 o9 f5';
    const rules = ['freestyle', 'standard', 'renju', 'freestyle'];
    expect((await judgeAll(...rules.map((rule) => ({ rule, moves })))).answers).toMatchObject([
      { winner: 'first', reason: 'five' },
      { winner: null, reason: null },
      { winner: 'second', reason: 'forbidden' },
      { winner: 'first', reason: 'five' },
    ]);
  });

  test('a full board is a draw', async () => {
    const moves = 'a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5';
    expect(await tesseraJson(['judge', moves, '--size', '5'])).toMatchObject({
      winner: null,
      reason: 'full',
    });
  });

  test('captures do not carry over into the next line', async () => {
    const { answers } = await judgeAll(
      { rule: 'pente', moves: 'j10 k10 a1 l10 m10' },
      { rule: 'pente', moves: 'j10' },
    );
    expect(answers.map(({ captured }) => captured)).toEqual([
      { first: 2, second: 0 },
      { first: 0, second: 0 },
    ]);
  });
});

describe('one position', () => {
  test("the report uses the rule's colours and words, in the reader's coordinates", async () => {
    const { stdout } = await tessera(['judge', 'K10 A1 L10 A3 M10', '--rule', 'pente', '--coords', 'go']);
    expect(stdout).toContain('Rule: pente, 19x19');
    expect(stdout).toContain('Black to move');
    expect(stdout).toContain('White has a tria: k10 l10 m10');
  });

  test('the report says when the rule was assumed', async () => {
    expect((await tessera(['judge', 'h8', 'i9'])).stdout).toContain('Rule: freestyle (assumed');
  });

  test('a diagram on standard input is completed by --to-move and --captured', async () => {
    const input = ['X O O . .', '. . . . .', '. . . . .', '. . . . .', '. . . . .'].join('\n');
    const flags = ['--rule', 'ninuki+points', '--to-move', 'second', '--captured', '4,2'];
    expect(await tesseraJson(['judge', '-', ...flags], { input })).toMatchObject({
      toMove: 'second',
      captured: { first: 4, second: 2 },
      points: { first: 2, second: 1 },
    });
  });

  test.each([
    [['h8i9h8'], 'move 3, h8: the point is taken'],
    [['h8 p1'], 'move 2, p1: the point is off the 15x15 board'],
    [['a1b1a2b2a3b3a4b4a5b5'], 'move 10, b5: the game has ended'],
    [['k10', '--rule', 'pente'], '--coords go'],
    [['h8', '--rule', 'chess'], 'the rules are freestyle, standard'],
    [['h8', '--size', '60'], '5 to 59'],
    [['--batch', 'absent.jsonl'], 'absent.jsonl: no such file'],
  ])('bad input %j gets one line and exit code 1', async (args, message) => {
    const { code, stdout, stderr } = await tessera(['judge', ...args]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)]);
  });

  test.each([[[]], [['h8', '--batch', '-']], [['h8', '--colour']]])('%j is wrong usage', async (args) => {
    expect((await tessera(['judge', ...args])).code).toBe(2);
  });
});

describe('a batch', () => {
  test('a bad line gets an error, and the rest go on', async () => {
    const tooLong = JSON.stringify({ moves: ' '.repeat(2_000_000) });
    const input = ['{"moves":"h8h8"}', '{"moves"', '[]', '{"moves":7}', tooLong, '{"moves":[]}'].join('\n');
    const { code, stdout } = await tessera(['judge', '--batch', '-'], { input });
    const errors = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).error);

    expect(code).toBe(1);
    expect(errors).toEqual([
      'move 2, h8: the point is taken',
      expect.stringContaining('not valid JSON'),
      expect.stringContaining('expected object'),
      'moves: expected an array of points, or one string',
      expect.stringContaining('longer than'),
      undefined,
    ]);
  });

  test('a setup gives stones, the side to move and captures before the moves', async () => {
    const setup = {
      first: ['b1', 'c1'],
      second: ['a1'],
      toMove: 'second',
      captured: { first: 0, second: 8 },
    };
    const { answers } = await judgeAll({ rule: 'pente', size: '20x15', setup, moves: ['d1'], id: 7 });
    expect(answers).toMatchObject([
      { winner: 'second', reason: 'captures', stones: { first: 0, second: 2 } },
    ]);
  });

  test.each(['utf8', 'utf16le'] as const)(
    '%s with a BOM, CRLF and empty rows reads alike',
    async (encoding) => {
      const path = join(temporaryFolder(), 'games.jsonl');
      writeFileSync(path, '\ufeff{"rule":"Renju","moves":"H8"}\r\n\r\n{"moves":"h8 i9"}\r\n', encoding);
      const clean = await judgeAll({ rule: 'renju', moves: 'h8' }, { moves: 'h8 i9' });
      expect(await tessera(['judge', '--batch', path])).toMatchObject({ code: 0, stdout: clean.stdout });
    },
  );

  test('each line is answered as it arrives, and a closed pipe ends the command quietly', async () => {
    const { child, finished } = startTessera(['judge', '--batch', '-']);
    child.stdin.write('{"moves":"h8"}\n');
    const [answer] = await once(child.stdout, 'data');
    expect(JSON.parse(answer).toMove).toBe('second');

    child.stdout.destroy();
    child.stdin.write('{"moves":"h8"}\n'.repeat(10));
    expect(await finished).toMatchObject({ code: 0, stderr: '' });
  });
});
