import { NO_CELL } from '../kernels/layout.js';
import type { Attack } from '../proof/proof.js';
import { isForced } from './forcing.js';
import type { Advice, Guide } from './guide.js';
import { CUT, FAILS } from './outcome.js';
import type { Replies } from './replies.js';
import type { SolverBoard } from './solver-board.js';
import { isWin, type WinOrNot, type Wins } from './wins.js';

/** How many of the guide's moves are tried in one position. */
const TRIES = 2;

/** What answered a defence in a position like this one. */
type Precedent = (defence: number) => Attack | undefined;

const NO_PRECEDENT: Precedent = () => undefined;

/**
 * Proves what the guide believes, trying one move of the attacker's against every defence. A line that won
 * nearby is played over first, since that costs far less than advice. A failure shows nothing.
 */
export class GuidedSearch {
  /** The guide's last word on the position that the solve started from. */
  rootAdvice: Advice | undefined;
  private effort = 0;

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly wins: Wins,
    private readonly replies: Replies,
    private readonly guide: Guide,
    private readonly mayBeQuiet: boolean,
  ) {}

  /** The guide gets `effort` nodes for each piece of advice. */
  run(turns: number, effort: number, model?: Attack): WinOrNot {
    this.effort = effort;
    return this.attack(turns, model ? [model] : [], NO_PRECEDENT, false);
  }

  /** A replay asks for no advice, and makes no quiet move. */
  private attack(turns: number, models: readonly Attack[], above: Precedent, isReplay: boolean): WinOrNot {
    const { solverBoard } = this;
    const { board } = solverBoard;
    const known = this.wins.find(turns);
    if (known || turns <= 2) return known ?? CUT;
    if (board.tacticalScore() < 0) return FAILS;
    const precedentFor = (cell: number): Precedent | undefined => {
      const model = models.find(({ stones }) => board.cellOf(stones[0]) === cell);
      return model && this.precedentOf(model);
    };

    // Once a counter-four is blocked, the defender faces the same threat as before it.
    if (isForced(solverBoard) && board.listLength === 1 && !solverBoard.isRestricted) {
      const block = board.listed(0);
      return this.follow(block, turns, precedentFor(block) ?? above, isReplay);
    }
    for (const model of models) {
      const cell = board.cellOf(model.stones[0]);
      if (!solverBoard.isEmpty(cell) || !solverBoard.allows(cell)) continue;
      const result = this.follow(cell, turns, this.precedentOf(model), isReplay || !model.otherwise);
      if (isWin(result)) return result;
    }
    const barred = solverBoard.barred();
    for (let tries = 0; tries < TRIES && !isReplay; tries++) {
      const { cell, wins } = this.ask(turns, barred, tries === 0);
      if (!wins) break;
      const result = this.follow(cell, turns, precedentFor(cell) ?? NO_PRECEDENT, false);
      if (isWin(result)) return result;
      barred.push(cell);
    }
    return CUT;
  }

  private follow(cell: number, turns: number, precedent: Precedent, isReplay: boolean): WinOrNot {
    const answers = new Map<number, Attack>();
    const here: Precedent = (defence) => answers.get(defence) ?? precedent(defence);
    let latest: Attack | undefined;
    const answer = (defence: number, left: number): WinOrNot => {
      const tries = isReplay ? [precedent(defence)] : [precedent(defence), answers.get(NO_CELL), latest];
      const models = [...new Set(tries)].filter((model) => model !== undefined).sort(threatsFirst);
      const result = this.attack(left, models, here, isReplay);
      if (!isWin(result)) return result;
      answers.set(defence, result.attack);
      if (!result.attack.otherwise) latest = result.attack;
      return result;
    };
    return this.replies.beat(cell, turns, {
      quiet: this.mayBeQuiet && !isReplay ? 'afterPass' : 'refused',
      answer,
    });
  }

  private precedentOf({ replies, otherwise }: Attack): Precedent {
    const { board } = this.solverBoard;
    return (defence) =>
      replies.find(({ stones }) => board.cellOf(stones[0]) === defence)?.answer ?? otherwise;
  }

  private ask(turns: number, barred: readonly number[], isFirstChoice: boolean): Advice {
    const { board, budget } = this.solverBoard;
    const nodes = Math.min(this.effort, budget.room);
    const advice = this.guide.advise({
      turns,
      nodes,
      barred,
      shouldStop: (more) => budget.isStoppedAfter(more),
    });
    if (board.ply === 0 && isFirstChoice) this.rootAdvice = advice;
    budget.countNodes(advice.nodes);
    return advice;
  }
}

function threatsFirst(a: Attack, b: Attack): number {
  return Number(a.otherwise !== undefined) - Number(b.otherwise !== undefined);
}
