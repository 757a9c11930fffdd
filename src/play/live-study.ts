/** Analysis that someone watches: an answer at once, and then ever better ones. */

import { isScored } from '../engine/analysis.js';
import type { Analysis, Control, Limits } from '../engine/types.js';
import type { Game } from '../game/game.js';
import type { Move } from '../game/types.js';
import type { PointsAnalysis, PointsFinding } from './points.js';

const FIRST_LOOK_MS = 250;

/** For a search short enough to make one for every move of a game. */
export const FIRST_LOOK: Limits = { nodes: 3000 };

/** A forgotten window should not drain a battery. */
const LONGEST_MS = 120_000;

/** Under `+points` the lines are ranked only as a search ends, so there are several, each longer than the last. */
const FOR_POINTS_MS = [2000, 15_000, LONGEST_MS];

export interface LiveStudyOptions {
  readonly signal: AbortSignal;
  analyse(limits: Limits & Control<Analysis>): Promise<PointsFinding>;
  /** Never given a shallower answer than before. */
  onAnalysis(analysis: PointsAnalysis): void;
  /** The engine is free for this between the first look and the long search. */
  meanwhile(): Promise<void>;
}

export async function studyLive(game: Game, options: LiveStudyOptions): Promise<void> {
  const { signal } = options;
  const { points } = game.rule;
  let depth = 0;
  const show = (analysis: PointsFinding): void => {
    if (signal.aborted || !isScored(analysis) || (analysis.depth < depth && analysis.mate === null)) return;
    depth = analysis.depth;
    options.onAnalysis(analysis);
  };
  const search = async (timeMs: number): Promise<void> => {
    if (game.result || signal.aborted) return;
    show(await options.analyse({ timeMs, onProgress: points ? undefined : show }));
  };
  await search(FIRST_LOOK_MS);
  await options.meanwhile();
  for (const timeMs of points ? FOR_POINTS_MS : [LONGEST_MS]) await search(timeMs);
}

/** The search knows no opening rule past its first stone, so a line can run into one. */
export function legalPart(start: Game, line: readonly Move[]): Move[] {
  let game = start;
  for (const move of line) {
    if (game.whyIllegal(move)) break;
    game = game.play(move);
  }
  return line.slice(0, game.moveCount - start.moveCount);
}
