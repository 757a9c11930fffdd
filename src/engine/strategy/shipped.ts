import type { Game } from '../../game/game.js';

const SIZE = 15;
const CENTRE = { x: 7, y: 7 };

/** By rule: the files in `openings/`. Each starts in the centre of a 15x15 board. */
export const STRATEGY_NAMES: ReadonlyMap<string, string> = new Map(
  ['freestyle', 'standard'].map((rule) => [rule, `${rule}-${SIZE}.strategy`]),
);

/** The strategy that may hold a position, told without reading it. */
export function strategyNameFor(game: Game): string | undefined {
  const { rule, size, toMove } = game;
  const name = STRATEGY_NAMES.get(rule.name);
  if (!name || size.width !== SIZE || size.height !== SIZE || toMove !== 'first' || game.result)
    return undefined;
  return game.at(CENTRE) === 'first' || game.stones('second').length === 0 ? name : undefined;
}
