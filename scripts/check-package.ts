/** Installs the package in an empty folder and uses it as people do. With `--git`, from a git URL of HEAD. */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { Game } from '../src/game/game.js';
import { RENJU } from '../src/game/rules.js';
import { opponent } from '../src/game/sides.js';
import { packagePath } from '../src/hosts/paths.js';

const folder = mkdtempSync(join(tmpdir(), 'tessera-package-'));
const installed = (...parts: string[]): string => join(folder, 'node_modules', ...parts);

/** No step takes nearly this long. A worker that held its process open would. */
const STEP_MS = 300_000;

function run(command: string, args: readonly string[], cwd: string = folder): string {
  return execFileSync(command, args, {
    cwd,
    encoding: 'utf8',
    timeout: STEP_MS,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

function install(): void {
  const pack = (): string => {
    const printed = run('npm', ['pack', '--silent', '--pack-destination', folder], packagePath());
    return `./${printed.trim().split('\n').at(-1)}`;
  };
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(packagePath())}` : pack();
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
async function playGame(): Promise<void> {
  const brain = spawn(installed('.bin', 'pbrain-tessera'), { cwd: folder, timeout: STEP_MS });
  const replies = createInterface(brain.stdout)[Symbol.asyncIterator]();
  const ask = async (...lines: string[]): Promise<string[]> => {
    brain.stdin.write(`${lines.join('\n')}\n`);
    const { value = '' } = await replies.next();
    return value.startsWith('MESSAGE') ? [value, (await replies.next()).value] : [value];
  };
  try {
    assert.deepEqual(await ask('START 15', 'INFO rule 4', 'INFO max_node 2000', 'INFO messages 1'), ['OK']);
    let searched = 0;
    for (let game = Game.start(RENJU); !game.result; ) {
      const lines = [game.toMove, opponent(game.toMove)].flatMap((side, index) =>
        game.stones(side).map(({ x, y }) => `${x},${y},${index + 1}`),
      );
      const [message, move] = await ask('BOARD', ...lines, 'DONE');
      assert.match(move ?? message, /^\d+,\d+$/);
      const [x, y] = move.split(',').map(Number);
      game = game.play({ x, y });
      if (!message.startsWith('MESSAGE depth 0')) searched++;
    }
    assert(searched > 0, 'the brain never searched');
  } finally {
    brain.stdin.end('END\n');
  }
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

try {
  for (const step of [install, analysePosition, playGame, runLibraryExample]) {
    await step();
    console.log(`ok: ${step.name}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
