/** What a game with a person is when they leave something unsaid. */

import type { Game } from '../game/game.js';
import { centreOf, samePoint } from '../game/geometry.js';
import type { Player } from '../game/players.js';
import { pick, seededRandom } from '../game/random.js';
import { Round } from '../game/round.js';
import { FREESTYLE, GOMOKU, parseRule } from '../game/rules.js';
import type { Side } from '../game/types.js';
import { type GameRecord, mainMoves } from '../record/record.js';

/** A game that did not begin on the centre cannot be held to that opening rule. */
export function gomokuByDefault(record: GameRecord): GameRecord {
  if (!record.ruleAssumed || record.rule !== FREESTYLE) return record;
  const [first] = mainMoves(record);
  const fits = !first || (first !== 'pass' && samePoint(first, centreOf(record.size)));
  return { ...record, rule: fits ? GOMOKU : parseRule('gomoku+free') };
}

/** Who opens if player 0 asks for `side`. Whoever brings a position wants to act in it; else lots are drawn. */
export function openerFor(
  game: Game,
  side: Side | undefined,
  seed: number,
): { opener: Player; byLot: boolean } {
  if (side) return { opener: side === 'first' ? 0 : 1, byLot: false };
  if (game.setup || game.moveCount > 0) return { opener: Round.start(game, 0).toAct ?? 0, byLot: false };
  return { opener: pick(seededRandom(seed), [0, 1]), byLot: true };
}
