import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { transformSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { hasRedis, silentServer } from '../arena/redis.js';
import { installInto } from './installed.js';

/** Put after each example's own flags, which they override. */
const SHORT_LIMITS = {
  analyse: '--nodes 1000',
  bench: '--nodes 100',
  'book build': '--positions 1 --nodes 300',
  'book openings': '--count 1 --nodes 300',
  'db deepen': '--positions 2 --nodes 300',
  drill: '--nodes 100',
  evolve:
    '--generations 1 --games 24 --nodes 100 --branch-nodes 0 --epochs 1 --tune-games 2 --trial-games 2 --trial-nodes 100 --threads 1',
  match: '--games 1 --nodes 100 --draw-after 12',
  play: '--nodes 100',
  review: '--nodes 100',
  selfplay: '--games 24 --nodes 100 --branch-nodes 0 --threads 1',
  train: '--epochs 1 --threads 1',
  tune: '--games 2 --nodes 100 --threads 1',
};

/** A proof that takes minutes cannot be cut short and then verified, so it starts two moves later. */
const LONG_PROOF = ['"h8 a1" --mode any', '"h8 a1 i8 a15 j9 o1" --mode any'] as const;
const WHOLE_GAME = [/prove h8 /g, 'prove "h8 a1 i9 o1 i8" '] as const;
const QUEUE_PORT = '6390';

/** For those who work on Tessera, in a clone. */
const NEEDS_CLONE = /^(npm (ci|run|test)|npx (tsx|vitest)) .*$/gm;

const PRELUDE = `
set -e -o pipefail
npx() { "$@"; }
tessera() {
  case "$*" in *--queue*) until redis-cli -p "$QUEUE_PORT" ping; do sleep 0.1; done;; esac
  case "$* " in
    ${Object.entries(SHORT_LIMITS)
      .map(([command, limits]) => `"${command} "*) command tessera "$@" ${limits};;`)
      .join('\n')}
    "web "*) read -r < <(command tessera "$@" --port 0);;
    *) command tessera "$@";;
  esac
}`;

function examplesIn(page: string) {
  const markdown = readFileSync(packagePath(page), 'utf8');
  const blocks = (language: string) =>
    Array.from(markdown.matchAll(RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code);
  const inline = Array.from(markdown.matchAll(/`(npx (pbrain-)?tessera[^`]*)`/g), ([, command]) => command);
  const shell = [...blocks('sh'), ...inline].join('\n').replace(NEEDS_CLONE, '').trim();
  return { page, shell, programs: blocks('ts') };
}

const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
].map(examplesIn);

let project = '';

/** In an empty folder of the project. Whatever it leaves running ends with it. */
async function run(command: string, args: string[], env = {}) {
  const cwd = mkdtempSync(join(project, 'page-'));
  const PATH = [join(project, 'node_modules', '.bin'), dirname(process.execPath), process.env.PATH].join(
    delimiter,
  );
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env, PATH }, detached: true });
  const end = () => {
    try {
      process.kill(-child.pid);
    } catch {}
  };
  onTestFinished(end);
  child.stdin.end();
  const printed = Promise.all([text(child.stdout), text(child.stderr)]);
  const [code] = await once(child, 'exit');
  end();
  const [stdout, stderr] = await printed;
  return { code, stdout, stderr };
}

describe.skipIf(process.platform === 'win32')('from the installed package, outside the checkout', () => {
  beforeAll(() => {
    project = mkdtempSync(join(tmpdir(), 'tessera-manual-'));
    installInto(project);
  });
  afterAll(() => rmSync(project, { recursive: true, force: true }));

  test.for(PAGES.filter(({ shell }) => shell))(
    'the commands of $page run in their order',
    { timeout: 180_000 },
    async ({ shell }, { skip }) => {
      skip(shell.includes('redis-server') && !hasRedis && !process.env.CI, 'redis-server is not installed');
      const { server, port } = await silentServer();
      await once(server.close(), 'close');
      const script = `${PRELUDE}\n${shell
        .replace(...LONG_PROOF)
        .replace(...WHOLE_GAME)
        .replaceAll(QUEUE_PORT, String(port))}`;
      const { code, stdout, stderr } = await run('bash', ['-c', script], { QUEUE_PORT: port });
      expect(code, stderr).toBe(0);
      expect(stdout + stderr).not.toMatch(/^(error:|ERROR|UNKNOWN)/m);
    },
  );

  const programs = PAGES.flatMap(({ page, programs }) =>
    programs.map((code, index) => [index + 1, page, code]),
  );

  test.each(programs)('program %i of %s runs', async (_, __, source) => {
    const file = join(mkdtempSync(join(project, 'program-')), 'example.mjs');
    writeFileSync(file, transformSync(source, { loader: 'ts' }).code);
    expect(await run(process.execPath, [file])).toEqual({
      code: 0,
      stdout: expect.stringMatching(/\S/),
      stderr: '',
    });
  });
});

test('the examples are found', () => {
  expect(PAGES.filter(({ shell }) => shell).length).toBeGreaterThan(10);
  expect(PAGES.flatMap(({ programs }) => programs).length).toBeGreaterThan(3);
});
