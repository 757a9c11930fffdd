/** Short of a win, a turn can hand the opponent a threat, pass one up, or spend one for nothing. */

import type { Game } from '../../game/game.js';
import { distance } from '../../game/geometry.js';
import type { Threat } from '../../game/threats.js';
import type { Point } from '../../game/types.js';
import { BLUNDER_EFFORT, type Claim, type Mistake, type Solve, stonesPlayed } from './explanation.js';
import {
  captureThreatenedBy,
  type FoundThreat,
  shapeMadeBy,
  urgencyOf,
  winThreatenedBy,
} from './made-threats.js';
import { isInLine, isPartOf, isThree, legalStart, threatsMadeBy } from './shapes.js';
import { wasted, wrongAttack } from './spent-threats.js';

type ThreatFinder = (game: Game, turn: readonly Point[]) => FoundThreat | Promise<FoundThreat>;

/** The plainest reason first. Only a blunder is worth the solver's search for a threat. */
export async function initiativeLost(
  mistake: Mistake,
  refutation: readonly Point[],
  solve: Solve,
): Promise<Claim | undefined> {
  const { before, after, better, blunder } = mistake;
  const instead = legalStart(before, better.slice(0, before.stonesLeft));
  if (instead.length < before.stonesLeft) return undefined;
  const reply = refutation.slice(0, after.stonesLeft);

  /** A threat is the reason only if the choice between the two turns decides whether it is made. */
  async function decided(threatOf: ThreatFinder, otherwise = threatOf): Promise<Claim | undefined> {
    const allowed = await threatOf(after, reply);
    if (allowed && allowed !== 'unknown' && !(await otherwise(before.playAll(instead), reply)))
      return { ...allowed, kind: 'allowed-threat' };
    const missed = await threatOf(before, instead);
    if (!missed || missed === 'unknown') return undefined;
    const made = await otherwise(before, stonesPlayed(mistake));
    const isMissed = !made || (made !== 'unknown' && urgencyOf(made) < urgencyOf(missed));
    return isMissed ? { ...missed, kind: 'missed-threat' } : undefined;
  }

  // A threat is quickly proved. To rule one out takes longer, and is seldom asked.
  const winThreat =
    (effort: number): ThreatFinder =>
    (game, turn) =>
      winThreatenedBy(game, turn, solve, effort);
  return (
    (await decided(shapeMadeBy)) ??
    (await decided(captureThreatenedBy)) ??
    (await wasted('wasted-three', mistake, refutation, solve)) ??
    wrongAttack(mistake) ??
    ignoredTwo(mistake, instead, refutation) ??
    (blunder && (await decided(winThreat(1), winThreat(BLUNDER_EFFORT))))
  );
}

/** The refutation goes on to make a three of two stones, which the better turn stops and this one leaves alone. */
function ignoredTwo(
  mistake: Mistake,
  instead: readonly Point[],
  refutation: readonly Point[],
): Claim | undefined {
  const { before, after } = mistake;
  for (const stone of refutation.filter((_, index) => index % 2 === 0)) {
    const three = threesAt(after, stone).find(
      (each) => !stonesPlayed(mistake).some((one) => isInLine(one, each)),
    );
    if (!three) continue;
    const two = { ...three, stones: three.stones.filter((other) => before.at(other)) };
    if (!isOpen(before.playAll(instead), two))
      return { kind: 'ignored-two', shape: three.kind, at: [stone], stones: two.stones };
  }
  return undefined;
}

/** Whether the side to move can make a three of its two. */
function isOpen(game: Game, two: Threat): boolean {
  return game
    .legalPoints()
    .filter((point) => isInLine(point, two) && distance(point, two.stones[0]) < game.rule.rowLength)
    .some((point) => threesAt(game, point).some(({ stones }) => isPartOf(two, stones)));
}

function threesAt(game: Game, stone: Point): Threat[] {
  return game.allows(stone) ? threatsMadeBy(game, stone).filter(isThree) : [];
}
