import { InputError } from '../game/errors.js';

/** Every format of ours carries a version. `kind` is what the message calls the file, such as "a book". */
export function refuseNewer(kind: string, version: unknown, newestKnown: number): void {
  if (Number(version) > newestKnown)
    throw new InputError(`${kind} of version ${Number(version)} needs a newer Tessera`);
}
