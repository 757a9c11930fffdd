import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { packagePath } from '../../hosts/paths.js';
import { fileUsesOf } from './file-flags.js';

const SHIPPED = /^(\.[/\\])?(openings|weights)[/\\][^/\\]+$/;

/** Lets a command read the package's `openings/NAME` and `weights/NAME` by those names, where the user has no such file. */
export function findShippedFiles(command: Command): void {
  const uses = fileUsesOf(command);
  const isOnlyRead = (input: unknown): boolean =>
    uses.every((use) => use.input !== input || use.access === 'read');
  for (const { input } of uses.filter((use) => isOnlyRead(use.input))) {
    if (input instanceof Option) {
      const value = command.getOptionValue(input.attributeName());
      if (value !== undefined) command.setOptionValue(input.attributeName(), found(value));
    } else {
      const index = command.registeredArguments.indexOf(input);
      command.processedArgs[index] = found(command.processedArgs[index]);
    }
  }
}

function found(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(found);
  if (typeof value !== 'string' || !SHIPPED.test(value) || existsSync(value)) return value;
  return existsSync(packagePath(value)) ? packagePath(value) : value;
}
