/** A node's notes as SGF properties, and back. `XS` and `XT` are our own. */

import { InputError } from '../../game/errors.js';
import type { Flaw, Label, Mark, Notes } from '../../record/record.js';
import { listProperty, pairProperty, property } from './properties.js';
import type { SgfValues } from './values.js';

const SHAPES = new Map<string, Mark['shape']>([
  ['CR', 'circle'],
  ['SQ', 'square'],
  ['TR', 'triangle'],
  ['MA', 'cross'],
]);
const FLAWS: Readonly<Record<Flaw, string>> = { inaccuracy: 'DO[]', mistake: 'BM[1]', blunder: 'BM[2]' };

/** How match managers write a move's time. */
const TIME_COMMENT = /^(\d{1,12})ms$/;

/** What one property says. Any that we do not know is kept as it is. */
export function readNote(name: string, texts: readonly string[], values: SgfValues): Notes {
  const shape = SHAPES.get(name);
  if (shape) {
    const points = texts.flatMap((text) => values.optional(name, text, () => values.range(name, text)) ?? []);
    return { marks: points.map((point) => ({ point, shape })) };
  }
  switch (name) {
    case 'C': {
      const comment = texts.filter(Boolean).join('\n');
      const time = TIME_COMMENT.exec(comment)?.[1];
      return time ? { timeMs: Number(time) } : { comment };
    }
    case 'N':
      return { title: texts.join(' ') };
    case 'LB':
      return {
        labels: texts.flatMap((text) => values.optional(name, text, () => labelOf(text, values)) ?? []),
      };
    case 'HO':
      return { marked: true };
    case 'XS':
      return { isStart: true };
    case 'XT':
      return { timeMs: values.optional(name, texts[0], readCount) };
    case 'DO':
      return { flaw: 'inaccuracy' };
    case 'BM':
      return { flaw: texts[0] === '2' ? 'blunder' : 'mistake' };
    default:
      return { properties: { [name]: texts } };
  }
}

/** Most nodes are a move and nothing else. */
function isBare(node: Notes): boolean {
  for (const field in node) if (field !== 'move' && field !== 'side' && field !== 'children') return false;
  return true;
}

export function writeNotes(notes: Notes, values: SgfValues): string {
  if (isBare(notes)) return '';
  const { title, comment, labels = [], marks = [], marked, isStart, flaw, timeMs, properties = {} } = notes;
  const time = timeMs === undefined ? undefined : String(Math.round(timeMs));
  const pointsWith = (shape: Mark['shape']): string[] =>
    marks.filter((mark) => mark.shape === shape).map(({ point }) => values.textOf(point));
  return [
    flaw ? FLAWS[flaw] : '',
    marked ? 'HO[1]' : '',
    isStart ? 'XS[]' : '',
    property('N', title || undefined),
    pairProperty(
      'LB',
      labels.map(({ point, text }) => [values.textOf(point), text]),
    ),
    ...Array.from(SHAPES, ([name, shape]) => listProperty(name, pointsWith(shape))),
    ...Object.entries(properties).map(([name, texts]) => listProperty(name, texts)),
    comment ? property('XT', time) + property('C', comment) : property('C', time && `${time}ms`),
  ].join('');
}

export function readCount(text: string): number {
  if (!/^\s*\d{1,12}\s*$/.test(text)) throw new InputError('it takes a whole number');
  return Number(text);
}

function labelOf(text: string, values: SgfValues): Label {
  const point = values.findPoint(text.slice(0, 2));
  if (!point) throw new InputError('a label starts with a point of the board');
  return { point, text: text.slice(3) };
}
