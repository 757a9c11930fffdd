import type { Rule, Size } from '../game/types.js';

interface Variant {
  readonly rule: Rule;
  readonly size: Size;
}

export interface Assumptions {
  /** What the user is known to work on, the likeliest first, as a database's rules are. */
  readonly assumed?: readonly Variant[];
}

/** For moves that name no rule: the `usual` one, unless only others are assumed for a board of this size. */
export function assumedVariant({ assumed = [] }: Assumptions, usual: Rule, size?: Size): Variant {
  const isOn = (board: Size, other: Size): boolean =>
    board.width === other.width && board.height === other.height;
  const fitting = assumed.filter((each) => !size || isOn(each.size, size));
  const hasUsual = fitting.some(
    (each) => each.rule.name === usual.name && isOn(each.size, size ?? usual.size),
  );
  return hasUsual || fitting.length === 0 ? { rule: usual, size: size ?? usual.size } : fitting[0];
}
