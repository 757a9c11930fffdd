import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const MOCK = fileURLToPath(new URL('mock-engine.mjs', import.meta.url));

/** The flag for one mock engine. `options` are the mock's own, and `settings` are the manager's. */
export function mock(name: string, options = '', settings = '') {
  return ['--engine', `name=${name} ${settings} "${process.execPath}" "${MOCK}" ${options}`];
}

/** The games that a `--state` file holds. */
export function gamesIn(path: string) {
  const [, ...lines] = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** What a `--log` file says was sent to one engine. */
export function sentTo(name: string, path: string) {
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line) => line.split(` ${name} > `).slice(1));
}

export const PATIENTLY = { timeout: 30_000, interval: 20 };
