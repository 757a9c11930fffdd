import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';

interface RunOptions {
  input?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string>;
}

/** Starts the built command line. `finished` gives its exit code and all that it printed. */
export function startTessera(args: string[], { cwd, env }: RunOptions = {}) {
  const child = spawn(process.execPath, [packagePath('dist', 'tessera.js'), ...args], {
    cwd,
    env: { ...process.env, NO_COLOR: '1', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  // A command may end without reading its input.
  child.stdin.on('error', () => {});
  const finished = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  return { child, output, finished };
}

/** Runs the command line to its end. */
export function tessera(args: string[], options: RunOptions = {}) {
  const { child, finished } = startTessera(args, options);
  child.stdin.end(options.input ?? '');
  return finished;
}

/** Runs a command with `--json`, and fails unless it succeeds. */
export async function tesseraJson(args: string[], options: RunOptions = {}) {
  const { code, stdout, stderr } = await tessera([...args, '--json'], options);
  if (code !== 0) throw new Error(`tessera ${args.join(' ')} ended with code ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Sends each object as a line to `--batch -`, and reads the answers. */
export async function tesseraBatch(args: string[], lines: object[]) {
  const input = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  const run = await tessera([...args, '--batch', '-'], { input });
  return {
    ...run,
    answers: run.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

/** An empty folder that is removed when the current test ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
