/** A position as the fragment of an address: `#v=1&rule=pente&moves=j10k10`. */

import { atPlace, InputError, quoted } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { formatMove, formatSize, parseMoves, parsePoints, parseSize } from '../game/notation.js';
import { parseRule } from '../game/rules.js';
import { bySide, SIDES } from '../game/sides.js';
import type { Move, Setup, Size } from '../game/types.js';
import { addLine, emptyRecord } from '../record/draft.js';
import type { GameRecord } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { refuseNewer } from '../record/versions.js';
import type { ReadOptions } from './collection.js';

const VERSION = '1';
const MAX_LENGTH = 100_000;
const SETUP_KEYS = ['first', 'second', 'to-move', 'captured', 'stones-left'] as const;
const KEYS = ['v', 'rule', 'size', 'moves', ...SETUP_KEYS] as const;

type Fields = Partial<Record<(typeof KEYS)[number], string>>;

export function linkOf({ rule, size, setup, moves }: Game): string {
  const joined = (list: readonly Move[]): string => list.map((move) => formatMove(move, size)).join('');
  const fields: Fields = {
    v: VERSION,
    rule: rule.name,
    size: formatSize(size) === formatSize(rule.size) ? undefined : formatSize(size),
    ...(setup && {
      ...bySide((side) => joined(setup[side])),
      'to-move': setup.toMove,
      captured: rule.captures ? `${setup.captured.first},${setup.captured.second}` : undefined,
      'stones-left': rule.stonesPerTurn > 1 ? setup.stonesLeft?.toString() : undefined,
    }),
    moves: joined(moves),
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return `#${given.map((field) => field.join('=')).join('&')}`;
}

export function gameOfLink(link: string): Game {
  const record = recordOfLink(link);
  return atPlace('the address', () => replayRecord(record).game);
}

/** Every field may be left out, and text with no name is the moves: `#h8i9`. */
export function recordOfLink(link: string, options: ReadOptions = {}): GameRecord {
  return atPlace('the address', () => {
    const fields = fieldsOf(link);
    refuseNewer('a link', fields.v, Number(VERSION));
    if (fields.v && fields.v !== VERSION) throw new InputError(`there is no version ${quoted(fields.v)}`);
    const rule = fields.rule ? parseRule(fields.rule) : undefined;
    const stated = { rule, size: fields.size ? parseSize(fields.size) : rule?.size };
    const record = emptyRecord(options, stated);
    addLine(record.root, parseMoves(fields.moves ?? '', record.size));
    return SETUP_KEYS.some((key) => key in fields)
      ? { ...record, setup: setupOf(fields, record.size) }
      : record;
  });
}

/** Not `URLSearchParams`, which would read the plus of `ninuki+points` as a space. */
function fieldsOf(link: string): Fields {
  if (link.length > MAX_LENGTH) throw new InputError(`longer than the limit of ${MAX_LENGTH} characters`);
  const fields: Fields = {};
  for (const part of link.replace(/^#/, '').split('&').filter(Boolean)) {
    const [, name = 'moves', value] = /^(?:([^=]*)=)?(.*)$/s.exec(decodedPart(part)) ?? [];
    const key = KEYS.find((known) => known === name.trim().toLowerCase());
    if (!key) throw new InputError(`unknown field ${quoted(name)}; the fields are ${KEYS.join(', ')}`);
    if (key in fields) throw new InputError(`${key} is given twice`);
    fields[key] = value.trim().toLowerCase();
  }
  return fields;
}

export function decodedPart(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new InputError(`${quoted(text)} has a broken % escape`);
  }
}

function setupOf(fields: Fields, size: Size): Setup {
  const toMove = SIDES.find((side) => side === fields['to-move']);
  if (!toMove) throw new InputError('placed stones need to-move=first or to-move=second');
  const [, first, second] = /^(\d{1,4}),(\d{1,4})$/.exec(fields.captured ?? '0,0') ?? [];
  if (!first) throw new InputError('captured takes two numbers, such as 4,2');
  const left = fields['stones-left'];
  if (left && left !== '1' && left !== '2') throw new InputError('stones-left is 1 or 2');
  return {
    ...bySide((side) => atPlace(side, () => parsePoints(fields[side] ?? '', size))),
    toMove,
    captured: { first: Number(first), second: Number(second) },
    stonesLeft: left ? Number(left) : undefined,
  };
}
