/** A turn within its time limit, even when the worker is cold, slow or dead. */

import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { losesAtOnce } from '../game/sudden-wins.js';
import type { Point } from '../game/types.js';
import { RETURN_TRIP_MS } from '../search/reserves.js';
import type { SearchRequest } from '../search/types.js';
import { unscored, unsearched } from './analysis.js';
import { fallbackTurn, isAmong, isLegalTurn } from './fallback.js';
import { hasNoTime, leastSearch, PATIENCE_MS } from './limits.js';
import { Deadline, now } from './time.js';
import type { Analysis, Control, Finding, TurnOptions } from './types.js';
import type { Signals } from './workers/signals.js';

export interface RunningSearch {
  readonly result: Promise<Analysis | undefined>;
  readonly signals?: Signals;
}

/** Starts a search whose time counts from `startedAt`. */
export type StartSearch = (
  request: SearchRequest,
  control: Control<Analysis>,
  startedAt: number,
) => RunningSearch;

export async function timelyTurn(
  game: Game,
  request: SearchRequest,
  options: TurnOptions,
  startedAt: number,
  start: StartSearch,
): Promise<Finding> {
  const { signal, onFault } = options;
  const fallback = fallbackTurn(game, request);
  if (request.position.cells.every((cell) => cell === 0)) return unsearched(fallback, game);

  async function searchWithin(
    limitMs: number | undefined,
    asked: SearchRequest,
    stop?: AbortSignal,
  ): Promise<Finding | undefined> {
    const deadline = new Deadline(limitMs && startedAt + limitMs - now(), stop);
    let latest: Analysis | undefined;
    const onProgress = (analysis: Analysis): void => {
      latest = analysis;
      if (!deadline.signal.aborted) options.onProgress?.(analysis);
    };
    const survive = (error: unknown): undefined => {
      if (error instanceof InputError || !onFault) throw error;
      if (!deadline.signal.aborted) onFault(error);
    };
    try {
      const control = { signal: deadline.signal, onProgress };
      const { result, signals } = start(asked, control, startedAt - RETURN_TRIP_MS);
      const finished = await deadline.race(result.catch(survive));
      const found = finished ?? withTurn(latest, signals?.bestTurn ?? []);
      return found ?? (deadline.signal.aborted ? undefined : unsearched(fallback, game));
    } finally {
      deadline.release();
    }
  }

  const isHopeless = hasNoTime(request) || signal?.aborted;
  const { patienceMs = hasNoTime(request) ? PATIENCE_MS : 0 } = options;
  let found = isHopeless ? undefined : await searchWithin(request.time?.limitMs, request, signal);
  const lastStop = options.outlastsStop ? undefined : signal;
  if (!found && !lastStop?.aborted && now() + RETURN_TRIP_MS < startedAt + patienceMs)
    found = await searchWithin(patienceMs, leastSearch(request), lastStop);
  if (found && isSound(game, found.best, fallback, request)) return found;
  return { ...unsearched(fallback, game), nodes: found?.nodes ?? 0, timeMs: now() - startedAt };
}

/** A search that is cut short, or that sees every turn lose, can end on one that loses sooner than it must. */
function isSound(
  game: Game,
  turn: readonly Point[],
  fallback: readonly Point[],
  request: SearchRequest,
): boolean {
  return isLegalTurn(game, turn, request) && (!losesAtOnce(game, turn) || losesAtOnce(game, fallback));
}

/** Shared memory can be ahead of the last message. The score of its newer turn is not known. */
function withTurn(latest: Analysis | undefined, turn: readonly Point[]): Finding | undefined {
  if (turn.every((point) => isAmong(point, latest?.best))) return latest;
  return { ...unscored(turn), nodes: latest?.nodes ?? 0, timeMs: latest?.timeMs ?? 0 };
}
