import { cellOfRank, type Evaluator, policyOfRank } from '../../eval/evaluator.js';
import { NO_RANK, TOP_RANK } from '../../kernels/layout.js';
import { FORCED, MAKES_FOUR, UNDECIDED } from '../../kernels/patterns.js';
import { POLICY_UNIT } from '../../kernels/shape.js';
import type { Citation } from '../../proof/lemmas/lemma.js';
import { Goal, PASS, Try } from './goals.js';
import { type Library, type Neighbour, TAKEN_CELL } from './library.js';
import type { TwinBoard } from './twin-board.js';

/** The network's costs: 1, and 1 more at the score `won`, which grows by a factor of e for each `scale` below it. */
const COST = { won: 1400, scale: 250, perCounterFour: 1.3 };
/** On the cost of the position after a move of each kind. */
const FACTORS = { block: 1, threat: 2, quiet: 30 };
/** The attacker tries the network's best moves, as far as a `gap` in logits, each unit of which adds to the bias. */
const TRIES = { most: 12, gap: 6, biasPerGap: 0.5, leastBias: 1.05 };
/** So many of the defender's favourites stand for the replies to a quiet move, and the rest cost `others` of them. */
const LIKELY_REPLIES = { count: 3, others: 10 };
/** The lemmas that are looked at for a new position, and on a return to it. */
export const SCAN = { first: 64, again: 8 };
/** What each lemma of a win adds to its cost after a pass. */
const COST_OF_REUSE = 0.2;
/** What a look at one position counts as. */
const NODES_A_LOOK = 3;
const MAX_PLIES = 120;
const COUNTER_VCF = { nodes: 20, plies: 9 };

/** Guesses how large the proofs of goals and tries will be, and wins those that need no search. */
export class Appraiser {
  constructor(
    private readonly twin: TwinBoard,
    private readonly evaluator: Evaluator,
    private readonly library: Library,
  ) {}

  /** For the further replies to a try whose pass is won. */
  goalsAfter(replies: readonly number[], attempt: Try, pass: Goal): Goal[] {
    const around = attempt.isQuiet ? pass.plainCost : attempt.cost / FACTORS.threat;
    return this.twin.distinct(replies).map((cell) => this.goalAfter(cell, around));
  }

  /** The defender is to move. Where the network has nothing to say, the cost is that of the position `around`. */
  goalAfter(reply: number, around: number): Goal {
    const goal = new Goal(reply);
    this.twin.reply(reply);
    this.assess(goal, around);
    this.twin.undoReply(reply);
    return goal;
  }

  private assess(goal: Goal, around: number): void {
    const { twin } = this;
    const { board, budget } = twin.solverBoard;
    budget.countNodes(NODES_A_LOOK);
    goal.sequel = twin.findFours();
    if (goal.sequel) return;
    if (board.tacticalScore() <= 0 || board.ply > MAX_PLIES) goal.cost = Infinity;
    else if (board.pressure === FORCED) this.assessBlock(goal, new Try(board.listed(0), around, 1, true));
    else if (!this.recall(goal, SCAN.first)) {
      goal.plainCost = this.costAt(this.evaluator.value());
      goal.cost = Math.min(goal.plainCost, repairCost(goal.model, goal.reply === PASS));
    }
  }

  /** Looks among so many lemmas for a win. A pass takes none unseen, since every other reply will follow its win. */
  recall(goal: Goal, most: number): boolean {
    const model = this.library.nearest(this.twin.attacks, most);
    if (model && goal.reply !== PASS) goal.sequel = this.library.cite(model);
    goal.model = nearer(goal.model, model);
    return goal.sequel !== undefined;
  }

  /** As `recall`, for one move, which has not been played. */
  recallTry(attempt: Try, most: number): Citation | undefined {
    const { attacks } = this.twin;
    if (!attempt.isBlock) attacks.push(attempt.cell);
    const model = this.library.nearest(attacks, most, attempt.cell);
    if (!attempt.isBlock) attacks.pop();
    attempt.model = nearer(attempt.model, model);
    return model && this.library.cite(model);
  }

