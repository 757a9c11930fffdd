/** Uses Tessera as people get it. Name any of `tarball`, `git` and `executable`; by default, all three. */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { Game } from '../src/game/game.js';
import { RENJU } from '../src/game/rules.js';
import { opponent } from '../src/game/sides.js';
import { packagePath } from '../src/hosts/paths.js';

/** Each way gets an empty one. */
let folder = '';
const installed = (...parts: string[]): string => join(folder, 'node_modules', ...parts);

/** No step takes nearly this long. A worker that held its process open would. */
const STEP_MS = 300_000;

const NOT_SOURCES = ['.git', 'node_modules', 'dist', 'release'];

function run(command: string, args: readonly string[], cwd: string = folder): string {
  return execFileSync(command, args, {
    cwd,
    encoding: 'utf8',
    timeout: STEP_MS,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

function installTarball(): void {
  const printed = run('npm', ['pack', '--silent', '--pack-destination', folder], packagePath());
  install(`./${printed.trim().split('\n').at(-1)}`);
}

/** From a repository that holds the sources as they are now, committed or not, and nothing built. */
function installFromGit(): void {
  const repository = join(folder, 'repository');
  const filter = (path: string): boolean => !NOT_SOURCES.includes(relative(packagePath(), path));
  cpSync(packagePath(), repository, { recursive: true, filter });
  const author = ['-c', 'user.name=check', '-c', 'user.email=', '-c', 'commit.gpgsign=false'];
  for (const step of [
    ['init', '-q'],
    ['add', '.'],
    [...author, 'commit', '-qm', 'Sources'],
  ])
    run('git', step, repository);
  install(`git+${pathToFileURL(repository)}`);
}

/** Alone in its folder, as a manager would have it. */
function buildExecutable(): void {
  run('npm', ['run', '--silent', 'exe:linux'], packagePath());
  copyFileSync(packagePath('release', 'pbrain-tessera'), join(folder, 'pbrain-tessera'));
}

function install(source: string): void {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module", "private": true }');
  run('npm', ['install', '--omit=optional', '--prefer-offline', '--no-audit', '--no-fund', source]);
  assert(!existsSync(installed('tsx')), 'a development dependency was installed');
}

function analysePosition(): void {
  const openThree = 'h8 a1 i8 a3 j8 a5';
  const { best, mate } = JSON.parse(
    run(installed('.bin', 'tessera'), ['analyse', openThree, '--depth', '4', '--json']),
  );
  assert(['g8', 'k8'].includes(best[0]), `analyse gave ${best}`);
  assert.equal(mate, 3);
}

/** The brain plays both sides to the end, under the referee. */
async function playGame(file: string = installed('.bin', 'pbrain-tessera')): Promise<void> {
  // The file gives the rule, so that its reader is tried too.
  writeFileSync(join(folder, 'settings.json'), '{ "rule": "renju", "messages": true } // mine');
  const env = { ...process.env, TESSERA_CONFIG: 'settings.json' };
  const brain = spawn(file, { cwd: folder, env, timeout: STEP_MS });
  const replies = createInterface(brain.stdout)[Symbol.asyncIterator]();
  const ask = async (...lines: string[]): Promise<string[]> => {
    brain.stdin.write(`${lines.join('\n')}\n`);
    const { value = '' } = await replies.next();
    return value.startsWith('MESSAGE') ? [value, (await replies.next()).value] : [value];
  };
  try {
    assert.deepEqual(await ask('START 15', 'INFO max_node 2000'), ['OK']);
    let searched = 0;
    for (let game = Game.start(RENJU); !game.result; ) {
      const lines = [game.toMove, opponent(game.toMove)].flatMap((side, index) =>
        game.stones(side).map(({ x, y }) => `${x},${y},${index + 1}`),
      );
      const [message, move] = await ask('BOARD', ...lines, 'DONE');
      assert.match(move ?? message, /^\d+,\d+$/);
      const [x, y] = move.split(',').map(Number);
      game = game.play({ x, y });
      if (/^MESSAGE depth [1-9]/.test(message)) searched++;
    }
    assert(searched > 0, 'the brain never searched');
  } finally {
    brain.stdin.end('END\n');
  }
}

function playExecutable(): Promise<void> {
  return playGame(join(folder, 'pbrain-tessera'));
}

function keepNoteInExecutable(): void {
  const input = 'START 15\nyxedittextdatabase "kept"\n7,7\ndone\nyxquerydatabasetext\n7,7\ndone\nEND\n';
  const replies = execFileSync(join(folder, 'pbrain-tessera'), {
    cwd: folder,
    input,
    encoding: 'utf8',
    timeout: STEP_MS,
  });
  assert.match(replies, /DATABASE TEXT "kept"/);
}

function readLicences(): void {
  const text = run(join(folder, 'pbrain-tessera'), ['--licences']);
  for (const name of ['tessera-engine', 'Node.js', 'commander', 'piscina', 'fflate'])
    assert(text.includes(`== ${name} ==`), `the licence of ${name} is missing`);
}

function runLibraryExample(): void {
  const example = /^```ts\r?\n(.*?)^```/ms.exec(
    readFileSync(installed('tessera-engine', 'README.md'), 'utf8'),
  );
  assert(example, 'README.md has no example in TypeScript');
  writeFileSync(join(folder, 'example.ts'), example[1]);
  const language = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--lib', 'es2023'];
  const types = ['--types', 'node', '--typeRoots', packagePath('node_modules', '@types')];
  const tsc = packagePath('node_modules', 'typescript', 'bin', 'tsc');
  execFileSync(process.execPath, [tsc, 'example.ts', ...language, ...types], {
    cwd: folder,
    stdio: 'inherit',
  });
  assert.notEqual(run(process.execPath, ['example.js']).trim(), '', 'the example printed nothing');
}

const WAYS: Readonly<Record<string, readonly (() => void | Promise<void>)[]>> = {
  tarball: [installTarball, analysePosition, playGame, runLibraryExample],
  git: [installFromGit, analysePosition, playGame],
  executable: [buildExecutable, playExecutable, keepNoteInExecutable, readLicences],
};

const named = process.argv.slice(2).map((word) => word.replace(/^--/, ''));
for (const way of named.length > 0 ? named : Object.keys(WAYS)) {
  assert(way in WAYS, `the ways are ${Object.keys(WAYS).join(', ')}`);
  folder = mkdtempSync(join(tmpdir(), 'tessera-package-'));
  try {
    for (const step of WAYS[way]) {
      await step();
      console.log(`ok: ${way}: ${step.name}`);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
