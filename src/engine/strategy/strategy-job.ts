import type { Board } from '../../board/board.js';
import { Game } from '../../game/game.js';
import { pointOf } from '../../game/geometry.js';
import type { Point, Position } from '../../game/types.js';
import { mainLineOf } from '../../proof/lines.js';
import { now } from '../time.js';
import type { JobContext } from '../workers/context.js';
import { lookUp } from './look-up.js';
import { strategyNameFor } from './shipped.js';
import { shortSolve } from './short-solve.js';
import type { Strategy } from './strategy.js';

/** Against a careless reply, a VCF is quicker than the strategy's own answer. */
const VCF_NODES = 2000;

export interface StrategyOrder {
  readonly position: Position;
  /** The strategy has led here, and promised a win within so many turns. */
  readonly turnsLeft?: number;
  /** By `now()`. */
  readonly deadline?: number;
  /** The main line is wanted through the winning stone. */
  readonly wantsLine?: boolean;
}

export interface StrategyWin {
  readonly moves: readonly Point[];
  /** The most that the win takes. */
  readonly turns: number;
  readonly nodes: number;
}

export async function strategyJob(
  order: StrategyOrder,
  context: JobContext,
): Promise<StrategyWin | undefined> {
  const game = Game.replay(order.position);
  const name = strategyNameFor(game);
  const strategy = name && (await context.assets.strategy?.(name));
  return strategy ? winBy(strategy, context.board, game, order) : undefined;
}

export function winBy(
  strategy: Strategy,
  board: Board,
  game: Game,
  { turnsLeft = Infinity, deadline = Infinity, wantsLine }: Omit<StrategyOrder, 'position'> = {},
): StrategyWin | undefined {
  const found = lookUp(strategy, game);
  const { turns, cell, defences = [] } = found && found.turns <= turnsLeft ? found : { turns: turnsLeft };
  if (turns === Infinity) return undefined;
  const effort = cell === undefined ? {} : ({ mode: 'vcf', nodes: VCF_NODES } as const);
  const solved = shortSolve(board, game, { ...effort, depth: turns, shouldStop: () => now() >= deadline });
  const { nodes } = solved;
  if (solved.attack && solved.turns)
    return { moves: mainLineOf(game, solved.attack), turns: solved.turns, nodes };
  if (cell === undefined) return undefined;

  const move = pointOf(game.size, cell);
  const after = game.play(move);
  if (!wantsLine || after.result) return { moves: [move], turns, nodes };
  const hardest = defences.map((defence) => pointOf(game.size, defence)).find((point) => after.allows(point));
  const reply = hardest ?? after.legalPoints()[0];
  const rest = winBy(strategy, board, after.play(reply), { turnsLeft: turns - 1, deadline, wantsLine });
  return { moves: rest ? [move, reply, ...rest.moves] : [move], turns, nodes: nodes + (rest?.nodes ?? 0) };
}
