/** Stones set by hand as SGF properties, and back. `XC` and `XL` are our own. */

import { InputError } from '../../game/errors.js';
import type { BySide } from '../../game/types.js';
import type { BoardEdit } from '../../record/record.js';
import { listProperty, type Properties, property, take } from './properties.js';
import type { SgfValues } from './values.js';

const STONE_LISTS = ['AB', 'AW', 'AE'];

/** Takes the edit's properties out of the node's. */
export function takeEdit(
  properties: Properties,
  values: SgfValues,
  isBeforeMoves: boolean,
): BoardEdit | undefined {
  const hasStones = STONE_LISTS.some((name) => properties.has(name));
  if (!hasStones && !properties.has('PL')) return undefined;
  const toMove = values.optional('PL', take(properties, 'PL'), (colour) => values.sideOf(colour));
  // In mid-game, `PL` alone only repeats whose turn it is.
  if (!hasStones && !(isBeforeMoves && toMove)) return undefined;

  const [black, white, empty] = STONE_LISTS.map((name) => {
    const texts = properties.get(name) ?? [];
    properties.delete(name);
    return texts.flatMap((text) => values.range(name, text));
  });
  const [first, second] = values.reordered(black, white);
  const captured = values.optional('XC', take(properties, 'XC'), (text) => readCaptured(text, values));
  const stonesLeft = values.optional('XL', take(properties, 'XL'), readStonesLeft);
  return {
    first,
    second,
    empty,
    ...(toMove && { toMove }),
    ...(captured && { captured }),
    ...(stonesLeft && { stonesLeft }),
  };
}

export function writeEdit(edit: BoardEdit, values: SgfValues): string {
  const { toMove, captured, stonesLeft } = edit;
  const { captures, stonesPerTurn } = values.rule;
  const lists = [...values.reordered(edit.first, edit.second), edit.empty];
  const stones = lists.map((points, index) =>
    listProperty(
      STONE_LISTS[index],
      points.map((point) => values.textOf(point)),
    ),
  );
  return [
    ...stones,
    property('PL', toMove && values.colourOf(toMove)),
    property(
      'XC',
      captures && captured ? values.reordered(captured.first, captured.second).join(':') : undefined,
    ),
    property('XL', stonesPerTurn > 1 ? stonesLeft?.toString() : undefined),
  ].join('');
}

function readCaptured(text: string, values: SgfValues): BySide<number> {
  const counts = /^(\d{1,3}):(\d{1,3})$/.exec(text);
  if (!counts) throw new InputError('it takes two counts, as in XC[2:0]');
  const [first, second] = values.reordered(Number(counts[1]), Number(counts[2]));
  return { first, second };
}

function readStonesLeft(text: string): number {
  if (text !== '1' && text !== '2') throw new InputError('a turn has 1 or 2 stones left');
  return Number(text);
}
