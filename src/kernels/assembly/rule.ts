import {
  BARRING_TRAITS,
  BREAKABLE_FIVE,
  NO_DOUBLE_FOUR,
  NO_DOUBLE_THREE,
  OVERLINE_WINS,
  RENJU_BANS,
  WEDGE_ILLEGAL,
  WEDGE_VANISHES,
} from '../patterns';

export let traits: i32 = 0;
/** Bit n is set when a run of n stones can be taken. */
export let captureLengths: i32 = 0;
export let captureGoal: i32 = 0;

export function storeRule(newTraits: i32, lengths: i32, goal: i32): void {
  traits = newTraits;
  captureLengths = lengths;
  captureGoal = goal;
}

export function has(trait: i32): bool {
  return (traits & trait) !== 0;
}

export function hasCaptures(): bool {
  return captureLengths !== 0;
}

export function overlineWins(side: i32): bool {
  return has(OVERLINE_WINS << side);
}

export function isUnderBans(side: i32): bool {
  return side === 0 && has(RENJU_BANS);
}

export function barsPoints(): bool {
  return has(BARRING_TRAITS);
}

/** A shape, once made, stays and can be completed, so some wins can be read off the flags. */
export function shapesAreSafe(): bool {
  return !hasCaptures() && !has(NO_DOUBLE_THREE | NO_DOUBLE_FOUR);
}

/** A point flagged as winning may not win, and a stone that is not in its line may spoil it. */
export function winsAreDoubtful(): bool {
  return has(WEDGE_VANISHES | WEDGE_ILLEGAL | BREAKABLE_FIVE);
}
