import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeWeights } from '../eval/weights.js';
import { readWeights } from '../hosts/assets.js';
import { STATE_FILE } from './run-folder.js';

const GENERATION_FILE = /^generation-\d+\.tnn$/;

/** Whether these weights are only a copy of a generation of the run beside them, in whichever version. */
export function isOwnChampion(path: string): boolean {
  const folder = dirname(path);
  if (!existsSync(join(folder, STATE_FILE))) return false;
  const champion = Buffer.from(encodeWeights(readWeights(path)));
  return readdirSync(folder)
    .filter((name) => GENERATION_FILE.test(name))
    .some((name) => champion.equals(encodeWeights(readWeights(join(folder, name)))));
}
