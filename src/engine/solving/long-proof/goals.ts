/** The top of a long proof: positions to be won, and the moves that are being tried in them. */

import type { Game } from '../../../game/game.js';
import { samePoint } from '../../../game/geometry.js';
import type { State } from '../../../game/state.js';
import type { Move, Point, Rule } from '../../../game/types.js';
import { type Orientation, placementOf } from '../../../proof/orientation.js';
import { type Attack, citingPart } from '../../../proof/proof.js';
import { ProvedPositions } from '../../../proof/proved-positions.js';
import { afterMove } from '../../../proof/states.js';
import type { StepReport } from './plan.js';

/** Scores beyond this all say the same: it is won or lost, and only the proof is missing. */
const MAX_SCORE = 2000;
/** Each search that fails to settle a position makes another look this much less hopeful. */
const DOUBT_PER_VISIT = 150;

/** A position with the attacker to move. It stands for its mirror images and for every way to reach it. */
export class Goal {
  visits = 0;
  isBusy = false;
  isLost = false;
  readonly candidates: Candidate[] = [];
  readonly parents = new Set<Candidate>();
  /** How hopeful it is, by the best of its candidates against the best defence. */
  value: number;
  /** The main line, in the standard orientation, and the report or the candidate that proved it. */
  win?: { readonly moves: readonly Point[]; readonly by: number | Candidate };
  /** After a pass, the win is kept to be tried against the real replies. */
  model?: Attack;

  constructor(
    readonly line: readonly Move[],
    readonly orientation: Orientation,
    public score: number,
  ) {
    this.value = score;
  }

  /** What another search of the position itself promises. */
  get searchValue(): number {
    return this.score - DOUBT_PER_VISIT * this.visits;
  }
}

export interface Defence {
  readonly move: Move;
  readonly goal: Goal;
  readonly orientation: Orientation;
}

/** One move of the attacker's. Its pass is won first, since that shows which replies need a win of their own. */
export interface Candidate {
  readonly goal: Goal;
  readonly point: Point;
  readonly score: number;
  readonly defences: Defence[];
  hasAllDefences: boolean;
  value: number;
}

export class Goals {
  readonly root: Goal;
  provedCount = 0;
  private readonly rule: Rule;
  private readonly proved: ProvedPositions;
  private readonly byKey = new Map<string, Goal>();

  constructor(game: Game) {
    this.rule = game.rule;
    this.proved = new ProvedPositions(game);
    this.root = this.reach([], this.proved.start, 0).goal;
  }

  get count(): number {
    return this.byKey.size;
  }

  take({ line, result, exclude, guess, win }: StepReport, number: number): void {
    const state = this.stateAfter(line);
    const { goal, orientation } = this.reach(line, state, 0);
    goal.isBusy = false;
    goal.visits++;
    if (goal.win) return;
    if (win) {
      this.proved.assume(state, win.zone);
      if (line.at(-1) === 'pass') goal.model = win.attack();
      this.markProved(goal, { moves: win.moves.map((point) => orientation.toStandard(point)), by: number });
    } else if (guess) {
      goal.score = Math.max(-MAX_SCORE, Math.min(MAX_SCORE, guess.score));
      this.addCandidate(goal, goal.orientation.fromStandard(orientation.toStandard(guess.point)));
    } else {
      goal.score = -MAX_SCORE;
      goal.isLost = result === 'none' && !exclude;
    }
    this.update(goal, true);
  }

  private addCandidate(goal: Goal, point: Point): void {
    if (goal.candidates.some((candidate) => samePoint(candidate.point, point))) return;
    const candidate = {
      goal,
      point,
      score: goal.score,
      defences: [],
      hasAllDefences: false,
      value: goal.score,
    };
    goal.candidates.push(candidate);
    const state = this.stateAfter([...goal.line, point]);
    if (this.proved.canShare(state)) this.addDefence(candidate, state, 'pass');
    this.updateCandidate(candidate);
  }

  private addDefence(candidate: Candidate, state: State, move: Move): void {
    const next = afterMove(this.rule, state, move);
    if (next.result) {
      if (next.result.winner !== this.proved.start.toMove) candidate.value = -Infinity;
      return;
    }
    const reached = this.reach([...candidate.goal.line, candidate.point, move], next, candidate.score);
    reached.goal.parents.add(candidate);
    candidate.defences.push({ move, ...reached });
  }

  private update(goal: Goal, hasChanged = false): void {
    const before = goal.value;
    const best = Math.max(goal.searchValue, ...goal.candidates.map(({ value }) => value));
    goal.value = goal.win ? Infinity : goal.isLost ? -Infinity : best;
    if (!hasChanged && goal.value === before) return;
    for (const candidate of goal.parents) {
      this.updateCandidate(candidate);
      this.update(candidate.goal);
    }
  }

  private updateCandidate(candidate: Candidate): void {
    const { goal, point, defences } = candidate;
    if (goal.win || candidate.value === -Infinity) return;
    const areWon = (): boolean => defences.every((defence) => defence.goal.win);
    if (!candidate.hasAllDefences && areWon()) {
      candidate.hasAllDefences = true;
      const state = this.stateAfter([...goal.line, point]);
      for (const move of this.proved.defencesIn(state)) this.addDefence(candidate, state, move);
      if (candidate.value === -Infinity) return;
    }
    candidate.value = Math.min(...defences.map((defence) => defence.goal.value));
    if (!areWon()) return;
    // The verifier has the last word, on a board that has filled up for one.
    if (this.proved.prove(citingPart(goal.line, [point]))) candidate.value = -Infinity;
    else this.markProved(goal, { moves: mainLineOf(candidate), by: candidate });
  }

  private markProved(goal: Goal, win: Goal['win']): void {
    goal.win = win;
    this.provedCount++;
  }

  private reach(line: readonly Move[], state: State, score: number): Omit<Defence, 'move'> {
    const { key, orientation } = placementOf(state);
    const goal = this.byKey.get(key) ?? new Goal(line, orientation, score);
    this.byKey.set(key, goal);
    return { goal, orientation };
  }

  private stateAfter(line: readonly Move[]): State {
    return line.reduce((state, move) => afterMove(this.rule, state, move), this.proved.start);
  }
}

/** By the longest defence, in the standard orientation. */
function mainLineOf({ goal, point, defences }: Candidate): Point[] {
  const lines = defences.flatMap(({ move, goal: { win }, orientation }) =>
    move === 'pass' || !win ? [] : [[move, ...win.moves.map((each) => orientation.fromStandard(each))]],
  );
  const [longest = []] = lines.sort((a, b) => b.length - a.length);
  return [point, ...longest].map((each) => goal.orientation.toStandard(each));
}
