/** Tessera for Node. Importing it starts nothing, and a finished job holds nothing open. */

import { availableParallelism } from 'node:os';
import type { EngineSettings, ReviewOptions } from './engine/types.js';
import { shippedBook } from './hosts/book.js';
import { nodeThreads } from './hosts/node-threads.js';
import { checkOptions, ENGINE_CHECKS } from './library/arguments.js';
import { Tessera } from './library/library.js';
import type { NamedDecision, NamedFinding, NamedSolution } from './library/named.js';
import type { AnalysisOptions, DecideOptions, SearchOptions, SolvingOptions } from './library/options.js';
import type { PositionInput } from './library/positions.js';
import type { NamedReview } from './review/model.js';

export * from './library/exports.js';

export interface EngineOptions {
  /** How many threads search; 1 by default. */
  readonly threads?: number;
  /** The most that the table may take, in MB; 32 by default. */
  readonly hash?: number;
  /** The path of a weights file to use in place of the rule's own. */
  readonly weights?: string;
  /** Whether `chooseTurn` plays from the opening book; false by default. */
  readonly book?: boolean;
}

/** For many jobs in a row, which then share a warm thread and a table. */
export function createEngine(options: EngineOptions = {}): Tessera {
  return new Tessera(nodeThreads, settingsOf(options));
}

/**
 * For many games at once. Each job runs on one thread with a table of `hash` MB, and waits while all `threads`
 * are busy. By default there are as many as the machine has cores.
 */
export function createPool(options: EngineOptions = {}): Tessera {
  const { threads = availableParallelism(), ...settings } = settingsOf(options);
  return new Tessera(nodeThreads, settings, threads);
}

function settingsOf(options: EngineOptions): EngineSettings {
  const { threads, hash, weights, book } = checkOptions(options, ENGINE_CHECKS);
  return { threads, hash, weights, book: book ? shippedBook : undefined };
}

/** The best lines and their worth. With no limit it searches for 5 s. */
export function analyse(
  position: PositionInput,
  options: AnalysisOptions & EngineOptions = {},
): Promise<NamedFinding> {
  return once(options, (engine) => engine.analyse(position, options));
}

/** A turn to play: at once if it is forced, and always within the time limit. */
export function chooseTurn(
  position: PositionInput,
  options: SearchOptions & EngineOptions = {},
): Promise<NamedFinding> {
  return once(options, (engine) => engine.chooseTurn(position, options));
}

/** What the player to act does next: a move, or a step of the opening rule. With no limit it takes 2 s. */
export function decide(
  position: PositionInput,
  options: DecideOptions & EngineOptions = {},
): Promise<NamedDecision> {
  return once(options, (engine) => engine.decide(position, options));
}

/** Looks for a forced win. With no limit it gives up after 10 s. */
export function solve(
  position: PositionInput,
  options: SolvingOptions & EngineOptions = {},
): Promise<NamedSolution> {
  return once(options, (engine) => engine.solve(position, options));
}

/** Grades every move of a game. The limits are those of each move. */
export function review(
  position: PositionInput,
  options: ReviewOptions & EngineOptions = {},
): Promise<NamedReview> {
  return once(options, (engine) => engine.review(position, options));
}

async function once<T>(options: EngineOptions, job: (engine: Tessera) => Promise<T>): Promise<T> {
  const engine = createEngine(options);
  try {
    return await job(engine);
  } finally {
    await engine.close();
  }
}
