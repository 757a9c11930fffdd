import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { claim } from '../../src/hosts/claim.js';
import { writeFileAtomically } from '../../src/hosts/files.js';
import { AppendLog } from '../../src/hosts/log/append-log.js';
import { checksummed, LINES } from '../../src/hosts/log/framing.js';
import { readingLog } from '../../src/hosts/log/log-reader.js';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder } from '../support/cli.js';

const TEXT = { ...LINES, kind: 'list' };
const BINARY = { ...checksummed(4, 100_000), kind: 'pack' };

const newPath = () => join(temporaryFolder(), 'log');
const bodiesIn = (path, format) =>
  readingLog(path, format, (reader) => Array.from(reader.records(), ({ body }) => String(body)));

function add(path, format, ...bodies) {
  const log = new AppendLog(path, format);
  for (const body of bodies) log.append(body);
  log.close();
}

describe.each([TEXT, BINARY])('a $kind', (format) => {
  test('gives back records of any length', () => {
    const path = newPath();
    const bodies = [3, 16_370, 0, 7, 70_000, 1].map((length, index) => String(index).repeat(length));
    add(path, format, ...bodies);
    expect(bodiesIn(path, format)).toEqual(bodies);
  });

  test('that is cut anywhere in its last record loses that one alone, and goes on', () => {
    const path = newPath();
    add(path, format, 'first');
    const { length } = readFileSync(path);
    add(path, format, 'the second, which is longer');
    const whole = readFileSync(path);
    for (let cut = length; cut < whole.length; cut++) {
      writeFileSync(path, whole.subarray(0, cut));
      add(path, format);
      expect([readFileSync(path).length, bodiesIn(path, format)]).toEqual([cut, ['first']]);
      add(path, format, 'third');
      expect(readFileSync(path).subarray(length)).toEqual(format.frame(Buffer.from('third')));
    }
  });
});

test('damage before the end is refused, and nothing is cut off', () => {
  const path = newPath();
  add(path, BINARY, 'first', 'second');
  const damaged = readFileSync(path).fill('F', 12, 13);
  writeFileSync(path, damaged);
  expect(() => add(path, BINARY, 'third')).toThrow(`${path}: the pack is damaged at byte 4`);
  expect(readFileSync(path)).toEqual(damaged);
});

test('a log has one writer under any name, also after a restart, and any number of readers', async () => {
  const [path, link] = [newPath(), newPath()];
  const log = new AppendLog(path, TEXT);
  await log.restart('head\n');
  log.append('first');
  linkSync(path, link);
  expect(() => add(link, TEXT, 'second')).toThrow(`${link} is in use by another process`);
  expect(bodiesIn(link, TEXT)).toEqual(['head', 'first']);
  log.close();
  add(link, TEXT, 'second');
  expect(bodiesIn(path, TEXT)).toEqual(['head', 'first', 'second']);
});

test('a claim holds through links and while its file is replaced, and leaves nothing behind', async () => {
  const [path, link] = [newPath(), newPath()];
  symlinkSync(path, link);
  const held = claim(path);
  expect(() => claim(link)).toThrow('in use');
  await writeFileAtomically(link, 'new');
  expect(() => claim(path)).toThrow('in use');
  held.release();
  claim(link).release();
  expect(readdirSync(dirname(path))).toEqual(['log']);
});

test('a process that does not answer keeps its claim, and one that is killed loses it at once', async () => {
  const path = newPath();
  const script = `
    (await import(process.argv[1])).claim(process.argv[2]);
    (await import('node:fs')).writeSync(1, 'claimed');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
  const module = pathToFileURL(packagePath('src', 'hosts', 'claim.ts')).href;
  const holder = spawn(process.execPath, [
    '--import',
    'tsx',
    '--input-type=module',
    '-e',
    script,
    module,
    path,
  ]);
  onTestFinished(() => void holder.kill('SIGKILL'));
  await once(holder.stdout, 'data');
  expect(() => claim(path)).toThrow(`${path} is in use by another process`);
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  claim(path).release();
  expect(readdirSync(dirname(path))).toEqual([]);
});
