import type { Game } from '../../../game/game.js';
import { type Attack, citingPart, type Part } from '../../../proof/proof.js';
import { type Candidate, type Goal, Goals } from './goals.js';
import { type Conclusion, NO_WIN, type ProofPlan, type ProofStep, type StepReport } from './plan.js';

/** Nodes for the first search of a position, and the factor for each one after it. */
const FIRST_NODES = 1_000_000;
const GROWTH = 3;
/** Below this score a move is not worth taking apart, and its position is searched for longer instead. */
const PROMISING = 300;
/** A puzzle is best solved whole, so unless the start looks won, a long search of it soon follows the first. */
const ROOT_NODES = { first: 2_000_000, second: 20_000_000 };
const LOOKS_WON = 1000;

/**
 * For a win of any length. A position that one search cannot settle is split by the move that looks best, and
 * the work goes to the best defence against the best attack. That either proves the move or soon shows a better one.
 */
export class BestFirstPlan implements ProofPlan {
  private readonly goals: Goals;
  private nodesBelowRoot = 0;

  constructor(game: Game) {
    this.goals = new Goals(game);
  }

  get positions(): ProofPlan['positions'] {
    const { provedCount, count } = this.goals;
    return { proved: provedCount, open: count - provedCount };
  }

  next(): ProofStep | undefined {
    const { root } = this.goals;
    const isRootDue = root.visits === 1 && root.value < LOOKS_WON && this.nodesBelowRoot >= ROOT_NODES.first;
    return isRootDue && !root.isBusy ? claim(root) : stepIn(root, new Set());
  }

  take(report: StepReport, number: number): void {
    if (report.line.length > 0) this.nodesBelowRoot += report.nodes;
    this.goals.take(report, number);
  }

  conclusion(): Conclusion | undefined {
    const { root } = this.goals;
    if (!root.win) return root.isLost ? { result: 'none', ...NO_WIN } : undefined;
    const [reports, joints, seen] = [new Set<number>(), [] as Part[], new Set<Goal>()];
    const gather = (goal: Goal): void => {
      const by = goal.win?.by;
      if (by === undefined || seen.has(goal)) return;
      seen.add(goal);
      if (typeof by === 'number') reports.add(by);
      else {
        for (const defence of by.defences) gather(defence.goal);
        joints.push(citingPart(goal.line, [by.point]));
      }
    };
    gather(root);
    return {
      result: 'win',
      moves: root.win.moves.map((point) => root.orientation.fromStandard(point)),
      reports,
      joints,
    };
  }
}

/** Where the best choice is taken by other threads, it gives the next best. `seen` has nothing to give. */
function stepIn(goal: Goal, seen: Set<Goal>, model?: Attack): ProofStep | undefined {
  if (goal.win || goal.isLost || seen.has(goal)) return undefined;
  seen.add(goal);
  const candidates = goal.candidates
    .filter(({ value }) => value > -Infinity)
    .sort((a, b) => b.value - a.value);
  const firstIn = (some: readonly Candidate[]): ProofStep | undefined =>
    firstOf(some, (candidate) => stepBelow(candidate, seen));
  const bar = Math.max(PROMISING, goal.searchValue);
  const step = firstIn(candidates.filter(({ value }) => value >= bar));
  if (step || goal.isBusy) return step ?? firstIn(candidates);

  // Every other search leaves out the moves that have disappointed, to learn of another.
  const fallen = goal.visits % 2 === 1 ? goal.candidates.filter(({ value }) => value < goal.searchValue) : [];
  return { ...claim(goal), model, exclude: fallen.length > 0 ? fallen.map(({ point }) => point) : undefined };
}

function stepBelow({ defences }: Candidate, seen: Set<Goal>): ProofStep | undefined {
  const model = defences.find(({ move }) => move === 'pass')?.goal.model;
  const hardestFirst = defences.map(({ goal }) => goal).sort((a, b) => a.value - b.value || 0);
  return firstOf(hardestFirst, (goal) => stepIn(goal, seen, goal.visits === 0 ? model : undefined));
}

function claim(goal: Goal): ProofStep {
  goal.isBusy = true;
  return { line: goal.line, nodes: nodesFor(goal) };
}

function nodesFor({ line, visits }: Goal): number {
  if (line.length > 0) return FIRST_NODES * GROWTH ** visits;
  return visits === 0 ? ROOT_NODES.first : ROOT_NODES.second * GROWTH ** (visits - 1);
}

function firstOf<T>(items: readonly T[], stepFor: (item: T) => ProofStep | undefined): ProofStep | undefined {
  for (const item of items) {
    const step = stepFor(item);
    if (step) return step;
  }
  return undefined;
}
