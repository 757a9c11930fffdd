/** The brain as a process: standard input and output, and nothing on standard error. */

import { Engine } from '../engine/engine.js';
import { hasRuleNumber } from '../formats/rule-numbers.js';
import type { Rule } from '../game/types.js';
import { shippedBook } from '../hosts/book.js';
import { frugalThreads } from '../hosts/frugal-threads.js';
import { collectGarbageIfGrown } from '../hosts/heap.js';
import { Brain } from './brain.js';
import { ConnectMore, opensConnectMore } from './connectmore/dialect.js';
import { Gomocup } from './gomocup/dialect.js';
import { readSettingsFile } from './read-settings.js';
import { Session } from './session.js';

/** A launch that seems longer was frozen by the manager, which does not charge for that. */
const LONGEST_LAUNCH_MS = 500;
const WIND_DOWN_MS = 300;

/** Serves a manager until it says goodbye or closes the pipe, and then ends the process. */
export async function serveBrain(rule?: Rule): Promise<void> {
  // Managers take anything on standard error for a reply.
  process.removeAllListeners('warning');
  const engine = new Engine(frugalThreads());
  engine.warmUp();

  const settingsFile = await readSettingsFile(process.argv[1]);
  const { settings } = settingsFile;
  const brain = new Brain(engine, rule ? { ...settings, rule } : settings, shippedBook);
  const options = { keepsRule: rule && !hasRuleNumber(rule), settingsFile };
  const session = new Session({
    dialectFor: (line) =>
      opensConnectMore(line) ? new ConnectMore(brain, say) : new Gomocup(brain, say, options),
    say,
    end: () => (brain.settings.hasLoadedDatabase ? windDown(brain, engine) : process.exit()),
    launchMs: Math.min(performance.now(), LONGEST_LAUNCH_MS),
  });

  process.stdin.on('data', (bytes: Buffer) => session.receive(bytes));
  for (const event of ['end', 'error']) process.stdin.on(event, () => session.close());
  process.stdout.on('error', () => process.exit());
}

/** SQLite removes its `-wal` and `-shm` files only if the process ends by itself. */
function windDown(brain: Brain, engine: Engine): void {
  process.stdin.destroy();
  process.stdout.cork();
  brain.change({ pondering: false });
  brain.rest();
  void engine.close();
  setTimeout(() => process.exit(), WIND_DOWN_MS).unref();
}

function say(line: string): void {
  process.stdout.write(`${line}\n`);
  setImmediate(collectGarbageIfGrown);
}
