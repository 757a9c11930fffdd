import { CAPTURE_CODES, CODES, QUIET_CODES, ROW_CODES, ROW_PATTERNS } from '../kernels/patterns.js';

function numberPatterns(): number[][] {
  const codes: number[][] = [];
  for (let a = 0; a < ROW_PATTERNS; a++)
    for (let b = 0; b <= a; b++)
      for (let c = 0; c <= b; c++) for (let d = 0; d <= c; d++) codes.push([a, b, c, d]);
  return [...codes, ...codes.slice(0, CAPTURE_CODES)];
}

/** For each code, its four patterns, the strongest first. */
export const PATTERNS_OF_CODE: readonly (readonly number[])[] = numberPatterns();

export function isCaptureCode(code: number): boolean {
  return code >= ROW_CODES && code < CODES;
}

/** Empty ground has these codes. They count for nothing, so that one network serves every size of board. */
export function isQuietCode(code: number): boolean {
  return code < QUIET_CODES || code === ROW_CODES;
}
