/** A live game as a record, for the formats that other programs read. */

import { samePoint } from '../game/geometry.js';
import type { Round } from '../game/round.js';
import { bySide } from '../game/sides.js';
import { type GameInfo, type GameRecord, recordOf } from '../record/record.js';
import type { LiveGame } from './live-game.js';

export function recordOfGame(live: LiveGame): GameRecord {
  return recordOf(live.game.position, infoOf(live));
}

/** Every field is there, if only as undefined, so that it replaces what an earlier state of the game said. */
export function infoOf(live: LiveGame): GameInfo {
  const { round, forfeit, winner } = live;
  const by = forfeit && (forfeit.by === 'time' ? 'T' : 'R');
  return {
    players: bySide((side) => live.nameOf(round.holderOf(side))),
    result: live.toAct === null ? { winner: winner === null ? null : round.heldBy(winner), by } : undefined,
    ...openingInfoOf(round),
  };
}

/** What a round's moves do not tell of its opening. */
export function openingInfoOf(round: Round): GameInfo {
  const swaps = round.history.flatMap((after) => {
    const before = after.previous;
    return before?.task.kind === 'choose' ? [before.holderOf('first') !== after.holderOf('first')] : [];
  });
  const kept = round.history.find(({ previous }) => previous?.task.kind === 'keep')?.game.lastMove;
  const offers = round.offers.filter((offer) => !kept || kept === 'pass' || !samePoint(offer, kept));
  return {
    openingStones: round.choices.includes('add') ? round.openingStones : undefined,
    swaps: swaps.length > 0 ? swaps : undefined,
    offers: offers.length > 0 ? offers : undefined,
    offerCount: round.declared,
  };
}
