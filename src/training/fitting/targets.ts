// What the value and the policy are fitted to. Only a search's score reaches a target.
import type { Board } from '../../board/board.js';
import { Evaluator } from '../../eval/evaluator.js';
import { RootLister } from '../../search/root-turns.js';
import { isDecided } from '../../search/score.js';
import { REFUTED, type SelfPlayGame, type SelfPlayStep } from '../self-play-game.js';
import { labelRate } from './losses.js';

export interface SearchedStep {
  readonly side: number;
  readonly score: number | undefined;
  readonly isBest: boolean;
}

function hasOneTurn(board: Board): boolean {
  return !board.isCalm() && new RootLister(board, new Evaluator(board), {}).list().turns.length === 1;
}

/**
 * The steps from the board's position on. Data of version 1, which has no tries, holds a static value wherever there
 * was only one turn to play. Those scores are left out.
 */
export function searchedSteps(board: Board, steps: readonly SelfPlayStep[]): SearchedStep[] {
  let isStatic = false;
  let lastSide = -1;
  const searched = steps.map(({ played, best, score, tries }) => {
    const { side } = board;
    if (side !== lastSide) isStatic = score !== undefined && tries.length === 0 && hasOneTurn(board);
    lastSide = side;
    board.make(played);
    return { side, score: isStatic ? undefined : score, isBest: played === best };
  });
  for (let undone = 0; undone < steps.length; undone++) board.undo();
  return searched;
}

/**
 * Each step's win rate, of which the share `hindsight` comes from what followed, for as long as the best moves were
 * played. A step without a score is worth just what followed it, if that is known.
 */
export function valueTargets(
  steps: readonly SearchedStep[],
  result: SelfPlayGame['result'],
  hindsight: number,
): (number | undefined)[] {
  const targets: (number | undefined)[] = [];
  // For the first side.
  let later = result && { first: 1, second: 0, draw: 0.5 }[result];
  for (let index = steps.length - 1; index >= 0; index--) {
    const { side, score, isBest } = steps[index];
    const turned = (rate: number | undefined): number | undefined =>
      rate === undefined || side === 0 ? rate : 1 - rate;
    const outcome = isBest ? turned(later) : undefined;
    if (score === undefined) targets[index] = outcome;
    else {
      const rate = labelRate(score);
      targets[index] = outcome === undefined || isDecided(score) ? rate : rate + (outcome - rate) * hindsight;
    }
    later = turned(targets[index]);
  }
  return targets;
}

/** The share of the policy's target that is spread over the moves by their nodes. More would need new margins. */
const EFFORT_WEIGHT = 0.25;

/** The best move first. One that the search refuted has no share, however long that took. */
export function policyTargets(
  { best, tries }: SelfPlayStep,
  isListed: (cell: number) => boolean,
): { cell: number; share: number }[] {
  const sound = tries.filter(({ cell, effort }) => effort !== REFUTED && isListed(cell));
  const total = sound.reduce((sum, { effort }) => sum + effort ** 2, 0);
  const others = sound
    .filter(({ cell }) => cell !== best)
    .map(({ cell, effort }) => ({ cell, share: (EFFORT_WEIGHT * effort ** 2) / total }));
  return [{ cell: best, share: others.reduce((rest, { share }) => rest - share, 1) }, ...others];
}
