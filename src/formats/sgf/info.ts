/** A game's facts as SGF properties, and back. `5A` is that of Renju's sites; those with an X are our own. */

import { InputError } from '../../game/errors.js';
import type { Point } from '../../game/types.js';
import { type GameInfo, type GameRecord, mainLine } from '../../record/record.js';
import { formatSwaps, parseOffers, parseSwaps } from '../facts.js';
import { readCount } from './notes.js';
import { listProperty, type Properties, pairProperty, property, take } from './properties.js';
import { type SgfValues, usualFirstColour } from './values.js';

/** `RE` and `5A` are among them only when they mean nothing to us. */
const TAGS = 'GN EV RO DT PC GC SO AN US CP ON TM OT BR WR BT WT TE RE 5A'.split(' ');
const OTHER_COLOUR: Readonly<Record<string, string>> = { BR: 'WR', WR: 'BR', BT: 'WT', WT: 'BT' };

/** How managers mark the stones that they placed. */
const OPENING_COMMENT = /^opening( move)?$/im;

export const INFO_PROPERTIES: readonly string[] = [...TAGS, 'PB', 'PW', 'XO', 'XW', 'XN', 'XI'];

export function readInfo(head: Properties, record: GameRecord, values: SgfValues): GameInfo {
  const optional = <T>(name: string, read: (text: string) => T): T | undefined =>
    values.optional(name, head.get(name)?.[0], read);
  const [first, second] = values.reordered(take(head, 'PB'), take(head, 'PW'));
  const result = readResult(head.get('RE')?.[0] ?? '', values);
  const offers = readOffers(head.get('5A') ?? [], values);
  if (result) head.delete('RE');
  if (offers) head.delete('5A');

  const isRecoloured = values.firstColour !== usualFirstColour(record.rule);
  const tags = TAGS.map((name) => [(isRecoloured && OTHER_COLOUR[name]) || name, head.get(name)?.join('\n')]);
  const extras = head.get('XI')?.map((text) => [text.split(':', 1)[0], text.replace(/^[^:]*:?/, '')]);
  return {
    players: { first, second },
    result,
    openingStones: optional('XO', readCount) ?? commentedOpeningStones(record),
    swaps: optional('XW', readSwaps),
    offers,
    offerCount: optional('XN', readCount),
    tags: Object.fromEntries(tags.filter(([, text]) => text)),
    extras: extras && Object.fromEntries(extras),
  };
}

export function writeInfo(record: GameRecord, values: SgfValues): string {
  const {
    players,
    result,
    openingStones,
    swaps,
    offers = [],
    offerCount,
    tags = {},
    extras = {},
  } = record.info;
  const facts: Record<string, string | undefined> = {
    [`P${values.colourOf('first')}`]: players?.first,
    [`P${values.colourOf('second')}`]: players?.second,
    ...tags,
    ...(result && { RE: result.winner ? `${values.colourOf(result.winner)}+${result.by ?? ''}` : '0' }),
    ...(offers.length > 0 && { '5A': undefined }),
    XO: openingStones && openingStones !== commentedOpeningStones(record) ? String(openingStones) : undefined,
    XW: formatSwaps(swaps),
    XN: offerCount?.toString(),
  };
  return [
    ...Object.entries(facts).map(([name, text]) => property(name, text || undefined)),
    listProperty(
      '5A',
      offers.map((point) => values.textOf(point)),
    ),
    pairProperty(
      'XI',
      Object.entries(extras).map(([name, text]) => [name.replaceAll(':', ' '), text]),
    ),
  ].join('');
}

/** Some sites write a draw as `B+Draw`. */
function readResult(text: string, values: SgfValues): GameInfo['result'] {
  if (/^\s*(0|(?:[BW]\+\s*)?(?:draw|jigo|tie)|1\/2-1\/2|0\.5-0\.5)\s*$/i.test(text)) return { winner: null };
  const win = /^\s*([BW])\+(.*)/is.exec(text);
  return win ? { winner: values.sideOf(win[1]), by: win[2].trim() } : undefined;
}

/** As SGF's points, or by name as in `5A[j7,g7]`. */
function readOffers(texts: readonly string[], values: SgfValues): Point[] | undefined {
  const words = texts.flatMap((text) => text.match(/[^\s,;]+/g) ?? []);
  const points = words.flatMap((word) => values.findPoint(word) ?? parseOffers(word, values.size));
  return points.length > 0 && points.every((point) => point !== undefined) ? points : undefined;
}

function readSwaps(text: string): GameInfo['swaps'] {
  const swaps = parseSwaps(text);
  if (!swaps) throw new InputError('it takes R or - for each chance to swap');
  return swaps;
}

function commentedOpeningStones(record: GameRecord): number | undefined {
  const last = mainLine(record).findLastIndex(({ comment }) => comment && OPENING_COMMENT.test(comment));
  return last < 0 ? undefined : last + 1;
}
