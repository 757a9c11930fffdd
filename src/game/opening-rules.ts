/** The opening rules as data: where the first stones may go, and the steps that settle the colours. */

import type { Opening, OpeningStep, Side } from './types.js';

/** Yamaguchi sets no limit, but on 15x15 some positions have few more distinct points than this. */
export const MAX_OFFERS = 50;
export const ADDED_STONES = 2;

const BLACK = 'first';
const WHITE = 'second';

const place = (by: Side, stones = 1): OpeningStep => ({ kind: 'place', by, stones });
const swap = (by: Side): OpeningStep => ({ kind: 'swap', by });
const declare = (by: Side, most: number): OpeningStep => ({ kind: 'declare', by, most });
const offer = (stones?: number): OpeningStep => ({ kind: 'offer', by: BLACK, stones });
const KEEP: OpeningStep = { kind: 'keep', by: WHITE };

export const FREE: Opening = { centre: false, secondStone: 'anywhere', swap: 'none', steps: [] };
export const CENTRE: Opening = { ...FREE, centre: true };
export const TOURNAMENT: Opening = { ...CENTRE, secondStone: 'tournament' };
export const G_OPENING: Opening = { ...CENTRE, secondStone: 'g' };
export const D_OPENING: Opening = { ...CENTRE, swap: 'd', steps: [place('first', 4), swap('second')] };

export const SWAP2: Opening = {
  ...FREE,
  swap: 'swap2',
  steps: [
    place(BLACK, 3),
    { kind: 'swap', by: WHITE, instead: { choice: 'add', steps: [place(WHITE, ADDED_STONES), swap(BLACK)] } },
  ],
};

export const NINUKI_OPENING: Opening = { ...TOURNAMENT, swap: 'swap2', steps: SWAP2.steps };

const SQUARES: Opening = { ...CENTRE, squares: [1, 3, 5] };

export const RIF: Opening = {
  ...SQUARES,
  swap: 'rif',
  steps: [place(BLACK, 3), swap(WHITE), place(WHITE), offer(2), KEEP],
};

export const YAMAGUCHI: Opening = {
  ...SQUARES,
  swap: 'yamaguchi',
  steps: [place(BLACK, 3), declare(BLACK, MAX_OFFERS), swap(WHITE), place(WHITE), offer(), KEEP],
};

export const soosyrv = (most: number): Opening => ({
  ...SQUARES,
  swap: 'soosyrv',
  steps: [place(BLACK, 3), swap(WHITE), place(WHITE), declare(WHITE, most), swap(BLACK), offer(), KEEP],
});

export const taraguchi = (offers: number): Opening => ({
  ...CENTRE,
  squares: [1, 3, 5, 7],
  swap: 'taraguchi',
  steps: [
    ...[place(BLACK), swap(WHITE)],
    ...[place(WHITE), swap(BLACK)],
    ...[place(BLACK), swap(WHITE)],
    place(WHITE),
    { kind: 'swap', by: BLACK, instead: { choice: 'offer', steps: [offer(offers), KEEP] } },
    { kind: 'place', by: BLACK, stones: 1, square: 9 },
    swap(WHITE),
  ],
});

/** How many stones the opener places before the other player first decides. 0 where nobody does. */
export function proposedStones({ steps: [first] }: Opening): number {
  return first?.kind === 'place' ? first.stones : 0;
}

/** How many stones these steps leave on the board, if nobody adds any. */
export function stonesOfSteps(steps: readonly OpeningStep[]): number {
  const stonesOf = (step: OpeningStep): number =>
    step.kind === 'place' ? step.stones : Number(step.kind === 'keep');
  return steps.reduce((sum, step) => sum + stonesOf(step), 0);
}

/** The steps that are left when so many stones stand already, as if nobody had swapped among them. */
export function stepsAfter(steps: readonly OpeningStep[], stones: number): readonly OpeningStep[] {
  const [step, ...rest] = steps;
  if (stones === 0 || !step) return steps;
  if (step.kind === 'swap') return stepsAfter(rest, stones);
  if (step.kind === 'place') {
    const { stones: due } = step;
    return stones < due ? [{ ...step, stones: due - stones }, ...rest] : stepsAfter(rest, stones - due);
  }
  // The stones do not tell what count was declared, so it is still due if the offers are.
  const later = step.kind === 'declare' ? stepsAfter(rest, stones) : [];
  return later.length > 0 ? [step, ...later] : [];
}
