/** What every command shares: help, exit codes and the way that errors reach people. */

import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { InputError } from '../../game/errors.js';
import { explainFileError } from '../../hosts/files.js';

export const EXIT_BAD_INPUT = 1;
export const EXIT_WRONG_USAGE = 2;

/** Arguments or flags that do not go together. */
export class UsageError extends Error {}

export function createProgram(): Command {
  return new Command('tessera')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError('Add --help for the flags and an example.')
    .addHelpText('after', examples('tessera analyse h8i9j10 --time 5s', 'tessera play --rule pente'));
}

/** The end of a command's help: `command.addHelpText('after', examples('tessera judge h8i9'))`. */
export function examples(...commands: string[]): string {
  return `\n${commands.length > 1 ? 'Examples' : 'Example'}:\n${commands.map((line) => `  ${line}`).join('\n')}`;
}

export async function runProgram(program: Command): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', endOnLostOutput);
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** Says what went wrong and gives the exit code. A fault of our own keeps its stack trace. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_WRONG_USAGE;
  if (!(error instanceof InputError || error instanceof UsageError)) throw error;
  process.stderr.write(`error: ${error.message}\n`);
  return error instanceof InputError ? EXIT_BAD_INPUT : EXIT_WRONG_USAGE;
}

/** A closed pipe ends the command quietly. A full disk is bad input, like any file that cannot be written. */
function endOnLostOutput(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE' || error.code === 'EOF') process.exit();
  process.exit(report(explainFileError(error, 'cannot write the output')));
}
