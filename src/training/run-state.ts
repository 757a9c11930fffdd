// The JSON files in which long runs keep their place.

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { atPlace, InputError } from '../game/errors.js';
import { readText, writeFileAtomically } from '../hosts/files.js';
import { jsonOrNothing } from '../record/json-text.js';
import { refuseNewer } from '../record/versions.js';

const VERSION = 2;
const ENVELOPE = z.object({ format: z.string(), version: z.int(), run: z.string(), state: z.unknown() });

/** The seed of the run that is kept at a path, if there is one. */
export async function seedOfRun(path: string): Promise<number | undefined> {
  const envelope = existsSync(path)
    ? ENVELOPE.safeParse(jsonOrNothing(await readText(path))).data
    : undefined;
  const digits = envelope?.run.match(/--seed (\d+)/)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export class RunState<State> {
  /** `run` describes the settings that may not change on the way, in words that a refusal can quote. */
  constructor(
    private readonly path: string,
    private readonly format: string,
    private readonly schema: z.ZodType<State>,
    private readonly run: string,
  ) {}

  async read(): Promise<State | undefined> {
    const { path, format } = this;
    if (!existsSync(path)) return undefined;
    const envelope = ENVELOPE.safeParse(jsonOrNothing(await readText(path))).data;
    if (envelope?.format !== format) throw new InputError(`${path}: not a ${format} state file`);
    atPlace(path, () => refuseNewer('a state', envelope.version, VERSION));
    // The weights had another fingerprint in version 1.
    const comparable = (run: string): string =>
      envelope.version < 2 ? run.replace(/ and the weights \w+$/, '') : run;
    if (comparable(envelope.run) !== comparable(this.run))
      throw new InputError(
        `${path} was begun with other settings; go on with ${envelope.run}, or start afresh elsewhere`,
      );
    const state = this.schema.safeParse(envelope.state);
    if (!state.success) throw new InputError(`${path}: the state file is damaged`);
    return state.data;
  }

  write(state: State): Promise<void> {
    const { format, run } = this;
    return writeFileAtomically(this.path, `${JSON.stringify({ format, version: VERSION, run, state })}\n`);
  }
}
