import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, onTestFinished } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { packagePath } from '../../src/hosts/paths.js';
import { Brain } from '../../src/protocol/brain.js';
import { ConnectMore, opensConnectMore } from '../../src/protocol/connectmore/dialect.js';
import { Gomocup } from '../../src/protocol/gomocup/dialect.js';
import { Session } from '../../src/protocol/session.js';

export const MOVE = /^\d+,\d+$/;
export const BRAIN = packagePath('dist', 'pbrain-tessera.cjs');

const sharedEngine = new Engine(nodeThreads);
afterAll(() => sharedEngine.close());

/** In a script, ` / ` stands for a line break. */
const textOf = (script: string) => `${script.replaceAll(' / ', '\n')}\n`;

/** A brain within the test's process, which searches a few nodes unless told otherwise. */
export function inProcessBrain({ engine = sharedEngine, settings = {}, book = undefined, ...options } = {}) {
  const brain = new Brain(engine, { nodes: 3000, ...settings }, book);
  const output: string[] = [];
  const say = (line: string) => output.push(line);
  let answered = () => {};
  const session = new Session({
    dialectFor(firstLine) {
      const dialect = opensConnectMore(firstLine)
        ? new ConnectMore(brain, say)
        : new Gomocup(brain, say, options);
      return {
        farewells: dialect.farewells,
        goesOn: (line) => dialect.goesOn?.(line),
        refusal: (cause) => dialect.refusal(cause),
        obey: async (line, request) => (line === 'over' ? answered() : dialect.obey(line, request)),
      };
    },
    say,
    end: () => {},
    launchMs: 0,
  });
  onTestFinished(() => brain.rest());

  /** Every line that the brain has said by the time that it has obeyed the script. */
  async function send(script: string): Promise<string[]> {
    await new Promise<void>((resolve) => {
      answered = resolve;
      session.receive(textOf(`${script} / over`));
    });
    return output.splice(0);
  }
  return { send, session, brain, output };
}

/** The built brain as a process. */
export function launchBrain({ file = BRAIN, args = [], env = {} } = {}) {
  const child = spawn(process.execPath, [file, ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (printed[name] += data));
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([code]) => ({ code, ...printed }));
  const lines = () => printed.stdout.split('\n').slice(0, -1);
  let read = 0;

  /** Sends the script, and waits for this many more lines. */
  async function ask(script: string, count = 1): Promise<string[]> {
    child.stdin.write(textOf(script));
    read += count;
    while (lines().length < read) await once(child.stdout, 'data');
    return lines().slice(read - count, read);
  }
  return { child, ask, ended };
}

/** A game's stones as the lines of a `BOARD`, in playing order, for the side to move. */
export function boardOf(game, command = 'BOARD') {
  const lines = [];
  for (let after = game; after.previous; after = after.previous) {
    lines.unshift(`${after.lastMove.x},${after.lastMove.y},${after.previous.toMove === game.toMove ? 1 : 2}`);
  }
  return [command, ...lines, 'DONE'].join(' / ');
}

export function pointsOf(reply: string) {
  return reply.split(' ').map((pair) => {
    const [x, y] = pair.split(',').map(Number);
    return { x, y };
  });
}
