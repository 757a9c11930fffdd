import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { formatPoint } from '../game/notation.js';
import type { Point } from '../game/types.js';
import type { SearchRequest } from '../search/types.js';
import { isAmong } from './fallback.js';
import type { TurnOptions } from './types.js';

/** Puts a game and a caller's wishes in the terms of the search, which knows no opening rule. */
export function requestFor(game: Game, options: TurnOptions): SearchRequest {
  if (game.result) throw new InputError('the game has ended, so there is no move to find', 'game-over');
  const { exclude, lines, distinct, depth, nodes, seed, timeMs, budget } = options;
  const time = budget ?? (timeMs === undefined ? undefined : { targetMs: timeMs, limitMs: timeMs });
  return {
    position: game.snapshot(),
    only: firstStones(game, options),
    exclude,
    lines,
    distinct,
    depth,
    nodes,
    seed,
    time,
  };
}

function firstStones(game: Game, { only, exclude }: TurnOptions): Point[] | undefined {
  for (const point of only ?? []) {
    const ban = game.ban(point);
    const fault = game.whyIllegal(point) ?? (ban && `the point is forbidden (${ban})`);
    if (fault)
      throw new InputError(
        `${formatPoint(point, game.size, game.coords)} cannot be played: ${fault}`,
        'illegal-move',
      );
  }
  const points = only ?? (game.restrictions().length > 0 ? game.legalPoints() : undefined);
  const left = points?.filter((point) => !isAmong(point, exclude));
  if (left?.length === 0) throw new InputError('every point that could be played is excluded');
  return left;
}
