import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sqlite from 'node-sqlite3-wasm';
import { expect, onTestFinished, test } from 'vitest';
import { findGames } from '../../src/database/games.js';
import { openDatabase } from '../../src/hosts/database.js';
import { packagePath } from '../../src/hosts/paths.js';
import { imported, newDatabase, newPath, sgf } from '../database/support.js';

function withOneGame() {
  const path = newPath();
  imported(newDatabase(path), sgf('h8 h9'));
  return path;
}

function changed(path, change) {
  writeFileSync(path, change(readFileSync(path)));
  return path;
}

function foreign() {
  const path = newPath();
  const other = new sqlite.Database(path);
  other.exec('CREATE TABLE games (name)');
  other.close();
  return path;
}

test.each([
  ['text', () => changed(withOneGame(), () => 'h8 h9'), 'it is not a Tessera database'],
  ['foreign', foreign, "it is another program's SQLite database"],
  [
    'newer',
    () => changed(withOneGame(), (bytes) => bytes.with(63, 2)),
    'a database of version 2 needs a newer Tessera',
  ],
  ['cut', () => changed(withOneGame(), (bytes) => bytes.subarray(0, 10_000)), 'the database is damaged'],
  [
    'overwritten',
    () => changed(withOneGame(), (bytes) => bytes.fill(7, 20_480, 24_576)),
    'the database is damaged',
  ],
  ['headless', () => changed(withOneGame(), (bytes) => bytes.fill(7, 16, 24)), 'the database is damaged'],
])('a file that is %s is refused by name and left untouched', (_, make, cause) => {
  const path = make();
  const before = readFileSync(path);
  expect(() => openDatabase(path, { create: true })).toThrow(`${path}: ${cause}`);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(['test.tdb']);
});

test('only a writer makes the file, and between transactions it is the only one', () => {
  const path = newPath();
  expect(() => openDatabase(path)).toThrow(`cannot open ${path}: no such file or folder`);
  imported(newDatabase(path), sgf('h8'));
  expect(readdirSync(dirname(path))).toEqual(['test.tdb']);
});

test('a transaction that fails keeps nothing', () => {
  const database = openDatabase(withOneGame());
  const failing = () => {
    imported(database, sgf('h8 i9'));
    throw new Error('stop');
  };
  expect(() => database.transaction(failing)).toThrow('stop');
  expect(findGames(database).count).toBe(1);
});

test('a writer makes the file busy, and after kill -9 only its unfinished work is gone', async () => {
  const path = withOneGame();
  const opener = pathToFileURL(packagePath('src', 'hosts', 'database.ts')).href;
  const script = `
    import { writeSync } from 'node:fs';
    const { openDatabase } = await import(process.argv[2]);
    openDatabase(process.argv[1]).transaction((sql) => {
      sql.exec("UPDATE games SET first = 'kept'; COMMIT; BEGIN; PRAGMA cache_size = 2");
      sql.exec("UPDATE games SET first = 'lost'; UPDATE records SET sgf = zeroblob(1e6)");
      writeSync(1, 'ready');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    });`;
  const writer = spawn(
    process.execPath,
    ['--import', 'tsx', '--input-type=module', '-e', script, path, opener],
    {
      cwd: packagePath(),
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  onTestFinished(() => void writer.kill('SIGKILL'));
  await once(writer.stdout, 'data');
  expect(() => openDatabase(path, { patienceMs: 30 })).toThrow(
    `the database is busy: process ${writer.pid}@`,
  );

  writer.kill('SIGKILL');
  await once(writer, 'exit');
  expect(findGames(openDatabase(path, { patienceMs: 0 })).games).toMatchObject([{ first: 'kept' }]);
  expect(readdirSync(dirname(path))).toEqual(['test.tdb']);
});

test('a lock from before the machine started is stale, whoever has its number now', () => {
  const path = withOneGame();
  const flag = join(`${path}.users`, `${process.ppid}@${encodeURIComponent(hostname())}`);
  mkdirSync(dirname(flag));
  writeFileSync(flag, '');
  expect(() => openDatabase(path, { patienceMs: 0 })).toThrow('busy');
  utimesSync(flag, 0, 0);
  expect(findGames(openDatabase(path, { patienceMs: 0 })).count).toBe(1);
});

test.skipIf(process.platform === 'win32')('when the disk fills, all that was reported is there', () => {
  const path = withOneGame();
  const games = Array.from({ length: 7000 }, (_, number) => sgf('h8 h9 i9', `RU[renju]PB[${number}]`));
  const command = [
    process.execPath,
    packagePath('dist', 'tessera.js'),
    'db',
    'import',
    '-',
    '--db',
    path,
    '--json',
  ];
  const run = spawnSync('bash', ['-c', 'ulimit -f 800; exec "$@"', 'bash', ...command], {
    input: games.join(''),
    encoding: 'utf8',
  });
  expect([run.status, run.stderr]).toEqual([
    1,
    expect.stringMatching(/^error: .*test.tdb: the disk is full.*\n$/),
  ]);
  const reported = JSON.parse(run.stdout).games;
  expect(reported).toBeGreaterThan(0);
  expect(findGames(openDatabase(path)).count).toBe(reported + 1);
});
