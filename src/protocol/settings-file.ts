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

/** The file that `TESSERA_CONFIG` names, else one beside the executable or beside what that links to. */
export async function readSettingsFile(executable: string): Promise<Settings> {
  const beside = [executable, realpathSync(executable)].map((file) => join(dirname(file), FILE_NAME));
  const path = process.env.TESSERA_CONFIG || beside.find((file) => existsSync(file));
  if (!path) return {};
  const text = await readText(path, MAX_BYTES);
  return atPlace(path, () => parseSettings(text));
}

export function parseSettings(text: string): Settings {
  const changes = Object.entries(parseObject(text)).map(([key, value]) => {
    const read = FIELDS.get(key.trim().toLowerCase());
    if (!read)
      throw new InputError(`unknown key ${quoted(key)}; the keys are ${[...FIELDS.keys()].join(', ')}`);
    if (value === null) return {};
    if (typeof value === 'object') throw new InputError(`${key}: expected a single value`);
    return atPlace(key, () => read(String(value).trim().toLowerCase()));
  });
  return Object.assign({}, ...changes);
}

function parseObject(text: string): object {
  let json: unknown;
  try {
    json = text.trim() === '' ? {} : JSON.parse(text);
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
