import { isAmong } from '../engine/fallback.js';
import type { Game } from '../game/game.js';
import { distinctPoints } from '../game/offers.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import { EVERY_MOVE, OFFERS } from './facts.js';
import { nextHashes } from './hash.js';
import { PositionKey } from './key.js';

/** A fact's name for the moves that a search of `only` these weighs. Undefined for a choice that has no name. */
export function scopeOf(game: Game, only?: readonly Point[]): string | undefined {
  const isFifthDue = game.rule.renjuBans && game.stones('first').length + game.stones('second').length === 4;
  if (only && isFifthDue && isSetOfOffers(game, only)) return OFFERS;
  if (only && !standForAll(game, only)) return undefined;
  return game.restrictions().join('; ') || EVERY_MOVE;
}

/** The first of each set of lines whose first stones are mirror images. */
export function distinctLines<L extends Line>(game: Game, lines: readonly L[]): L[] {
  const hashes = lines.map(({ moves }) => PositionKey.of(game.play(moves[0])).hash);
  return lines.filter((_, index) => hashes.indexOf(hashes[index]) === index);
}

/** No two of them clash, and every other point clashes with one. */
function isSetOfOffers(game: Game, points: readonly Point[]): boolean {
  return (
    distinctPoints(game, points).length === 0 && distinctPoints(game, [], points).length === points.length
  );
}

/** Whether every move is one of these points, or a mirror image of one. */
function standForAll(game: Game, points: readonly Point[]): boolean {
  const moves = nextHashes(game);
  const covered = new Set(moves.filter(({ point }) => isAmong(point, points)).map(({ hash }) => hash));
  return moves.every(({ point, hash }) => covered.has(hash) || !game.allows(point));
}
