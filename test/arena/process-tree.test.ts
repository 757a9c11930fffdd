import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { ProcessTree } from '../../src/arena/players/process-tree.js';
import { PATIENTLY } from './mocks.js';

/** Starts a launcher, and waits for the process that it starts to say its number. */
async function launched(script: string) {
  const program = {
    argv: ['sh', '-c', script],
    environment: {},
    protocol: 'gomocup',
    startupMs: 0,
    info: {},
  };
  const tree = new ProcessTree(program);
  onTestFinished(() => tree.kill());
  const [line] = await once(tree.root.stdout, 'data');
  return { tree, pid: Number(line) };
}

function isRunning(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch {
    return false;
  }
}

const ENGINE = `sh -c 'echo $$; exec sleep 60'`;

test.runIf(process.platform === 'linux').each([
  ['in its group', `${ENGINE}; true`],
  ['in a session of its own', `setsid ${ENGINE} & wait`],
  ['with no environment', `env -i setsid ${ENGINE} & wait`],
  ['and abandoned', `(setsid ${ENGINE} &); sleep 60`],
  ['before it ended itself', `setsid ${ENGINE} &`],
])("what a launcher started %s ends with it, and another engine's does not", async (_, script) => {
  const [doomed, other] = [await launched(script), await launched(script)];
  doomed.tree.kill();
  await expect.poll(() => isRunning(doomed.pid), PATIENTLY).toBe(false);
  expect(isRunning(other.pid)).toBe(true);
});
