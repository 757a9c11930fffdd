/** No one search is best for every position, so several take turns, with more nodes each time round. */

const FIRST_SLICE = 500;

/** Goes on with a search for some multiple of `slice` nodes. Undefined: it has no final outcome yet. */
export type Attempt = (slice: number) => number | undefined;

export function takeTurns(attempts: readonly Attempt[], firstSlice = FIRST_SLICE): number {
  for (let slice = firstSlice; ; slice *= 2) {
    for (const attempt of attempts) {
      const outcome = attempt(slice);
      if (outcome !== undefined) return outcome;
    }
  }
}

/** For a search whose failure settles nothing. */
export function forWinsOnly(attempt: Attempt): Attempt {
  return (slice) => {
    const outcome = attempt(slice);
    return outcome !== undefined && outcome > 0 ? outcome : undefined;
  };
}
