/** `tessera.json`, for managers that pass no arguments. A schema library would slow the first move. */

import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { atPlace, InputError, quoted } from '../game/errors.js';
import { parseRule } from '../game/rules.js';
import { readText } from '../hosts/files.js';
import type { Settings } from './settings.js';

const FILE_NAME = 'tessera.json';
const VERSION = 1;
const MAX_BYTES = 2 ** 20;

const FIELDS = new Map<string, (value: string) => Settings>([
  ['rule', (value) => ({ rule: parseRule(value) })],
  ['threads', (value) => ({ threads: wholeNumber(value) })],
  ['hash', (value) => ({ hash: wholeNumber(value) })],
  ['book', (value) => ({ book: yesOrNo(value) })],
  ['messages', (value) => ({ messages: yesOrNo(value) })],
  ['version', checkVersion],
]);

/** People add these to JSON by hand. The group keeps a string from being taken for a comment. */
const COMMENT = /("(?:[^"\\\n]|\\.)*"?)|(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$)/g;
const LAST_COMMA = /,(\s*\}\s*)$/;

export interface SettingsFile {
  readonly settings: Settings;
  /** What the user should know, although the file can be used. */
  readonly notes?: readonly string[];
  /** Why the file could not be used. */
  readonly fault?: string;
}

/** The file that `TESSERA_CONFIG` names, else one beside the executable or beside what that links to. */
export async function readSettingsFile(executable: string): Promise<SettingsFile> {
  const beside = [executable, realpathSync(executable)].map((file) => join(dirname(file), FILE_NAME));
  const path = process.env.TESSERA_CONFIG || beside.find((file) => existsSync(file));
  try {
    const text = path ? await readText(path, MAX_BYTES) : '';
    return atPlace(path ?? FILE_NAME, () => parseSettings(text));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { settings: {}, fault: error.message };
  }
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
      atPlace(key, () => read(String(value).trim().toLowerCase())),
    );
  }
  return { settings, notes };
}

function parseObject(text: string): object {
  let json: unknown;
  try {
    json = text.trim() === '' ? {} : JSON.parse(text.replace(COMMENT, '$1').replace(LAST_COMMA, '$1'));
  } catch (error) {
    throw new InputError(`not valid JSON (${(error as Error).message})`);
  }
  if (typeof json === 'object' && json !== null && !Array.isArray(json)) return json;
  throw new InputError('expected an object, such as {"threads": 2}');
}

function wholeNumber(value: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(value)) throw new InputError(`${quoted(value)} is not a whole number above 0`);
  return Number(value);
}

function yesOrNo(value: string): boolean {
  if (!/^(true|false|1|0)$/.test(value)) throw new InputError(`${quoted(value)} is neither true nor false`);
  return value === 'true' || value === '1';
}

function checkVersion(value: string): Settings {
  if (wholeNumber(value) > VERSION) throw new InputError(`${value} is newer than this Tessera can read`);
  return {};
}
