// What the network added to the policy of each listed move, in the positions that were ranked lately. Each depth of a
// search ranks those of the last again, which would otherwise be a quarter of the network's work.
// The records follow each other round a ring, and an index finds them. Each starts with its position's key, so that
// the key is the first thing to be overwritten.
import { MATCH_INDEX, MATCH_INDEX_ENTRIES, MATCH_RING, MATCH_RING_BYTES } from '../layout';
import { frame } from './frame';

const KEY_BYTES = 8;

let next: i32 = 0;

export function forgetMatches(): void {
  memory.fill(MATCH_INDEX, 0, MATCH_INDEX_ENTRIES << 2);
}

function indexAddress(): i32 {
  return MATCH_INDEX + ((<i32>frame.key & (MATCH_INDEX_ENTRIES - 1)) << 2);
}

/** The address of this position's matches, or 0. A position always lists the same moves, in the same order. */
export function cachedMatches(): i32 {
  const matches = load<i32>(indexAddress());
  return matches !== 0 && load<u64>(matches - KEY_BYTES) === frame.key ? matches : 0;
}

/** Makes room for this position's matches, and returns its address. */
export function newMatches(count: i32): i32 {
  const bytes = KEY_BYTES + ((count * 2 + 7) & ~7);
  if (next + bytes > MATCH_RING_BYTES) next = 0;
  const matches = MATCH_RING + next + KEY_BYTES;
  next += bytes;
  store<u64>(matches - KEY_BYTES, frame.key);
  store<i32>(indexAddress(), matches);
  return matches;
}
