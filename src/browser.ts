/** Tessera for a page. Importing it starts nothing; the engine runs in Web Workers. */

import { webThreads } from './hosts/web-threads.js';
import { checkOptions, ENGINE_CHECKS } from './library/arguments.js';
import { Tessera } from './library/library.js';

export * from './library/exports.js';

export interface EngineOptions {
  /**
   * The address, on the page's own origin, of a copy of the package's `dist/web` folder. By default it is the
   * folder that this module came from, so give it if a bundler has moved the module.
   */
  readonly files?: string | URL;
  /** How many threads search; 1 by default. More need a cross-origin isolated page. */
  readonly threads?: number;
  /** The most that the table may take, in MB; 32 by default. */
  readonly hash?: number;
  /** The address of a weights file to use in place of the rule's own. */
  readonly weights?: string | URL;
}

/** Its first job starts a worker, and `close` ends it. */
export function createEngine({ files, threads, hash, weights }: EngineOptions = {}): Tessera {
  const base = files ? new URL(String(files).replace(/\/?$/, '/'), location.href) : new URL(import.meta.url);
  const weightsUrl = weights && new URL(weights, location.href).href;
  return new Tessera(
    webThreads(base),
    checkOptions({ threads, hash, weights: weightsUrl || undefined }, ENGINE_CHECKS),
  );
}
