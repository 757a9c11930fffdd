import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startTessera, tessera } from '../support/cli.js';

async function served(...args: string[]) {
  const { child, output } = startTessera(['web', '--port', '0', '--json', ...args]);
  onTestFinished(() => void child.kill());
  await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain('\n');
  return new URL(JSON.parse(output.stdout).url);
}

/** Unlike `fetch`, this sends the path as it is written. */
function statusOf({ hostname, port }: URL, path: string) {
  return new Promise((resolve, reject) => {
    get({ hostname, port, path }, (response) => resolve(response.resume().statusCode)).on('error', reject);
  });
}

test('the server hands out its own files on loopback, and nothing else', async () => {
  const url = await served();
  expect(url.hostname).toBe('127.0.0.1');
  expect(await (await fetch(url)).text()).toContain('<title>Tessera</title>');
  expect((await fetch(new URL('kernels.wasm', url))).headers.get('content-type')).toBe('application/wasm');
  expect(await statusOf(url, '/weights/freestyle.tnn?fresh')).toBe(200);
  for (const path of ['/../index.js', '/../../package.json', '/%2e%2e/index.js', '/weights', '/%']) {
    expect(await statusOf(url, path), path).toBe(404);
  }
  expect((await fetch(url, { headers: { range: 'bytes=5-2' } })).status).toBe(200);
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
});

test('a port that is taken is named plainly', async () => {
  const { port } = await served();
  expect(await tessera(['web', '--port', port])).toEqual({
    code: 1,
    stdout: '',
    stderr: `error: port ${port} is taken by another program; pick another with --port, or any free one with --port 0\n`,
  });
});

test('a position goes into the printed address', async () => {
  expect((await served('K10 L10', '--rule', 'pente', '--coords', 'go')).hash).toBe(
    '#v=1&rule=pente&moves=j10k10',
  );
});
