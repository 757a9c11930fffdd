/** One of the two at the board. Colours can change hands, so clocks and totals follow the player. */
export type Player = 0 | 1;

export type ByPlayer<T> = readonly [T, T];

export function otherPlayer(player: Player): Player {
  return player === 0 ? 1 : 0;
}

export function byPlayer<T>(value: (player: Player) => T): ByPlayer<T> {
  return [value(0), value(1)];
}
