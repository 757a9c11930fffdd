/**
 * A row zone says which other positions a win serves. It has three parts, and in each a set bit is a demand, so
 * two zones merge by OR.
 *
 * - For each row of five, its **slack**: how many more of the defender's stones it may hold, unless it gains one
 *   of the attacker's. Of the row's four bits, bit k is set if the slack is k or less.
 * - The cells that must stay **empty**.
 * - The **ends** of the winning rows, where a further stone of the attacker's would make an overline.
 *
 * Any of the defender's stones may be missing.
 */

export type RowZone = Int32Array;

export const NO_SLACK = 15;
const LOW_THREE_BITS = 0x77777777;

/** Where the parts of a zone start, in words. */
export interface ZoneLayout {
  readonly empty: number;
  readonly ends: number;
  readonly length: number;
  /** The words in a set of cells. */
  readonly cellWords: number;
}

export function zoneLayout(rowCount: number, area: number): ZoneLayout {
  const [empty, cellWords] = [Math.ceil(rowCount / 8), Math.ceil(area / 32)];
  return { empty, ends: empty + cellWords, length: empty + 2 * cellWords, cellWords };
}

export function slackBits(words: Int32Array, start: number, row: number): number {
  return (words[start + (row >> 3)] >>> ((row & 7) << 2)) & 15;
}

export function addSlackBits(zone: RowZone, row: number, bits: number): void {
  zone[row >> 3] |= bits << ((row & 7) << 2);
}

/** Up to eight rows, each with one stone less to spare. A row with no limit has none afterwards. */
export function lessSlack(word: number): number {
  return word | ((word >>> 1) & LOW_THREE_BITS);
}

export function hasCell(words: Int32Array, start: number, cell: number): boolean {
  return ((words[start + (cell >> 5)] >>> (cell & 31)) & 1) !== 0;
}

export function addCell(words: Int32Array, start: number, cell: number): void {
  words[start + (cell >> 5)] |= 1 << (cell & 31);
}

export function merge(zone: RowZone, other: Int32Array): void {
  for (let word = 0; word < other.length; word++) zone[word] |= other[word];
}
