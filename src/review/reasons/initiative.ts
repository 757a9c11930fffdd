/** Short of a win, a turn can hand the opponent a threat, or pass one up. */

import { isAmong } from '../../engine/fallback.js';
import type { Game } from '../../game/game.js';
import { DIRECTIONS, step } from '../../game/geometry.js';
import { opponent } from '../../game/sides.js';
import type { Point } from '../../game/types.js';
import type { Claim, Mistake, Solve } from './explanation.js';
import { forkMadeBy, isThree, legalStart, takenBy, threatsMadeBy, threatsOf } from './shapes.js';

type MadeThreat = Omit<Claim, 'kind'>;
type ThreatFinder = (
  game: Game,
  turn: readonly Point[],
  solve: Solve,
) => MadeThreat | undefined | Promise<MadeThreat | undefined>;

/** A threat is the reason only if the choice between the two turns decides whether it is made. */
export async function initiativeLost(
  { before, after, better, blunder }: Mistake,
  refutation: readonly Point[],
  solve: Solve,
): Promise<Claim | undefined> {
  const instead = legalStart(before, better.slice(0, before.stonesLeft));
  if (instead.length < before.stonesLeft) return undefined;
  const finders: ThreatFinder[] = [shapeMadeBy, captureThreatenedBy, ...(blunder ? [winThreatenedBy] : [])];
  const played = after.moves.slice(before.moveCount).filter((move) => move !== 'pass');
  const reply = refutation.slice(0, after.stonesLeft);

  for (const threatOf of finders) {
    const allowed = await threatOf(after, reply, solve);
    if (allowed && !(await threatOf(before.playAll(instead), reply, solve)))
      return { ...allowed, kind: 'allowed-threat' };
    const missed = await threatOf(before, instead, solve);
    if (missed && (await threatOf(before, played, solve))?.shape !== missed.shape)
      return { ...missed, kind: 'missed-threat' };
  }
  return undefined;
}

function shapeMadeBy(game: Game, turn: readonly Point[]): MadeThreat | undefined {
  if (!isWholeTurn(game, turn)) return undefined;
  if (game.rule.stonesPerTurn > 1) return fourMadeBy(game, turn);
  const fork = forkMadeBy(game, turn[0]);
  if (fork) return { shape: fork.name, at: turn, stones: fork.stones };
  const three = threatsMadeBy(game, turn[0]).find(isThree);
  return three && { shape: three.kind, at: turn, stones: three.stones };
}

/** Connect6 has no open three that forces a reply. Its threat is the four. */
function fourMadeBy(game: Game, turn: readonly Point[]): MadeThreat | undefined {
  const four = threatsOf(game.playAll(turn), game.toMove).find(({ stones }) =>
    turn.some((one) => isAmong(one, stones)),
  );
  return four && { shape: four.kind, at: turn, stones: four.stones };
}

/** The stone closes one end of a pair whose other end is open. */
function captureThreatenedBy(game: Game, turn: readonly Point[]): MadeThreat | undefined {
  if (!game.rule.captures || !isWholeTurn(game, turn)) return undefined;
  const again = game.playAll(turn).skipTurn();
  const stones = DIRECTIONS.flatMap((direction) => {
    const length = again.grid().runFrom(turn[0], direction, 1, opponent(game.toMove));
    const run = Array.from({ length }, (_, index) => step(turn[0], direction, index + 1));
    const taken = takenBy(again, step(turn[0], direction, length + 1));
    return run.filter((stone) => isAmong(stone, taken));
  });
  return stones.length > 0 ? { shape: 'threat to capture', at: turn, stones } : undefined;
}

async function winThreatenedBy(
  game: Game,
  turn: readonly Point[],
  solve: Solve,
): Promise<MadeThreat | undefined> {
  const again = isWholeTurn(game, turn) && game.playAll(turn).skipTurn();
  const isWon = again && !again.result && (await solve(again, 'vct')).result === 'win';
  return isWon ? { shape: 'threat to win by force', at: turn, stones: [] } : undefined;
}

/** And the game goes on after it. */
function isWholeTurn(game: Game, turn: readonly Point[]): boolean {
  return (
    turn.length === game.stonesLeft &&
    legalStart(game, turn).length === turn.length &&
    !game.playAll(turn).result
  );
}
