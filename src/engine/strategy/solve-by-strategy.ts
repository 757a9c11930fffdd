import type { Game } from '../../game/game.js';
import type { Engine } from '../engine.js';
import type { Solution, SolveOptions } from '../solving/solve-types.js';

/** A strategy has quiet moves, and no tree to hand over. */
export async function solveByStrategy(
  engine: Engine,
  game: Game,
  options: SolveOptions,
): Promise<Solution | undefined> {
  const { mode, threat, defend, proof, proofText, stateFile, onProgress: _, ...limits } = options;
  if (mode !== 'any' || threat || defend || proof || proofText || stateFile) return undefined;
  const proven = await engine.provenWin(game, limits);
  if (!proven || !game.playAll(proven.lines[0].moves).result) return undefined;
  return {
    result: 'win',
    moves: proven.lines[0].moves,
    nodes: proven.nodes,
    timeMs: Math.round(proven.timeMs),
  };
}
