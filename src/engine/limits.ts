import type { Limits } from './types.js';

export function withSomeLimit<Options extends Limits>(options: Options, usual: Limits): Options {
  const { timeMs, depth, nodes } = options;
  return (timeMs ?? depth ?? nodes) === undefined ? { ...options, ...usual } : options;
}
