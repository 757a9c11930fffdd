/** Milliseconds on a steady clock that every thread reads alike. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** A longer delay overflows `setTimeout`, which then fires at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** Calls `action` after `delayMs`, unless the function returned is called first. */
export function after(delayMs: number, action: () => void): () => void {
  const timer = setTimeout(action, Math.min(Math.max(delayMs, 0), LONGEST_DELAY_MS));
  return () => clearTimeout(timer);
}
