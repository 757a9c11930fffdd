/** Every flag and argument that names a file says here what its command does to it. `file-guard.ts` checks it. */

import { Argument, type Command, Option } from 'commander';

/**
 * - `read`: it is left as it is.
 * - `write`: it is replaced whole.
 * - `extend`: it is added to or resumed, by one process at a time. Its reader refuses a file of another kind.
 * - `share`: a database, which has its own locks.
 */
export type Access = 'read' | 'write' | 'extend' | 'share';

/** The callbacks get the flag's value and all the command's flags, whose types only that command knows. */
export interface FileUse {
  readonly access: Access;
  /** The files that the value stands for, where they are not just the value. */
  readonly pathsIn?: (value: never, flags: never) => readonly string[];
  /** Whether this file, which exists, is the work of the run that is being resumed. Any other needs `--force`. */
  readonly isOwn?: (path: string, flags: never, words: readonly string[]) => boolean | Promise<boolean>;
  /** Their folder is made if it is missing. */
  readonly makesFolder?: boolean;
}

const declared = new WeakMap<Option | Argument, readonly FileUse[]>();

function declare<Input extends Option | Argument>(input: Input, uses: readonly (Access | FileUse)[]): Input {
  declared.set(
    input,
    uses.map((use) => (typeof use === 'string' ? { access: use } : use)),
  );
  return input;
}

/** As in `.addOption(fileOption('--proof <file>', 'write the proof', 'write'))`. */
export function fileOption(flags: string, help: string, ...uses: [Access | FileUse, ...FileUse[]]): Option {
  return declare(new Option(flags, help), uses);
}

export function fileArgument(
  name: string,
  help: string,
  ...uses: [Access | FileUse, ...FileUse[]]
): Argument {
  return declare(new Argument(name, help), uses);
}

export function fileUsesOf(command: Command): (FileUse & { readonly input: Option | Argument })[] {
  return [...command.registeredArguments, ...command.options].flatMap((input) =>
    (declared.get(input) ?? []).map((use) => ({ ...use, input })),
  );
}
