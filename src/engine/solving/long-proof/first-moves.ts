import type { Game } from '../../../game/game.js';
import { distance } from '../../../game/geometry.js';
import type { Point } from '../../../game/types.js';
import { isAmong } from '../../fallback.js';
import type { SolveOptions } from '../solve-types.js';
import { type Conclusion, NO_WIN, type ProofPlan, type ProofStep, type StepReport } from './plan.js';

/** Most puzzles take less than this, and are not worth sharing out. */
const UNDIVIDED_NODES = 1_000_000;

/** For a win of limited depth. If the position does not give way at once, each first move is a step of its own. */
export class FirstMovePlan implements ProofPlan {
  private open: Point[];
  private readonly total: number;
  private readonly handedOut = new Set<Point | 'all'>();
  private isDivided = false;
  private concluded: Conclusion | undefined;

  /** Dividing costs work, so it is done only for other threads or a state file. */
  constructor(
    game: Game,
    { only, exclude }: Pick<SolveOptions, 'only' | 'exclude'>,
    private readonly mayDivide: boolean,
  ) {
    this.open = game
      .legalPoints()
      .filter((point) => (!only || isAmong(point, only)) && !isAmong(point, exclude));
    this.total = this.open.length;
  }

  get positions(): ProofPlan['positions'] {
    return { proved: this.total - this.open.length, open: this.open.length };
  }

  next(): ProofStep | undefined {
    const choice = this.isDivided ? this.open.find((point) => !this.handedOut.has(point)) : 'all';
    if (!choice || this.handedOut.has(choice)) return undefined;
    this.handedOut.add(choice);
    return choice === 'all'
      ? { line: [], nodes: this.mayDivide ? UNDIVIDED_NODES : undefined }
      : { line: [], only: [choice] };
  }

  take({ result, only, guess, win }: StepReport, number: number): void {
    if (win) this.concluded ??= { result, moves: win.moves, reports: new Set([number]), joints: [] };
    if (result === 'none') this.open = this.open.filter((point) => only && !isAmong(point, only));
    if (guess && !only) this.open.sort((a, b) => distance(a, guess.point) - distance(b, guess.point));
    this.isDivided = this.mayDivide;
    if (result === 'none' && this.open.length === 0) this.concluded ??= { result, ...NO_WIN };
  }

  conclusion(): Conclusion | undefined {
    return this.concluded;
  }
}
