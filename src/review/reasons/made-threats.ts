/** The threat that a turn would make: a shape, a capture, or a win by force. */

import { isAmong } from '../../engine/fallback.js';
import type { Game } from '../../game/game.js';
import { DIRECTIONS, step } from '../../game/geometry.js';
import { opponent } from '../../game/sides.js';
import type { Point } from '../../game/types.js';
import type { Claim, Solve } from './explanation.js';
import { forkMadeBy, legalStart, takenBy, threatsMadeBy } from './shapes.js';

export type MadeThreat = Omit<Claim, 'kind'>;

/** `unknown` where the solver ran out, so that a threat is neither proved nor ruled out. */
export type FoundThreat = MadeThreat | undefined | 'unknown';

/** The mildest first. */
const SHAPES = [
  'open three',
  'tria',
  'four',
  'double three',
  'four-three',
  'double four',
  'open four',
  'tessera',
  'five',
];

export function urgencyOf({ shape = '' }: MadeThreat): number {
  return SHAPES.indexOf(shape);
}

export function shapeMadeBy(game: Game, turn: readonly Point[]): MadeThreat | undefined {
  if (!isWholeTurn(game, turn)) return undefined;
  const fork = game.rule.stonesPerTurn === 1 && forkMadeBy(game, turn[0]);
  if (fork) return { shape: fork.name, at: turn, stones: fork.stones };
  const [threat] = threatsMadeBy(game, ...turn);
  return threat && { shape: threat.kind, at: turn, stones: threat.stones };
}

/** The stone closes one end of a pair whose other end is open. */
export function captureThreatenedBy(game: Game, turn: readonly Point[]): MadeThreat | undefined {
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

export async function winThreatenedBy(
  game: Game,
  turn: readonly Point[],
  solve: Solve,
  effort = 1,
): Promise<FoundThreat> {
  const again = isWholeTurn(game, turn) && game.playAll(turn).skipTurn();
  if (!again || again.result) return undefined;
  const { result } = await solve(again, 'vct', effort);
  if (result === 'unknown') return result;
  return result === 'win' ? { shape: 'threat to win by force', at: turn, stones: [] } : undefined;
}

/** And the game goes on after it. */
function isWholeTurn(game: Game, turn: readonly Point[]): boolean {
  return (
    turn.length === game.stonesLeft &&
    legalStart(game, turn).length === turn.length &&
    !game.playAll(turn).result
  );
}
