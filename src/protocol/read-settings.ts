import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { atPlace, InputError } from '../game/errors.js';
import type { SettingsFile } from './settings-file.js';

const FILE_NAME = 'tessera.json';
const MAX_BYTES = 2 ** 20;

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
    return atPlace(path, () => withWeightsFrom(dirname(path), parseSettings(text)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { settings: {}, fault: error.message };
  }
}

/** A manager starts the brain in any folder, so the file names its weights from its own. */
function withWeightsFrom(folder: string, file: SettingsFile): SettingsFile {
  if (file.settings.weights === undefined) return file;
  const weights = resolve(folder, file.settings.weights);
  if (!existsSync(weights)) throw new InputError(`weights: there is no file ${weights}`);
  return { ...file, settings: { ...file.settings, weights } };
}
