/** The engine's stones, counts and swaps in Renju's tournament openings, up to the fourth stone. */

import {
  countsUpTo,
  EVEN_SCORE,
  FOURTHS_WEIGHED,
  mostOffers,
  type Outlook,
} from '../../engine/opening-worth.js';
import { openingName } from '../../game/named-openings.js';
import type { Player } from '../../game/players.js';
import { pick, type Random, shuffled } from '../../game/random.js';
import type { Action, Round } from '../../game/round.js';
import { SIDES } from '../../game/sides.js';
import type { SearchBudget } from '../search-budget.js';
import { likelyFourths, survey, worthTo } from './outlook.js';

/** Drawn by lot from the 26, so that games vary. */
const OPENINGS_WEIGHED = 13;
const FINALISTS = 3;

/** Prepared fourth stones within this score of the best are as good, and make games vary. */
const PREPARED_SLACK = 10;

/** How many fourth stones stand for a position of three: at a first look, in a final, and for a swap. */
const BREADTH = { first: 1, final: 3, swap: 6 };

interface Weighed {
  readonly round: Round;
  readonly outlook: Outlook;
}

export interface Step {
  readonly actions: readonly Action[];
  /** It needed a search, and none got through. */
  readonly isGuess: boolean;
}

/** The stones that are due, with the count if that comes next. */
export async function placeStones(budget: SearchBudget, round: Round, random: Random): Promise<Step> {
  const { game } = round;
  const player = round.toAct as Player;
  const isFourth = game.moveCount === 3;
  const field = isFourth
    ? (await likelyFourths(budget, game, FOURTHS_WEIGHED)).map((stone) => round.play(stone))
    : proposals(round, random);
  const prepared = isFourth ? preparedChoice(budget, field, player, random) : undefined;
  // Each of the 26 openings can still be reached from fewer than three stones.
  const isOpen = field[0].game.moveCount < 3;
  const best = isOpen ? undefined : (prepared ?? (await bestOf(budget, field, player)));
  const placed = best?.round ?? field[0];
  const count = placed.task.kind === 'declare' ? [bestAction(placed, best?.outlook)] : [];
  return { actions: [...placed.actions.slice(round.actions.length), ...count], isGuess: !isOpen && !best };
}

/** A count to declare, or a choice at a swap. */
export async function weighAction(budget: SearchBudget, round: Round, random: Random): Promise<Step> {
  const { game, task } = round;
  if (game.moveCount < 3) return { actions: [pick(random, SIDES)], isGuess: false };
  const outlook = await survey(budget, round, BREADTH.swap);
  if (outlook && task.kind === 'choose' && game.moveCount === 3) {
    // Given an even fourth stone, it would rather set the problem than be set one. But nobody can tell well what
    // the last of many offers is worth, so where a count must be declared it is better to be the one who picks.
    const asWhite = round.choose('second');
    const isPlain = !asWhite.isSettled && !asWhite.steps.some((step) => step.kind === 'declare');
    if (isPlain && worthTo(task.player, asWhite, outlook) > -EVEN_SCORE)
      return { actions: ['second'], isGuess: false };
  }
  return { actions: [bestAction(round, outlook)], isGuess: !outlook };
}

/** With no search to go by, it makes Black offer a few stones, and leaves the next stone to the other player. */
function bestAction(round: Round, outlook: Outlook | undefined): Action {
  const { task, game } = round;
  const actions: readonly Action[] = task.kind === 'declare' ? countsUpTo(task.most) : choicesOf(round);
  if (!outlook)
    return task.kind === 'declare' ? actions[actions.length >> 1] : SIDES[1 - (game.moveCount % 2)];
  const worths = actions.map((action) => worthTo(round.toAct as Player, round.act(action), outlook));
  return actions[worths.indexOf(Math.max(...worths))];
}

function choicesOf({ task }: Round): readonly Action[] {
  return task.kind === 'choose' ? task.choices : [];
}

/**
 * Where the whole field of fourth stones is prepared, one of the best by lot. To weigh them afresh would favour a
 * stone that deepening has passed over, and that only the doubt about its offers makes look even.
 */
function preparedChoice(
  budget: SearchBudget,
  field: readonly Round[],
  player: Player,
  random: Random,
): Weighed | undefined {
  const prepared = field.flatMap((round) => {
    const count = round.declared ?? mostOffers(round.steps);
    const lines = budget.preparation?.fifths(round.game, count, budget.limits);
    if (!lines) return [];
    const outlook = { fifths: lines.map(({ score }) => score) };
    const isDeepened = lines.some(({ isChecked }) => isChecked);
    return { round, outlook, isDeepened, worth: worthTo(player, round, outlook) };
  });
  const best = Math.max(...prepared.map(({ worth }) => worth));
  const choice = prepared.filter(({ worth, isDeepened }) => isDeepened && worth >= best - PREPARED_SLACK);
  return prepared.length === field.length && choice.length > 0 ? pick(random, choice) : undefined;
}

/** Ways to place the stones that are due, by lot, no two of which make the same opening. */
function proposals(round: Round, random: Random): Round[] {
  const completions = (partial: Round): Round[] =>
    partial.task.kind === 'place' && partial.toAct === round.toAct
      ? partial.game.legalPoints().flatMap((stone) => completions(partial.play(stone)))
      : [partial];
  const byName = new Map(shuffled(random, completions(round)).map((each) => [openingName(each.game), each]));
  return [...byName.values()].slice(0, OPENINGS_WEIGHED);
}

/** Half of the budget looks at the whole field, and half at the best few. */
async function bestOf(
  budget: SearchBudget,
  field: readonly Round[],
  player: Player,
): Promise<Weighed | undefined> {
  async function rank(whole: SearchBudget, rounds: readonly Round[], breadth: number): Promise<Weighed[]> {
    const weighed = await whole.spread(rounds, async (round, part) => {
      const outlook = await survey(part, round, breadth);
      return outlook && { round, outlook };
    });
    const worth = ({ round, outlook }: Weighed): number => worthTo(player, round, outlook);
    return weighed.sort((a, b) => worth(b) - worth(a));
  }
  const ranked = await rank(budget.part(0.5), field, BREADTH.first);
  const finalists = ranked.slice(0, FINALISTS).map(({ round }) => round);
  return (await rank(budget, finalists, BREADTH.final))[0] ?? ranked[0];
}
