import { NO_CELL } from '../../kernels/layout.js';
import type { LemmaChecker } from '../../proof/lemmas/checker.js';
import type { Answers, Lemma, Sequel } from '../../proof/lemmas/lemma.js';
import type { Adviser } from './adviser.js';
import { type Appraiser, SCAN } from './appraiser.js';
import { type Goal, PASS, type Try } from './goals.js';
import type { Library } from './library.js';
import { pairOff } from './pairing.js';
import type { TwinBoard } from './twin-board.js';

/** A try may cost this many times its best rival before the work moves there. */
const SLACK = 1.4;
/** What has resisted for long is likely to go on doing so: each node spent on a goal adds this to its cost. */
const DOUBT_PER_NODE = 0.006;
/** The bias against every move but a goal's favourite. */
const TRUST = 3;
/** So that rounding cannot leave a cost just above the limit that it was given. */
const LEEWAY = 1.0001;
const NO_LIMIT = 1e30;

/**
 * Best first, in the manner of df-pn: the work goes to the costliest reply against the try whose proof looks
 * smallest. Each try that is won becomes a lemma at once. It never shows that there is no win.
 */
export class LemmaSearch {
  private workLimit = 0;

  constructor(
    private readonly twin: TwinBoard,
    private readonly appraiser: Appraiser,
    private readonly adviser: Adviser,
    private readonly checker: LemmaChecker,
    private readonly library: Library,
    private readonly onLemma: (lemma: Lemma) => void,
  ) {}

  /** The defender is to move. Spends about so many nodes on the goal of one reply. */
  workOn(goal: Goal, nodes: number): void {
    this.workLimit = this.work + nodes;
    this.answer(goal, NO_LIMIT);
  }

  /** The defender is to move, and every reply that needs it has an answer. */
  keep(answers: Answers): Lemma {
    const lemma = this.twin.lemmaOf(answers);
    const fault = this.checker.checkOnBoard(lemma);
    if (fault) throw new Error(`the prover wrote a lemma that does not hold: ${fault}`);
    this.library.add(lemma);
    this.onLemma(lemma);
    return lemma;
  }

  private get work(): number {
    return this.twin.solverBoard.budget.nodes - this.adviser.nodes;
  }

  /** Works on a goal until it is won or its cost passes the limit. */
  private answer(goal: Goal, limit: number): void {
    this.twin.reply(goal.reply);
    const mayRecall = goal.reply !== PASS && !goal.tries?.[0]?.isBlock;
    if (!mayRecall || !this.appraiser.recall(goal, SCAN.again)) this.attack(goal, this.triesOf(goal), limit);
    if (goal.sequel) goal.tries = undefined;
    this.twin.undoReply(goal.reply);
  }

  private triesOf(goal: Goal): Try[] {
    if (!goal.tries) {
      goal.tries = this.appraiser.listTries(goal);
      this.adviser.recall(goal, goal.tries);
    }
    return goal.tries;
  }

  private attack(goal: Goal, tries: Try[], limit: number): void {
    while (!goal.sequel) {
      this.adviser.reviewIfDue(goal, tries);
      let best = tries[0];
      let least = Infinity;
      let runnerUp = Infinity;
      for (const attempt of tries) {
        const cost = attempt.cost * biasOf(goal, attempt);
        runnerUp = Math.min(runnerUp, Math.max(cost, least));
        if (cost < least) best = attempt;
        least = Math.min(least, cost);
      }
      const doubt = goal.work * DOUBT_PER_NODE;
      goal.cost = least + doubt;
      if (goal.cost > limit || this.work > this.workLimit) return;
      const before = this.work;
      this.pursue(goal, best, (LEEWAY * Math.min(limit - doubt, runnerUp * SLACK)) / biasOf(goal, best));
      best.work += this.work - before;
      goal.work += this.work - before;
      goal.sequel = best.sequel;
    }
  }

  private pursue({ reply }: Goal, attempt: Try, limit: number): void {
    if (attempt.isBlock || (!attempt.goals && reply !== PASS))
      attempt.sequel ??= this.appraiser.recallTry(attempt, SCAN.again);
    if (attempt.sequel) return;
    this.twin.attack(attempt);
    if (!attempt.goals) this.appraiser.glanceAt(attempt);
    if (attempt.goals && attempt.cost <= limit) this.defend(attempt, attempt.goals, limit);
    this.twin.undoAttack(attempt);
  }

  private defend(attempt: Try, goals: Goal[], limit: number): void {
    if (attempt.isQuiet && !attempt.isOpened) this.appraiser.addLikelyReplies(attempt, goals);
    attempt.isOpened = true;
    while (!attempt.sequel) {
      let hardest: Goal | undefined;
      let cost = attempt.reserve;
      for (const goal of goals) {
        if (goal.sequel) continue;
        cost += goal.cost;
        if (!hardest || goal.cost > hardest.cost) hardest = goal;
      }
      if (!hardest) {
        this.closeOrWiden(attempt, goals);
        continue;
      }
      attempt.cost = cost;
      if (cost > limit || this.work > this.workLimit) return;
      this.answer(hardest, LEEWAY * (limit - cost + hardest.cost));
    }
  }

  /** All of a try's goals are won. It becomes a lemma, unless more replies need goals. */
  private closeOrWiden(attempt: Try, goals: Goal[]): void {
    const { checker } = this;
    const { board } = checker;
    const [pass, ...others] = goals;
    const otherwise = pass.sequel as Sequel;
    const answered = others.map(({ reply, sequel }) => ({ cell: reply, sequel: sequel as Sequel }));
    attempt.needed ??= checker.repliesAgainst(otherwise) ?? [];
    const defences = board.defences.length;
    const needed = pairOff(checker, { otherwise, replies: answered }, attempt.needed);
    const open = needed.filter((cell) => !answered.some((reply) => reply.cell === cell));
    if (open.length === 0) {
      const { pairs } = this.keep({
        otherwise,
        replies: answered.filter(({ cell }) => needed.includes(cell)),
      });
      attempt.sequel = { cell: attempt.cell, lemma: checker.records.count - 1, symmetry: 0, pairs };
    }
    board.takeBackTo(board.attacks.length, defences);
    goals.push(...this.appraiser.goalsAfter(open, attempt, pass));
    attempt.reserve = 0;
  }
}

function biasOf({ favourite }: Goal, { cell, bias }: Try): number {
  return favourite === NO_CELL ? bias : cell === favourite ? 1 : bias * TRUST;
}
