import type { SearchRequest } from '../search/types.js';
import type { Limits } from './types.js';

/** In less time than this a search may finish no depth. */
const SHORTEST_SEARCH_MS = 3;
/** Enough for a few depths, in a few milliseconds. Two stones get four times as many. */
const LEAST_NODES = 500;
/** How long a question that has no time waits for a thread to make that search. */
export const PATIENCE_MS = 3000;

export function withSomeLimit<Options extends Limits>(options: Options, usual: Limits): Options {
  const { timeMs, depth, nodes } = options;
  return (timeMs ?? depth ?? nodes) === undefined ? { ...options, ...usual } : options;
}

export function hasNoTime({ time }: SearchRequest): boolean {
  return time !== undefined && time.limitMs < SHORTEST_SEARCH_MS;
}

/** The search that is made even with no time. It is fixed in nodes, so it is as good on any machine. */
export function leastSearch(request: SearchRequest): SearchRequest {
  const { position, nodes = Infinity, lines = 1 } = request;
  const least = LEAST_NODES * position.rule.stonesPerTurn ** 2 * Math.min(lines, 4);
  return { ...request, time: undefined, winsWithin: undefined, nodes: Math.min(nodes, least) };
}