  listTries(goal: Goal): Try[] {
    const { evaluator } = this;
    const { board, budget } = this.twin.solverBoard;
    const { model } = goal;
    budget.countNodes(NODES_A_LOOK);
    board.tacticalScore();
    if (board.pressure === FORCED) return [new Try(board.listed(0), goal.cost, 1, true)];
    const tries: Try[] = [];
    if (model) {
      const attempt = new Try(
        model.cell,
        Math.min(goal.plainCost, repairCost(model, goal.reply === PASS)),
        1,
      );
      attempt.model = model;
      attempt.sequel = goal.reply === PASS ? this.library.cite(model) : undefined;
      if (attempt.sequel) attempt.cost = model.size * COST_OF_REUSE;
      tries.push(attempt);
    }
    evaluator.rankMoves();
    let rank = evaluator.rankBelow(TOP_RANK);
    const top = policyOfRank(rank);
    for (; rank !== NO_RANK && tries.length < TRIES.most; rank = evaluator.rankBelow(rank)) {
      const gap = (top - policyOfRank(rank)) / POLICY_UNIT;
      if (gap > TRIES.gap) break;
      if (cellOfRank(rank) !== model?.cell)
        tries.push(
          new Try(cellOfRank(rank), goal.plainCost, TRIES.leastBias * Math.exp(gap * TRIES.biasPerGap)),
        );
    }
    const distinct = this.twin.distinct(tries.map(({ cell }) => cell));
    return distinct.length < tries.length ? tries.filter(({ cell }) => distinct.includes(cell)) : tries;
  }

  /** The first look at a try that has been played: whether it is a threat, and what the network thinks. */
  glanceAt(attempt: Try): void {
    const { board, budget } = this.twin.solverBoard;
    budget.countNodes(NODES_A_LOOK);
    const tactical = board.tacticalScore();
    const isFour = board.pressure === FORCED;
    const loses =
      tactical === UNDECIDED
        ? !isFour && board.kernels.findVcf(COUNTER_VCF.nodes, COUNTER_VCF.plies, 0) > 0
        : tactical >= 0;
    if (loses || this.twin.defenderHasFour) {
      attempt.cost = Infinity;
      return;
    }
    const plain = isFour ? attempt.cost : this.costAt(-this.evaluator.value());
    const pass = this.goalAfter(PASS, 1);
    attempt.goals = [pass];
    attempt.isQuiet = !pass.sequel;
    if (isFour) return;
    const factor = attempt.isQuiet ? FACTORS.quiet : attempt.isBlock ? FACTORS.block : FACTORS.threat;
    attempt.cost = Math.min(plain * factor, repairCost(attempt.model, false));
  }

  /** A quiet move that fails mostly fails to one of the network's favourites, so those come before the pass is won. */
  addLikelyReplies(attempt: Try, goals: Goal[]): void {
    const { evaluator } = this;
    if (repairCost(attempt.model, false) < Infinity) return;
    const cells: number[] = [];
    this.twin.solverBoard.board.tacticalScore();
    evaluator.rankMoves();
    let rank = evaluator.rankBelow(TOP_RANK);
    for (; rank !== NO_RANK && cells.length < LIKELY_REPLIES.count; rank = evaluator.rankBelow(rank))
      cells.push(cellOfRank(rank));
    goals.push(
      ...this.twin.distinct(cells).map((cell) => this.goalAfter(cell, attempt.cost / FACTORS.quiet)),
    );
    attempt.reserve = (LIKELY_REPLIES.others * goals.reduce((sum, { cost }) => sum + cost, 0)) / goals.length;
  }

  private assessBlock(goal: Goal, block: Try): void {
    goal.sequel = this.recallTry(block, SCAN.first);
    if (goal.sequel) return;
    this.twin.attack(block);
    this.glanceAt(block);
    this.twin.undoAttack(block);
    goal.tries = [block];
    goal.cost = block.cost;
  }

  /** Each of the defender's fours is a further branch, all the way down. */
  private costAt(value: number): number {
    const { board, attacker } = this.twin.solverBoard;
    const defender = attacker ^ 1;
    const fours = (board.threats(defender) & MAKES_FOUR) === 0 ? 0 : board.collect(MAKES_FOUR, defender);
    return (1 + Math.exp((COST.won - value) / COST.scale)) * COST.perCounterFour ** fours;
  }
}
/** A win that nearly holds is mended in a few places. */
function repairCost(model: Neighbour | undefined, isPass: boolean): number {
  if (!model || model.faults >= TAKEN_CELL) return Infinity;
  return 1 + Math.sqrt(model.size) + (isPass ? COST_OF_REUSE * model.size : 0);
}

function nearer(one: Neighbour | undefined, other: Neighbour | undefined): Neighbour | undefined {
  return other && (!one || other.faults < one.faults) ? other : one;
}
