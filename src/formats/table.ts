/** Every format of games: what it is called, how its files' names end, and what Tessera can write in it. */

import { InputError } from '../game/errors.js';
import { PARTS, type RecordPart } from './parts.js';

interface FormatFacts {
  /** For people. */
  readonly title: string;
  /** A new file gets the first. Where two formats share one, it names the earlier. */
  readonly endings: readonly string[];
  readonly isBinary?: boolean;
  /** One file can be written with many games. */
  readonly holdsMany?: boolean;
  /** The rule of a file that names none, if it is not freestyle. */
  readonly customaryRule?: string;
  /** What is written besides the moves of the main line. A format without this is only read. */
  readonly keeps?: readonly RecordPart[];
}

const TABLE = {
  pos: { title: 'Moves as text', endings: ['txt', 'pos'], holdsMany: true, keeps: [] },
  psq: { title: 'Piskvork', endings: ['psq'], keeps: ['rule', 'size', 'times'] },
  sgf: { title: 'SGF', endings: ['sgf'], holdsMany: true, keeps: Object.keys(PARTS) as RecordPart[] },
  renlib: {
    title: 'RenLib',
    endings: ['lib', 'renlib'],
    isBinary: true,
    customaryRule: 'renju',
    keeps: ['size', 'variations', 'gameComment', 'comments', 'titles', 'labels', 'marked', 'start'],
  },
  ascii: { title: 'A diagram as text', endings: ['txt', 'ascii'], keeps: ['rule', 'size'] },
  rif: {
    title: 'RenjuNet',
    endings: ['rif'],
    holdsMany: true,
    keeps: [
      'rule',
      'size',
      'gameComment',
      'players',
      'result',
      'event',
      'facts',
      'offers',
      'swaps',
      'openingStones',
    ],
  },
  pgn: { title: 'PGN', endings: ['pgn'] },
  rec: { title: "Piskvork's rec", endings: ['rec'] },
  sav: { title: "Yixin-Board's sav", endings: ['sav'] },
  offsets: { title: 'Gomocup offsets', endings: [] },
  ccgc: { title: 'Chinese contest records', endings: [] },
  link: { title: 'Links', endings: [] },
  saved: { title: "Tessera's saved games", endings: [] },
  'binary pos': { title: 'Binary pos', endings: ['pos'], isBinary: true },
  zip: { title: 'ZIP', endings: ['zip'], isBinary: true },
} as const satisfies Record<string, FormatFacts>;

export type Format = keyof typeof TABLE;

export type WritableFormat = {
  [Name in Format]: (typeof TABLE)[Name] extends { keeps: unknown } ? Name : never;
}[Format];

export const FORMATS: Readonly<Record<Format, FormatFacts>> = TABLE;

const NAMES = Object.keys(FORMATS) as Format[];

export const WRITABLE_FORMATS: readonly WritableFormat[] = NAMES.filter(isWritable);

/** The format that a name such as `game.lib` asks for. One that is known but only read is refused. */
export function formatOfFileName(path: string): WritableFormat | undefined {
  const ending = /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? '';
  const format = NAMES.find((name) => FORMATS[name].endings.includes(ending));
  if (format === undefined || isWritable(format)) return format;
  const endings = new Set(WRITABLE_FORMATS.map((name) => `.${FORMATS[name].endings[0]}`));
  throw new InputError(
    `${path}: Tessera reads .${ending} files, but does not write them; it writes ${[...endings].join(', ')}`,
  );
}

function isWritable(format: Format): format is WritableFormat {
  return FORMATS[format].keeps !== undefined;
}
