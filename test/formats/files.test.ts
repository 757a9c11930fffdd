import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBytes, writeFileAtomically } from '../../src/hosts/files.js';
import { temporaryFolder } from '../support/cli.js';

function oldFile() {
  const folder = temporaryFolder();
  const path = join(folder, 'game.sgf');
  writeFileSync(path, 'old', { mode: 0o600 });
  return { folder, path };
}

test('a write that fails halfway leaves the old file, and no draft', async () => {
  const { folder, path } = oldFile();
  function* failing() {
    yield 'half';
    throw new Error('power cut');
  }
  await expect(writeFileAtomically(path, failing())).rejects.toThrow('power cut');
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['game.sgf']);
});

test('a write keeps a link a link, and a private file private', async () => {
  const { folder, path } = oldFile();
  const link = join(folder, 'link');
  symlinkSync(path, link);
  await writeFileAtomically(link, 'new');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(path, 'utf8')).toBe('new');
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a file is read up to its limit and no further', async () => {
  const { folder, path } = oldFile();
  expect(await readBytes(path, 3)).toHaveLength(3);
  await expect(readBytes(path, 2)).rejects.toThrow('larger than the limit');
  await expect(readBytes(folder)).rejects.toThrow('it is a folder');
});
