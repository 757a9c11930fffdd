/** The open part of a proof. What is won leaves it, and lives on as lemmas. */

import { NO_CELL } from '../../kernels/layout.js';
import type { Sequel } from '../../proof/lemmas/lemma.js';
import type { Neighbour } from './library.js';

export const PASS = NO_CELL;

/** The position after a reply, which the attacker has to win. A cost is a guess at the lemmas still to be found. */
export class Goal {
  cost = 1;
  /** The cost by the network alone. */
  plainCost = 1;
  /** The nodes spent on it, and what they were when its tries were last reviewed. */
  work = 0;
  workAtReview = 0;
  /** The move that is taken to be cheaper than it looks. */
  favourite = NO_CELL;
  sequel: Sequel | undefined = undefined;
  /** The lemma that comes nearest to winning it. */
  model: Neighbour | undefined = undefined;
  tries: Try[] | undefined = undefined;

  constructor(readonly reply: number) {}
}

/** A move of the attacker's. Its first goal is the pass, whose win shows which replies need their own. */
export class Try {
  work = 0;
  isOpened = false;
  isQuiet = false;
  /** The cost of the replies that have no goal yet. */
  reserve = 0;
  model: Neighbour | undefined = undefined;
  sequel: Sequel | undefined = undefined;
  goals: Goal[] | undefined = undefined;
  /** The replies that the pass's win may not survive. */
  needed: readonly number[] | undefined = undefined;

  /** The `bias` is a factor on its cost, for how little the network likes it. */
  constructor(
    readonly cell: number,
    public cost: number,
    readonly bias: number,
    readonly isBlock = false,
  ) {}
}

/** Forgets what lies below the goals that have had less work than this. Gives the goals and tries that are left. */
export function prune(goal: Goal, leastWork: number): number {
  if (goal.work < leastWork) goal.tries = undefined;
  let count = 1;
  for (const { goals } of goal.tries ?? []) {
    count++;
    for (const next of goals ?? []) count += prune(next, leastWork);
  }
  return count;
}
