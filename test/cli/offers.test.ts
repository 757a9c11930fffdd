import { expect, test } from 'vitest';
import { tessera, tesseraJson } from '../support/cli.js';

const QUICK = ['--rule', 'renju', '--nodes', '3000'];

test('analyse --offers gives a line for each fifth stone, and only one of four that mirror each other', async () => {
  const only = ['--only', 'g8 i8 g7 i7 g9'];
  const { lines } = await tesseraJson(['analyse', 'h8h9h7h6', '--offers', '3', ...only, ...QUICK]);
  expect(lines.map(({ moves }) => moves[0]).sort()).toEqual([expect.stringMatching(/^g[78]$/), 'g9']);
});

test('analyse --offers says what is offered and kept', async () => {
  const { stdout } = await tessera(['analyse', 'kagetsu', 'g7', '--offers', '2', ...QUICK]);
  expect(stdout).toMatch(/Black offers: \w+ (\w+)\nWhite keeps: \1\n$/);
});

test('analyse --offers refuses any other position before it prints', async () => {
  expect(await tessera(['analyse', 'h8h9h7', '--offers', '2', ...QUICK])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('after two stones of each colour'),
  });
});
