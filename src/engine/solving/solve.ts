import { Game } from '../../game/game.js';
import type { Position } from '../../game/types.js';
import { mainLineOf } from '../../proof/lines.js';
import { findDefences } from '../../solver/defences.js';
import type { SolveResult } from '../../solver/types.js';
import type { JobContext } from '../workers/context.js';
import { gameToSolve } from './solvable.js';
import { type RunOrder, SolveRun } from './solve-run.js';
import { NO_DEFENCES, type Solution, type SolveOptions, type SolveProgress } from './solve-types.js';

export interface SolveOrder extends RunOrder, Pick<SolveOptions, 'threat' | 'defend' | 'proof'> {
  readonly position: Position;
}

/** A whole solve on one thread. */
export async function solveJob(order: SolveOrder, context: JobContext<SolveProgress>): Promise<Solution> {
  const given = Game.replay(order.position);
  const game = gameToSolve(given, order);
  const run = await SolveRun.start(game.rule, order, context);

  // In Boat, a five that is left standing has already won.
  const wantsTree = order.proof || (order.defend && given.stonesLeft === 2);
  const { result, attack }: SolveResult = game.result
    ? { result: game.result.winner ? 'win' : 'none', nodes: 0 }
    : run.solve(game, { detail: wantsTree ? 'tree' : 'line' });
  return {
    result,
    moves: attack ? mainLineOf(game, attack) : [],
    ...(attack && order.proof && { proof: { position: game.position, root: attack } }),
    ...(order.defend && (result === 'win' ? findDefences(run, given, attack) : NO_DEFENCES)),
    ...run.progress,
  };
}
