/** The page's side of the database's worker. */

import { proxy, wrap } from 'comlink';
import { InputError } from '../../game/errors.js';
import type { KeptDatabase } from './kept-database.js';

export type DatabaseClient = Pick<KeptDatabase, keyof KeptDatabase>;

/** A call rejects if the worker does not load, or dies. Then start another. */
export function startDatabase(base: URL): DatabaseClient {
  const script = new URL('database.js', base);
  const worker = new Worker(script, { type: 'module', name: 'tessera-database' });
  const remote = wrap<KeptDatabase>(worker);
  const waiting = new Set<(fault: Error) => void>();
  let fault: Error | undefined;
  worker.onerror = ({ message }: ErrorEvent): void => {
    worker.terminate();
    fault = message ? new Error(message) : new InputError(`${script} did not load`);
    for (const reject of waiting) reject(fault);
  };

  const answer = <T>(call: Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      if (fault) throw fault;
      waiting.add(reject);
      // An error's class does not survive the crossing, but its name does.
      call
        .then(resolve, (error) => reject(error.name === 'InputError' ? new InputError(error.message) : error))
        .finally(() => waiting.delete(reject));
    });
  return {
    survey: (position, repertoire, limit) => answer(remote.survey(position, repertoire, limit)),
    sgfOf: (id) => answer(remote.sgfOf(id)),
    keepAnalyses: (searches) => answer(remote.keepAnalyses(searches)),
    keepSolution: (position, solution, asked) => answer(remote.keepSolution(position, solution, asked)),
    import: (name, bytes, options, onProgress) =>
      answer(remote.import(name, bytes, options, proxy(onProgress))),
    imports: () => answer(remote.imports()),
    undoImport: (id) => answer(remote.undoImport(id)),
    export: (format) => answer(remote.export(format)),
  };
}
