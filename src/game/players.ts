/** One of the two at the board. Colours can change hands, so clocks and totals follow the player. */
export type Player = 0 | 1;

export type ByPlayer<T> = readonly [T, T];

export function otherPlayer(player: Player): Player {
  return player === 0 ? 1 : 0;
}

export function byPlayer<T>(value: (player: Player) => T): ByPlayer<T> {
  return [value(0), value(1)];
}

/** Who sits in a player's place. */
export type Seat = 'person' | 'engine';

/** How a round can end off the board. */
export interface Forfeit {
  readonly loser: Player;
  readonly by: 'time' | 'resignation';
}

export function nameOf(player: Player, seats: ByPlayer<Seat>): string {
  const isPerson = seats[player] === 'person';
  if (seats[0] !== seats[1]) return isPerson ? 'You' : 'Tessera';
  return `${isPerson ? 'Player' : 'Tessera'} ${player + 1}`;
}

/** Whether `nameOf` calls an engine's seat so. */
export function isEngineName(name: string): boolean {
  return /^Tessera( [12])?$/.test(name);
}
