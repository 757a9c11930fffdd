/** One thread's whole answer to a request: the search, and then the solver wherever it has a win. */

import type { Board } from '../board/board.js';
import type { Weights } from '../eval/weights.js';
import { isDecided, LIKELY } from '../search/score.js';
import type { Searcher } from '../search/searcher.js';
import type { Line, SearchHooks, SearchRequest, SearchResult } from '../search/types.js';
import { Solver } from '../solver/solver.js';
import { WinShortener } from './shorter-wins.js';

/** Small, since it comes on top of the table that was asked for. */
const SOLVER_BYTES = 2 ** 20;
/** The nodes for a shorter win: in play, and in an analysis that has no limit on time or nodes. */
const SHORTENING_NODES = { play: 20_000, analysis: 300_000 };
/** Keeping to an announced count may pass a limit on nodes, and take this share of the time. */
const KEEPING_COUNT = { nodes: 3_000_000, share: 0.5 };

/** One for a thread's life: a new one for each searcher would leave megabytes of garbage. */
const solvers = new WeakMap<Board, Solver>();

export function bestLines(
  board: Board,
  searcher: Searcher,
  request: SearchRequest,
  weights: Weights,
  hooks: SearchHooks,
): SearchResult {
  const { hurry, time, winsWithin, thread = 0 } = request;
  const startedAt = performance.now();
  const timeLeft = (): number => (time?.limitMs ?? Infinity) - (performance.now() - startedAt);
  let searched: SearchResult = { lines: [], depth: 0, nodes: 0, timeMs: 0 };
  let shortener: WinShortener | undefined;

  function theShortener(): WinShortener {
    const solver = solvers.get(board) ?? new Solver(board, SOLVER_BYTES, searcher.guide);
    solvers.set(board, solver);
    solver.useGuide(searcher.guide);
    shortener ??= new WinShortener(
      board,
      solver,
      request,
      (nodes) => hooks.shouldStop?.(searched.nodes + nodes) ?? false,
    );
    return shortener;
  }

  const resultOf = (lines: readonly Line[]): SearchResult => ({
    lines,
    isBound: searched.isBound,
    drawRate: searched.drawRate,
    depth: searched.depth,
    nodes: searched.nodes + (shortener?.nodes ?? 0),
    timeMs: performance.now() - startedAt,
  });

  if (thread > 0) return searcher.search(request, weights, hooks);
  let kept: Line | undefined;
  if (winsWithin) {
    searcher.prepareGuide(weights);
    kept = theShortener().winWithin(winsWithin, {
      nodes: KEEPING_COUNT.nodes,
      timeMs: timeLeft() * KEEPING_COUNT.share,
    });
  }
  if (kept) {
    // No search has run, so the depth is that of the proof.
    searched = { ...searched, lines: [kept], depth: kept.moves.length };
    hooks.onIteration?.(resultOf(searched.lines));
  } else {
    const left = time && { targetMs: Math.min(time.targetMs, timeLeft()), limitMs: timeLeft() };
    searched = searcher.search({ ...request, time: left }, weights, hooks);
    const [best] = searched.lines;
    if (searched.isBound && !isDecided(best.score))
      searched = { ...searched, lines: [searcher.continued(best, searched.depth)] };
  }
  if (!(searched.lines[0]?.score >= LIKELY)) return resultOf(searched.lines);

  const isLimited = request.nodes !== undefined || time !== undefined;
  const most = hurry ? SHORTENING_NODES.play : isLimited ? Infinity : SHORTENING_NODES.analysis;
  const allowance = {
    nodes: Math.min(most, (request.nodes ?? Infinity) - searched.nodes),
    timeMs: timeLeft(),
  };
  return resultOf(
    theShortener().shorten(searched.lines, allowance, (lines) => hooks.onIteration?.(resultOf(lines))),
  );
}
