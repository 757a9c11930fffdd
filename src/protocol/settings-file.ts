/** `tessera.json`, for managers that pass no arguments. A schema library would slow the first move. */

import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { atPlace, InputError, quoted } from '../game/errors.js';
import { parseRule } from '../game/rules.js';
import { checkLevel } from '../play/levels.js';
import { refuseNewer } from '../record/versions.js';
import type { Settings } from './settings.js';

const VERSION = 1;
/** The parser recurses at each. */
const MAX_BRACKETS = 1000;

const FIELDS = new Map<string, (value: string) => Settings>([
  ['rule', (value) => ({ rule: parseRule(value) })],
  ['threads', (value) => ({ threads: wholeNumber(value) })],
  ['hash', (value) => ({ hash: wholeNumber(value) })],
  ['book', (value) => ({ book: yesOrNo(value) })],
  ['messages', (value) => ({ messages: yesOrNo(value) })],
  ['weights', (value) => ({ weights: value || undefined })],
  ['database', (value) => ({ database: value || undefined })],
  ['level', (value) => ({ level: checkLevel(wholeNumber(value)) })],
  ['pondering', (value) => ({ pondering: yesOrNo(value) })],
  ['version', checkVersion],
]);

/** A comment may also start with `#`, outside a string. */
const STRING_OR_HASH = /"(?:[^"\\\n]|\\.)*"?|#/g;

export interface SettingsFile {
  readonly settings: Settings;
  /** What the user should know, although the file can be used. */
  readonly notes?: readonly string[];
  /** Why the file could not be used. */
  readonly fault?: string;
}

export function parseSettings(text: string): SettingsFile {
  const settings: Settings = {};
  const notes: string[] = [];
  for (const [key, value] of Object.entries(parseObject(text))) {
    const read = FIELDS.get(key.trim().toLowerCase());
    if (!read)
      notes.push(`the setting ${quoted(key)} is ignored; the keys are ${[...FIELDS.keys()].join(', ')}`);
    if (!read || value === null) continue;
    if (typeof value === 'object') throw new InputError(`${key}: expected a single value`);
    Object.assign(
      settings,
      atPlace(key, () => read(String(value).trim())),
    );
  }
  return { settings, notes };
}

function parseObject(text: string): object {
  if (text.split(/[[{]/).length > MAX_BRACKETS) throw new InputError(`more than ${MAX_BRACKETS} brackets`);
  const faults: ParseError[] = [];
  const commented = text.replace(STRING_OR_HASH, (found) => (found === '#' ? '//' : found));
  const json: unknown = parse(commented, faults, { allowTrailingComma: true, allowEmptyContent: true });
  if (faults.length > 0) {
    const line = commented.slice(0, faults[0].offset).split('\n').length;
    throw new InputError(`line ${line}: not valid JSON (${printParseErrorCode(faults[0].error)})`);
  }
  if (json === undefined) return {};
  if (typeof json === 'object' && json !== null && !Array.isArray(json)) return json;
  throw new InputError('expected an object, such as {"threads": 2}');
}

function wholeNumber(value: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(value)) throw new InputError(`${quoted(value)} is not a whole number above 0`);
  return Number(value);
}

function yesOrNo(value: string): boolean {
  if (!/^(true|false|1|0)$/i.test(value)) throw new InputError(`${quoted(value)} is neither true nor false`);
  return /^(true|1)$/i.test(value);
}

function checkVersion(value: string): Settings {
  refuseNewer('a file', wholeNumber(value), VERSION);
  return {};
}
