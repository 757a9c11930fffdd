// Values that were worked out lately. Each depth of a search comes back to the positions of the last.
import { VALUE_CACHE, VALUE_CACHE_ENTRIES } from '../layout';
import { frame } from './frame';

export const NOT_CACHED = -0x8000;

/** An entry is the key's high 48 bits over the value. */
function entryAddress(): i32 {
  return VALUE_CACHE + ((<i32>frame.key & (VALUE_CACHE_ENTRIES - 1)) << 3);
}

export function forgetValues(): void {
  memory.fill(VALUE_CACHE, 0, VALUE_CACHE_ENTRIES << 3);
}

export function cachedValue(): i32 {
  const entry = load<u64>(entryAddress());
  return (entry ^ frame.key) >> 16 === 0 ? <i32>(<i16>entry) : NOT_CACHED;
}

/** Returns the value, as far as 16 bits hold it. */
export function cacheValue(value: i32): i32 {
  const held = min(max(value, NOT_CACHED + 1), 0x7fff);
  store<u64>(entryAddress(), ((frame.key >> 16) << 16) | <u64>(held & 0xffff));
  return held;
}
