import { Game } from '../../../game/game.js';
import type { Move, Point, Position } from '../../../game/types.js';
import { mainLineOf } from '../../../proof/lines.js';
import type { Attack } from '../../../proof/proof.js';
import { stateOf } from '../../../proof/states.js';
import { isGap, Verifier } from '../../../proof/verifier.js';
import type { Zone } from '../../../proof/zones.js';
import type { Answer, Guess } from '../../../solver/types.js';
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

/** Solves one position of a long proof. The verifier works out the zone of a win that others will build on. */
export async function stepJob(order: StepOrder, context: JobContext<SolveProgress>): Promise<StepOutput> {
  const { position, line, model } = order;
  const game = line.reduce(
    (before, move) => (move === 'pass' ? before.skipTurn() : before.play(move)),
    Game.replay(position),
  );
  const isPart = line.length > 0;
  const run = await SolveRun.start(game.rule, order, context);
  const detail = isPart || order.wantsTree ? 'tree' : 'line';
  const { result, nodes, guess, attack } = run.solve(game, { detail, model, takesFirstWin: isPart });
  if (!attack) return { result, nodes, guess };

  const verifier = new Verifier(game.rule, game.size, game.toMove);
  const zone = isPart ? verifier.check(stateOf(game), attack) : verifier.zones.everywhere();
  if (isGap(zone)) throw new Error(`the solver wrote a part that does not win: ${zone.cause}`);
  return { result, nodes, win: { attack, moves: mainLineOf(game, attack), zone } };
}
