// The JSON files in which long runs keep their place.

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../game/errors.js';
import { readText, writeFileAtomically } from '../hosts/files.js';
import { jsonOrNothing } from '../record/json-text.js';

const VERSION = 1;
const ENVELOPE = z.object({ format: z.string(), version: z.int(), run: z.string(), state: z.unknown() });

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
    if (envelope.version > VERSION)
      throw new InputError(`${path}: a state of version ${envelope.version} needs a newer Tessera`);
    if (envelope.run !== this.run)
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
