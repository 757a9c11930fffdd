/** The tactics that the referee can see in a bad turn and its refutation. */

import { isAmong } from '../../engine/fallback.js';
import type { Game } from '../../game/game.js';
import { distance } from '../../game/geometry.js';
import { suddenThreats, winsWith } from '../../game/sudden-wins.js';
import type { Point } from '../../game/types.js';
import { type Claim, turnsInWin } from './explanation.js';
import { forkMadeBy, isBlockedBy, isPartOf, isThree, takenBy, threatsMadeBy, threatsOf } from './shapes.js';

/** A bad turn, after which the opponent is to move and has a refutation. */
export interface Evidence {
  readonly before: Game;
  readonly after: Game;
  /** The turn's last stone, unless it was a pass. */
  readonly stone?: Point;
  readonly better?: Point;
  readonly refutation: readonly Point[];
  readonly isForced: boolean;
}

type Detector = (evidence: Evidence) => Claim | undefined;

/** The plainest first. */
const DETECTORS: readonly Detector[] = [
  forcedBan,
  ignoredFour,
  ignoredThree,
  allowedCapture,
  wrongBlock,
  allowedFork,
];

/** What the turn lets the opponent do, where that has a name. */
export function shapeAllowed(evidence: Evidence): Claim | undefined {
  return DETECTORS.flatMap((detect) => detect(evidence) ?? [])[0];
}

/** The win ends with a four that has one block, and the defender may not play there. */
function forcedBan({ after, refutation, isForced }: Evidence): Claim | undefined {
  if (!isForced || !after.rule.renjuBans) return undefined;
  const last = after.playAll(refutation);
  const cornered = last.result?.reason === 'forbidden' ? last.previous : last.previous?.previous;
  if (!cornered || cornered.moveCount < after.moveCount) return undefined;
  const [block, ...others] = suddenThreats(cornered).flat();
  const ban = block && others.every((other) => isAmong(other, [block])) && cornered.ban(block);
  if (!ban) return undefined;
  const fours = threatsOf(cornered, after.toMove).filter((threat) => !isThree(threat));
  return { kind: 'forced-ban', shape: ban, at: [block], stones: fours.flatMap(({ stones }) => stones) };
}

function ignoredFour({ before, after, refutation }: Evidence): Claim | undefined {
  if (refutation.length > after.stonesLeft || !winsWith(after, refutation)) return undefined;
  const row = after.playAll(refutation).winningStones();
  const four = threatsOf(before, after.toMove).find((threat) => !isThree(threat) && isPartOf(threat, row));
  return four && { kind: 'ignored-four', shape: four.kind, at: refutation, stones: four.stones };
}

function ignoredThree({ before, after, refutation: [reply] }: Evidence): Claim | undefined {
  const grown = threatsMadeBy(after, reply).filter(({ kind }) => kind === 'open four' || kind === 'tessera');
  const three = threatsOf(before, after.toMove).find(
    (threat) => isThree(threat) && grown.some((four) => isPartOf(threat, four.stones)),
  );
  return three && { kind: 'ignored-three', shape: three.kind, at: [reply], stones: three.stones };
}

/** Both the stone and the better one stop the same three. */
function wrongBlock({ before, after, stone, better, refutation, isForced }: Evidence): Claim | undefined {
  if (!stone || !better) return undefined;
  const three = threatsOf(before, after.toMove)
    .filter(isThree)
    .find((threat) => [stone, better].every((block) => isBlockedBy(before, [block], threat)));
  if (!three || after.removed.length > 0) return undefined;
  const isBetweenBlocks = (one: Point): boolean =>
    distance(stone, one) + distance(one, better) === distance(stone, better);
  const shape = `${three.kind} at the wrong ${three.stones.every(isBetweenBlocks) ? 'end' : 'point'}`;
  return { kind: 'wrong-block', shape, at: [isForced ? refutation[0] : better], stones: three.stones };
}

function allowedFork({ after, refutation: [reply], isForced }: Evidence): Claim | undefined {
  const fork = isForced && after.rule.stonesPerTurn === 1 ? forkMadeBy(after, reply) : undefined;
  return fork && { kind: 'allowed-fork', shape: fork.name, at: [reply], stones: fork.stones };
}

/** Short of a win, a capture is the reason only if the better turn would have prevented it. */
function allowedCapture({ before, after, better, refutation, isForced }: Evidence): Claim | undefined {
  const [reply] = refutation;
  const stones = takenBy(after, reply);
  const comesAnyway = !isForced && better && takenBy(before.play(better), reply).length >= stones.length;
  return stones.length > 0 && !comesAnyway ? { kind: 'allowed-capture', at: [reply], stones } : undefined;
}

export function allowedWin({ after, refutation, isForced }: Evidence): Claim | undefined {
  return isForced ? { ...winBy(after, refutation), kind: 'allowed-win' } : undefined;
}

export function missedCapture({ before, stone, better }: Evidence): Claim | undefined {
  const stones = takenBy(before, better);
  const isMissed = better && stones.length > 0 && takenBy(before, stone).length === 0;
  return isMissed ? { kind: 'missed-capture', at: [better], stones } : undefined;
}

/** A win of the side to move, with the stones that its first turn builds on or takes. */
export function winBy(game: Game, line: readonly Point[]): Omit<Claim, 'kind'> {
  const at = line.slice(0, game.stonesLeft);
  const next = game.playAll(at);
  const threats = threatsOf(next, game.toMove).filter(({ stones }) => at.some((one) => isAmong(one, stones)));
  const stones = [...next.winningStones(), ...next.removed, ...threats.flatMap((threat) => threat.stones)];
  return { at, stones, turns: turnsInWin(game, line) };
}
