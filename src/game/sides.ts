import type { BySide, Rule, Side } from './types.js';

export const SIDES: readonly Side[] = ['first', 'second'];

export function opponent(side: Side): Side {
  return side === 'first' ? 'second' : 'first';
}

export function bySide<T>(value: (side: Side) => T): BySide<T> {
  return { first: value('first'), second: value('second') };
}

/** What people call a side under this rule. */
export function colourName(rule: Rule, side: Side): 'Black' | 'White' {
  return rule.colours[side] === 'black' ? 'Black' : 'White';
}

/** Who places the stone with this index, counted from 0 on an empty board. */
export function sideOfStone(rule: Rule, index: number): Side {
  return Math.ceil(index / rule.stonesPerTurn) % 2 === 0 ? 'first' : 'second';
}
