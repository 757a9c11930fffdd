import type { Game } from '../game/game.js';
import { balance } from './balance.js';
import type { Engine } from './engine.js';
import type { AnalyseOptions, Analysis, Limits } from './types.js';

export const DEFAULT_STUDY_MS = 5000;

export interface StudyOptions extends AnalyseOptions {
  /** Find the one or two stones that leave the game most even, in place of the best. */
  readonly balance?: 1 | 2;
}

/** An analysis as people ask for one: it ends by itself even when no limit is given. */
export function study(engine: Engine, game: Game, options: StudyOptions): Promise<Analysis> {
  const limited = withSomeLimit(options, { timeMs: DEFAULT_STUDY_MS });
  return options.balance ? balance(engine, game, options.balance, limited) : engine.analyse(game, limited);
}

export function withSomeLimit<Options extends Limits>(options: Options, usual: Limits): Options {
  const { timeMs, depth, nodes } = options;
  return (timeMs ?? depth ?? nodes) === undefined ? { ...options, ...usual } : options;
}
