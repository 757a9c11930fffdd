import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/cli.js';
import { PATIENTLY } from './mocks.js';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** A server on a loopback port that accepts connections and says nothing. */
export async function silentServer() {
  const server = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: (server.address() as { port: number }).port };
}

/** A real Redis on loopback, which lives as long as the current test. */
export async function startRedis() {
  const { server, port } = await silentServer();
  await once(server.close(), 'close');
  const redis = spawn('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], {
    cwd: temporaryFolder(),
  });
  const exited = once(redis, 'exit');
  const stop = async () => {
    redis.kill('SIGKILL');
    await exited;
  };
  onTestFinished(stop);
  let output = '';
  redis.stdout.on('data', (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output, PATIENTLY).toContain('Ready to accept connections');
  return { url: `redis://127.0.0.1:${port}`, stop };
}
