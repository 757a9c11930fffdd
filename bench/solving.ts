/** What the solver's benchmarks share: labelled puzzles, and a timed solve of one. */

import { readFileSync } from 'node:fs';
import { Engine } from '../src/engine/engine.js';
import type { Solution, SolveOptions } from '../src/engine/solving/solve-types.js';
import { Game } from '../src/game/game.js';
import { parseMoves, parseSize } from '../src/game/notation.js';
import { parseRule } from '../src/game/rules.js';
import { nodeAssets } from '../src/hosts/assets.js';
import type { SolveMode } from '../src/solver/types.js';
import { inProcessThreads } from '../test/support/in-process.js';

export const TIME_LIMIT_MS = 2000;

export interface Puzzle {
  readonly game: Game;
  readonly mode: SolveMode;
  /** `no-win`: any answer but a win is right. */
  readonly label: 'win' | 'none' | 'no-win';
}

/** JSON lines with `rule`, `size`, `moves`, `mode` and `result`. */
export function readPuzzles(path: string): Puzzle[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  return lines.map((line) => {
    const { rule, size, moves, mode, result } = JSON.parse(line);
    const start = Game.start(parseRule(rule), parseSize(size));
    return { game: start.playAll(parseMoves(moves, start.size)), mode, label: result };
  });
}

const engine = new Engine(inProcessThreads(nodeAssets));

/** The time includes shortening the win and writing it down. */
export function solvePuzzle({ game, mode }: Puzzle, options: Partial<SolveOptions> = {}): Promise<Solution> {
  return engine.solve(game, { mode, timeMs: TIME_LIMIT_MS, ...options });
}
