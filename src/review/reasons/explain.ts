/** Finds why a turn was bad. The search only suggests lines: the referee or the solver confirms every claim. */

import { isAmong } from '../../engine/fallback.js';
import type { Game } from '../../game/game.js';
import type { Point } from '../../game/types.js';
import { BLUNDER_EFFORT, type Claim, type Explanation, type Mistake, type Solve } from './explanation.js';
import { initiativeLost } from './initiative.js';
import { legalStart } from './shapes.js';
import { wasted } from './spent-threats.js';
import { allowedWin, missedCapture, shapeAllowed, winBy } from './tactics.js';

type Refutation = Pick<Explanation, 'refutation' | 'isForced'>;

/** Of a line that is not forced. */
const STONES_SHOWN = 6;
/** Around a blunder, a position with this win rate is worth the solver's greater effort. */
const PROMISING = 0.8;

export async function explain(mistake: Mistake, solve: Solve): Promise<Explanation> {
  const { after } = mistake;
  const refuted = await refute(mistake, solve);
  const claim = await claimOf(mistake, refuted, solve);
  const stones = claim.stones.filter(
    (stone, index, all) => after.at(stone) && !isAmong(stone, all.slice(0, index)),
  );
  return { ...claim, stones, ...refuted };
}

async function refute({ before, after, sequel, blunder }: Mistake, solve: Solve): Promise<Refutation> {
  // A record can end in the middle of a turn of two stones.
  if (after.result || after.toMove === before.toMove) return { refutation: [], isForced: false };
  const win = await winIn(after, solve, blunder && 1 - blunder.played);
  if (win) return { refutation: win, isForced: true };
  return { refutation: legalStart(after, sequel.slice(0, STONES_SHOWN)), isForced: false };
}

async function claimOf(mistake: Mistake, refuted: Refutation, solve: Solve): Promise<Claim> {
  const { before, after, better, missedWin, pointsLost, blunder } = mistake;
  const stone = after.lastMove === 'pass' ? undefined : (after.lastMove ?? undefined);
  const ban = stone && before.ban(stone);
  if (ban) return { kind: 'forbidden-move', shape: ban, at: [stone], stones: [stone] };

  const win =
    (missedWin || (blunder && blunder.better >= PROMISING)) && (await winIn(before, solve, blunder?.better));
  if (win) return { ...winBy(before, win), kind: 'missed-win' };
  if (after.result?.winner && after.result.winner !== before.toMove)
    return { kind: 'instant-loss', shape: after.result.reason, at: [], stones: after.winningStones() };
  if (pointsLost) return { kind: 'points', at: better.slice(0, 1), stones: [] };

  const { refutation } = refuted;
  const evidence = { before, after, stone, better: better[0], ...refuted };
  const refutedBy =
    refutation.length > 0
      ? (shapeAllowed(evidence) ??
        (await wasted('wasted-four', mistake, refutation, solve)) ??
        allowedWin(evidence) ??
        missedCapture(evidence))
      : undefined;
  const kind = missedWin || mistake.allowedWin ? 'unconfirmed' : 'position';
  return refutedBy ?? (await initiativeLost(mistake, refutation, solve)) ?? { kind, at: [], stones: [] };
}

async function winIn(game: Game, solve: Solve, winRate = 0): Promise<readonly Point[] | undefined> {
  const { result, moves } = await solve(game, 'vct', winRate >= PROMISING ? BLUNDER_EFFORT : 1);
  return result === 'win' && moves.length > 0 && legalStart(game, moves).length === moves.length
    ? moves
    : undefined;
}
