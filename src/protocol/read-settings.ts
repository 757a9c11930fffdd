import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { atPlace, InputError } from '../game/errors.js';
import type { SettingsFile } from './settings-file.js';

const FILE_NAME = 'tessera.json';
const MAX_BYTES = 2 ** 20;
const FILE_KEYS = ['weights', 'database'] as const;

/** The file that `TESSERA_CONFIG` names, else one beside the executable or beside what that links to. */
export async function readSettingsFile(executable: string): Promise<SettingsFile> {
  const beside = [executable, realpathSync(executable)].map((file) => join(dirname(file), FILE_NAME));
  const path = process.env.TESSERA_CONFIG || beside.find((file) => existsSync(file));
  if (!path) return { settings: {} };
  // Only a brain that has such a file pays for its readers, in launch time and memory.
  const [{ readText }, { parseSettings }] = await Promise.all([
    import('../hosts/files.js'),
    import('./settings-file.js'),
  ]);
  try {
    const text = await readText(path, MAX_BYTES);
    return atPlace(path, () => withFilesFrom(dirname(path), parseSettings(text)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { settings: {}, fault: error.message };
  }
}

/** A manager starts the brain in any folder, so the file names other files from its own. */
function withFilesFrom(folder: string, file: SettingsFile): SettingsFile {
  const settings = { ...file.settings };
  for (const key of FILE_KEYS) {
    const path = settings[key] && resolve(folder, settings[key]);
    if (path && !existsSync(path)) throw new InputError(`${key}: there is no file ${path}`);
    if (path) settings[key] = path;
  }
  return { ...file, settings };
}
