import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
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
  const copy = newPath();
  writeFileSync(copy, change(readFileSync(path)));
  return copy;
}

function copyOf(path) {
  const copy = newPath();
  copyFileSync(path, copy);
  return copy;
}

function foreign() {
  const path = newPath();
  const other = new DatabaseSync(path);
  other.exec('CREATE TABLE games (name)');
  other.close();
  return path;
}

test.each([
  ['text', () => changed(withOneGame(), () => 'h8 h9'), 'it is not a Tessera database'],
  ['foreign', foreign, "it is another program's SQLite database"],
  [
    'newer',
    () => changed(withOneGame(), (bytes) => bytes.with(63, 3)),
    'a database of version 3 needs a newer Tessera',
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
});

test('only a writer makes the file, and between transactions a copy of it is whole', () => {
  const path = newPath();
  expect(() => openDatabase(path)).toThrow(`cannot open ${path}: no such file or folder`);
  imported(newDatabase(path), sgf('h8'));
  expect(findGames(openDatabase(copyOf(path))).count).toBe(1);
});

test('a transaction that fails keeps nothing', () => {
  const database = openDatabase(withOneGame());
  const failing = () => {
    imported(database, sgf('h8 i9'));
    throw new Error('stop');
  };
  expect(() => database.write(failing)).toThrow('stop');
  expect(findGames(database).count).toBe(1);
});

/** Another program with the file open, which runs each line that it is sent and then answers. */
function otherProgram(path) {
  const script = `
    const connection = new (require('@photostructure/sqlite').DatabaseSync)(process.argv[1]);
    require('node:readline').createInterface(process.stdin).on('line', (line) => console.log(connection.exec(line)));`;
  const child = spawn(process.execPath, ['-e', script, path], {
    cwd: packagePath(),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const run = (line) => {
    child.stdin.write(`${line}\n`);
    return once(child.stdout, 'data');
  };
  return { child, run };
}

test('a writer holds up no reader, and after kill -9 only its unfinished work is gone', async () => {
  const path = withOneGame();
  const { child, run } = otherProgram(path);
  await run("UPDATE games SET first = 'kept'; BEGIN; PRAGMA cache_size = 2");
  await run("UPDATE games SET first = 'lost'; UPDATE records SET sgf = zeroblob(1e6)");
  const database = openDatabase(path, { patienceMs: 30 });
  expect(findGames(database).games).toMatchObject([{ first: 'kept' }]);
  expect(() => imported(database, sgf('h8'))).toThrow('the database is busy');

  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(findGames(openDatabase(path)).games).toMatchObject([{ first: 'kept' }]);
  expect(findGames(openDatabase(copyOf(path))).games).toMatchObject([{ first: 'kept' }]);
});

test('another SQLite program may read during an import, and write after it', async () => {
  const path = withOneGame();
  const { run } = otherProgram(path);
  await run('BEGIN; SELECT count(*) FROM games');
  const database = openDatabase(path, { patienceMs: 0 });
  expect(imported(database, sgf('h8 i9')).games).toBe(1);
  await run('COMMIT; CREATE TABLE mine (text)');
  expect(findGames(openDatabase(path)).count).toBe(2);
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
    expect.stringMatching(/^(note: .*-wal.*\n)?error: .*test.tdb: the disk is full.*\n$/),
  ]);
  const reported = JSON.parse(run.stdout).games;
  expect(reported).toBeGreaterThan(0);
  expect(findGames(openDatabase(path)).count).toBe(reported + 1);
});

test.skipIf(process.platform === 'win32')(
  'when the disk has no room for the log to be taken in, that is said',
  () => {
    const path = newPath();
    imported(newDatabase(path), sgf('h8', `RU[renju]GC[${'x'.repeat(400_000)}]`));
    const command = [process.execPath, packagePath('dist', 'tessera.js'), 'db', 'import', '-', '--db', path];
    const run = spawnSync(
      'bash',
      ['-c', `ulimit -f ${statSync(path).size / 1024}; exec "$@"`, 'bash', ...command],
      {
        input: sgf('h8 h9', `RU[renju]GC[${'x'.repeat(50_000)}]`),
        encoding: 'utf8',
      },
    );
    expect([run.status, run.stderr]).toEqual([0, expect.stringContaining(`${path} still needs ${path}-wal`)]);
    openDatabase(path);
    expect(findGames(openDatabase(copyOf(path))).count).toBe(2);
  },
);
