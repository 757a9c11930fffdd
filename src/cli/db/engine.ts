import { DatabaseEngine } from '../../database/database-engine.js';
import type { EngineSettings } from '../../engine/types.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import { EXIT_BAD_INPUT } from '../common/program.js';
import { open } from './open.js';

/** For `--db`. A result that cannot be kept is an error, but is still printed. */
export function engineWithDatabase(path: string, settings: EngineSettings): DatabaseEngine {
  const engine = new DatabaseEngine(open(path, { create: true }), nodeThreads, settings);
  let reported = '';
  engine.onUnkept = ({ message }) => {
    if (message !== reported) process.stderr.write(`error: a result was not kept: ${message}\n`);
    reported = message;
    process.exitCode = EXIT_BAD_INPUT;
  };
  return engine;
}
