import type { Rule } from '../game/types.js';
import {
  BREAKABLE_FIVE,
  CLOSED_FIVE_FAILS,
  NO_DOUBLE_FOUR,
  NO_DOUBLE_THREE,
  OVERLINE_WINS,
  RENJU_BANS,
  SIX_IN_A_ROW,
  WEDGE_ILLEGAL,
  WEDGE_VANISHES,
} from '../kernels/patterns.js';

/** A rule as the bits that the kernels read. */
export function traitsOf(rule: Rule): number {
  const traits: [number, boolean | undefined][] = [
    [OVERLINE_WINS, rule.overlineWins.first],
    [OVERLINE_WINS << 1, rule.overlineWins.second],
    [CLOSED_FIVE_FAILS, rule.closedFiveFails],
    [RENJU_BANS, rule.renjuBans],
    [NO_DOUBLE_THREE, rule.illegalForks.doubleThree],
    [NO_DOUBLE_FOUR, rule.illegalForks.doubleFour],
    [SIX_IN_A_ROW, rule.rowLength === 6],
    [WEDGE_VANISHES, rule.captures?.intoCapture === 'vanishes'],
    [WEDGE_ILLEGAL, rule.captures?.intoCapture === 'illegal'],
    [BREAKABLE_FIVE, rule.captures?.breakableFive],
  ];
  return traits.reduce((bits, [bit, holds]) => (holds ? bits | bit : bits), 0);
}

export function captureLengthsOf(rule: Rule): number {
  return rule.captures?.lengths.reduce((bits, length) => bits | (1 << length), 0) ?? 0;
}
