import { Engine } from '../engine/engine.js';
import { OptionError } from '../game/errors.js';
import { ADDRESS, checkOptions, ENGINE_CHECKS } from '../library/arguments.js';
import { type Host, JobRunner } from '../library/job-runner.js';
import { Tessera } from '../library/library.js';
import type { EngineOptions } from '../library/options.js';
import { webThreads } from './web-threads.js';

export interface PageEngineOptions extends EngineOptions {
  /**
   * The address, on the page's own origin, of a copy of the package's `dist/web` folder. By default it is the
   * folder that this module came from, so give it if a bundler has moved the module.
   */
  readonly files?: string | URL;
}

/** Its first job starts a worker, and `close` ends it. More than one thread needs a cross-origin isolated page. */
export function createEngine(options: PageEngineOptions = {}): Tessera {
  const { files, ...usual } = checkOptions(options, { files: ADDRESS, ...ENGINE_CHECKS }, 'createEngine');
  const base = files ? new URL(String(files).replace(/\/?$/, '/'), location.href) : new URL(import.meta.url);
  return new Tessera(new JobRunner(webHost(base), usual));
}

/** `base` is an address in the folder of the worker and the weights. */
export function webHost(base: URL): Host {
  return {
    createEngine: () => new Engine(webThreads(base)),
    settingsOf({ threads, hash, weights, book }) {
      if (book) throw new OptionError('book', 'a page has no opening book');
      return { threads, hash, weights: weights && new URL(weights, location.href).href };
    },
  };
}
