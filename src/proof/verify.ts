/** Checks proofs with the referee alone. Each function throws an `InputError` for a position that is not legal. */

import { Game } from '../game/game.js';
import { type Coords, formatMoves } from '../game/notation.js';
import type { Side } from '../game/types.js';
import type { Attack, Proof } from './proof.js';
import { stateOf } from './states.js';
import { type Gap, isGap, Verifier } from './verifier.js';

export type ProofCheck =
  { readonly valid: true; readonly winner: Side } | { readonly valid: false; readonly reason: string };

export const HAS_ENDED: ProofCheck = { valid: false, reason: 'the game has already ended' };

export function verifyProof({ position, root }: Proof, coords?: Coords): ProofCheck {
  return verifyAttack(Game.replay(position, coords), root, coords);
}

export function verifyAttack(game: Game, root: Attack, coords?: Coords): ProofCheck {
  if (game.result) return HAS_ENDED;
  const finding = new Verifier(game.rule, game.size, game.toMove).check(stateOf(game), root);
  return isGap(finding) ? failure(game, finding, coords) : { valid: true, winner: game.toMove };
}

export function failure({ size }: Game, { line, cause }: Gap, coords?: Coords): ProofCheck {
  return { valid: false, reason: `${formatMoves(line, size, coords)}: ${cause}` };
}
