import { Game } from '../../../game/game.js';
import type { Move, Point, Position } from '../../../game/types.js';
import { mainLineOf } from '../../../proof/lines.js';
import type { Attack } from '../../../proof/proof.js';
import { stateOf } from '../../../proof/states.js';
import { isGap, Verifier } from '../../../proof/verifier.js';
import type { Zone } from '../../../proof/zones.js';
import type { Answer, Guess } from '../../../solver/types.js';
import type { Control } from '../../types.js';
import type { JobContext } from '../../workers/context.js';
import { type RunOrder, SolveRun } from '../solve-run.js';
import type { SolveProgress } from '../solve-types.js';

export interface StepOrder extends RunOrder {
  readonly position: Position;
  /** The moves from there to the position to be solved. */
  readonly line: readonly Move[];
  readonly model?: Attack;
  /** Whether a win in the proof's own position is wanted whole. One further on always is. */
  readonly wantsTree: boolean;
}

export interface StepOutput {
  readonly result: Answer;
  readonly nodes: number;
  readonly guess?: Guess;
  readonly win?: { readonly attack: Attack; readonly moves: readonly Point[]; readonly zone: Zone };
}

/** A step, without what the thread that takes it decides for itself. */
export type StepRequest = Omit<StepOrder, 'tableBytes' | 'weightsFile' | 'runId'>;

/** Where the steps of a long proof are searched, `count` at a time. */
export interface StepThreads {
  readonly count: number;
  /** Undefined: the step was stopped, and left no output. */
  run(thread: number, request: StepRequest, control: Control<SolveProgress>): Promise<StepOutput | undefined>;
}

export interface Delegation {
  /** In the mode `any`: what searches in place of the engine's own threads. */
  readonly stepThreads?: StepThreads;
}

/** Solves one position of a long proof. */
export async function stepJob(order: StepOrder, context: JobContext<SolveProgress>): Promise<StepOutput> {
  const game = gameOfStep(order);
  const isPart = order.line.length > 0;
  const run = await SolveRun.start(game.rule, order, context);
  const detail = isPart || order.wantsTree ? 'tree' : 'line';
  const { model } = order;
  const { result, nodes, guess, attack } = run.solve(game, { detail, model, takesFirstWin: isPart });
  if (!attack) return { result, nodes, guess };

  // The verifier works out the zone of a win that others will build on.
  const verifier = new Verifier(game.rule, game.size, game.toMove);
  const zone = isPart ? verifier.check(stateOf(game), attack) : verifier.zones.everywhere();
  if (isGap(zone)) throw new Error(`the solver wrote a part that does not win: ${zone.cause}`);
  return { result, nodes, win: { attack, moves: mainLineOf(game, attack), zone } };
}

export function gameOfStep({ position, line }: Pick<StepOrder, 'position' | 'line'>): Game {
  return line.reduce(
    (before, move) => (move === 'pass' ? before.skipTurn() : before.play(move)),
    Game.replay(position),
  );
}
