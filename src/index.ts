/** Tessera for Node. Importing it starts nothing, and a finished job holds nothing open. */

import { availableParallelism } from 'node:os';
import { nodeHost } from './hosts/node-host.js';
import { checkOptions, ENGINE_CHECKS } from './library/arguments.js';
import { JobRunner } from './library/job-runner.js';
import { Tessera } from './library/library.js';
import type { EngineOptions } from './library/options.js';

export * from './library/exports.js';
export type { EngineOptions };

/** For many jobs in a row, which then share a warm thread and a table. */
export function createEngine(options: EngineOptions = {}): Tessera {
  return new Tessera(new JobRunner(nodeHost, checkOptions(options, ENGINE_CHECKS, 'createEngine')));
}

/**
 * For many games at once. Each job runs on one thread with an empty table of `hash` MB, and waits while all
 * `threads` are busy. By default there are as many as the machine has cores.
 */
export function createPool(options: EngineOptions = {}): Tessera {
  const { threads = availableParallelism(), ...usual } = checkOptions(options, ENGINE_CHECKS, 'createPool');
  return new Tessera(new JobRunner(nodeHost, usual, { poolSize: threads }));
}

/** The best lines and their worth. With no limit it searches for 5 s. */
export const analyse: Tessera['analyse'] = onOwnEngine('analyse');

/** A turn to play: at once if it is forced, and always within the time limit. */
export const chooseTurn: Tessera['chooseTurn'] = onOwnEngine('chooseTurn');

/** What the player to act does next: a move, or a step of the opening rule. With no limit it takes 2 s. */
export const decide: Tessera['decide'] = onOwnEngine('decide');

/** Looks for a forced win. With no limit it gives up after 10 s. */
export const solve: Tessera['solve'] = onOwnEngine('solve');

/** Grades every move of a game. The limits are those of each move. */
export const review: Tessera['review'] = onOwnEngine('review');

/** The positions of a game in which a player went wrong, with their answers. */
export const puzzles: Tessera['puzzles'] = onOwnEngine('puzzles');

function onOwnEngine<Name extends Exclude<keyof Tessera, 'close'>>(name: Name): Tessera[Name] {
  return (async (...input: unknown[]): Promise<unknown> => {
    const engine = createEngine();
    try {
      return await Reflect.apply(engine[name], engine, input);
    } finally {
      await engine.close();
    }
  }) as Tessera[Name];
}
