import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';

const BRAIN = `"${process.execPath}" "${packagePath('dist', 'pbrain-tessera.cjs')}"`;
const MATCH = ['match', '--engine', `name=a ${BRAIN}`, '--engine', `name=b ${BRAIN}`, '--rule', 'd-pente'];

test('a random opening shorter than the proposal is made as long as it', async () => {
  const limits = ['--nodes', '200', '--games', '2', '--draw-after', '10'];
  expect(await tesseraJson([...MATCH, '--random-opening', '3', ...limits])).toMatchObject({
    games: 2,
    faults: 0,
  });
});

test('such an opening in a file is refused before any game', async () => {
  const file = join(temporaryFolder(), 'short.txt');
  writeFileSync(file, 'j10 k11 l9 m12\nj10 k11 l9\n');
  const { code, stderr } = await tessera([...MATCH, '--openings', file]);
  expect(code).toBe(1);
  expect(stderr).toContain('opening 2: d-pente needs at least 4 stones');
});
