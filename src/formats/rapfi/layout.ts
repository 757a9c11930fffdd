/** Rapfi's `.db` holds positions, not games: a count, and then a key and a body for each, little-endian. */

import { FREESTYLE, RENJU, STANDARD } from '../../game/rules.js';
import type { Rule, Setup, Size } from '../../game/types.js';
import type { Label } from '../../record/record.js';

export interface RapfiRecord {
  readonly rule: Rule;
  readonly size: Size;
  readonly setup: Setup;
  /** For the side that has just moved: `w`, `l`, `d`, another mark, or none. */
  readonly label: string;
  /** For the side to move. */
  readonly value: number;
  readonly depth: number;
  readonly bound: (typeof BOUNDS)[number];
  readonly comment: string;
  readonly labels: readonly Label[];
}

/** By their numbers in a key. */
export const RAPFI_RULES: readonly Rule[] = [FREESTYLE, STANDARD, RENJU];
export const BOUNDS = ['none', 'upper', 'lower', 'exact'] as const;

/** A mate in n stones is worth `MATE - n`, and one of unknown length `LONGEST_MATE`. */
export const MATE = 30_000;
export const LONGEST_MATE = 29_500;
export const MAX_EVALUATION = 6000;
export const MAX_RAPFI_SIDE = 22;

/** The rule, the width and the height; two bytes for each stone follow. */
export const KEY_HEAD_BYTES = 3;
/** The label, the value, and the depth with its bound; the text follows. */
export const BODY_HEAD_BYTES = 5;
export const UNDECIDED = 0xff;
/** Both bytes of the entry that pads a colour's stones after a pass. */
export const PADDING = 0xff;

/** The text of a first record with no board. Without it the texts are in the author's code page. */
export const UTF8_NOTICE = 'charset="UTF-8"';
/** The points' texts come first, between these two, one to a line after a digit each for x and y. */
export const LABELS_START = '@BTXT@';
export const LABELS_END = '\b';
export const COORDINATE_RADIX = 36;
