/** Every turn that starts a win by threats, for a puzzle that must accept them all. */

import { doubleThreats } from '../../game/double-threats.js';
import { Game } from '../../game/game.js';
import { winsWith } from '../../game/sudden-wins.js';
import type { Point, Position } from '../../game/types.js';
import type { Answer } from '../../solver/types.js';
import type { JobContext } from '../workers/context.js';
import { type RunOrder, SolveRun } from './solve-run.js';
import type { SolveProgress } from './solve-types.js';

type Turn = readonly Point[];

export interface WinsOptions extends Pick<RunOrder, 'nodes' | 'timeMs'> {
  readonly signal?: AbortSignal;
  /** The one turn to ask about. By default, all. */
  readonly turn?: Turn;
}

interface WinsOrder extends RunOrder, Pick<WinsOptions, 'turn'> {
  readonly position: Position;
}

export interface Wins {
  /** In Connect6, a stone that wins by itself stands alone. */
  readonly turns: readonly Turn[];
  /** The solver has ruled out every other. */
  readonly isSettled: boolean;
}

/** What a solve costs at least, so that thousands of trivial ones also meet the limit. */
const NODES_A_SOLVE = 100;

export async function winsJob(order: WinsOrder, context: JobContext<SolveProgress>): Promise<Wins> {
  const game = Game.replay(order.position);
  const run = await SolveRun.start(game.rule, order, context);
  return game.rule.stonesPerTurn === 1 ? winningStones(run, game, order) : winningPairs(run, game, order);
}

function winningStones(run: SolveRun, game: Game, { turn }: WinsOrder): Wins {
  const only = turn ?? (game.restrictions().length > 0 ? game.legalPoints() : undefined);
  const exclude: Point[] = [];
  for (;;) {
    const { result, attack } = run.solve(game, { detail: 'line', takesFirstWin: true, only, exclude });
    if (attack) exclude.push(attack.stones[0]);
    if (!attack || turn) return { turns: exclude.map((stone) => [stone]), isSettled: result !== 'unknown' };
  }
}

function winningPairs(run: SolveRun, game: Game, { turn: asked, nodes = Infinity }: WinsOrder): Wins {
  if (asked && winsWith(game, asked)) return { turns: [asked], isSettled: true };
  const turns: Turn[] = [];
  let solvesLeft = nodes / NODES_A_SOLVE;
  for (const { turn, blocks } of doubleThreats(game, asked)) {
    let answer: Answer = 'win';
    for (const block of blocks) {
      answer =
        --solvesLeft < 0
          ? 'unknown'
          : run.solve(game.playAll([...turn, ...block]), { detail: 'nothing' }).result;
      if (answer !== 'win') break;
    }
    if (answer === 'unknown' || (run.isOver && !asked)) return { turns, isSettled: false };
    if (answer === 'win') turns.push(turn);
  }
  return { turns, isSettled: true };
}
