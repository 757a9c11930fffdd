/** A four or a three can be played only once: it can be spent for nothing, or at the wrong point. */

import { isAmong } from '../../engine/fallback.js';
import type { Threat } from '../../game/threats.js';
import type { Point } from '../../game/types.js';
import { type Claim, type Mistake, type Solve, stonesPlayed } from './explanation.js';
import { isBlockedBy, isInLine, isThree, legalStart, threatsMadeBy } from './shapes.js';

/** How to know each, and the kind of win that must not follow its block. */
const WASTES = {
  'wasted-four': { matches: ({ kind }: Threat) => kind === 'four', mode: 'vcf' },
  'wasted-three': { matches: isThree, mode: 'vct' },
} as const;

/** The answer blocks the threat, the solver proves that no win follows, and the better turn keeps it in hand. */
export async function wasted(
  kind: keyof typeof WASTES,
  mistake: Mistake,
  refutation: readonly Point[],
  solve: Solve,
): Promise<Claim | undefined> {
  const { before, after } = mistake;
  const { matches, mode } = WASTES[kind];
  const reply = refutation.slice(0, after.stonesLeft);
  const threat = threatsMadeBy(before, ...stonesPlayed(mistake)).find(matches);
  if (!threat || reply.length < after.stonesLeft || !isBlockedBy(after, reply, threat)) return undefined;

  if (sameAttack(mistake, threat)) return undefined;
  if ((await solve(after.playAll(reply), mode)).result !== 'none') return undefined;
  const at = reply.filter((stone) => isInLine(stone, threat));
  return { kind, shape: threat.kind, at, stones: threat.stones };
}

/** The better turn makes the same threat of the same stones, from another point. */
export function wrongAttack(mistake: Mistake): Claim | undefined {
  const { before, after } = mistake;
  for (const threat of threatsMadeBy(before, ...stonesPlayed(mistake))) {
    const at = sameAttack(mistake, threat)?.stones.filter((stone) => !before.at(stone));
    if (at?.some((stone) => !after.at(stone)))
      return { kind: 'wrong-attack', shape: threat.kind, at, stones: threat.stones };
  }
  return undefined;
}

function sameAttack({ before, better }: Mistake, threat: Threat): Threat | undefined {
  return threatsMadeBy(before, ...legalStart(before, better.slice(0, before.stonesLeft))).find(
    ({ kind, stones }) =>
      kind === threat.kind &&
      stones.filter((stone) => before.at(stone) && isAmong(stone, threat.stones)).length > 1,
  );
}
