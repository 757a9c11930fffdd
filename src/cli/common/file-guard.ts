/** The one door for every write. Before a command does any work, the files that it names are checked and claimed. */

import { type BigIntStats, fstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Argument, type Command, Option } from 'commander';
import { InputError } from '../../game/errors.js';
import { checkWritable, makeFolder } from '../../hosts/files.js';
import { isSameFile, realPathOf, statsOf } from '../../hosts/real-paths.js';
import { type FileUse, fileUsesOf } from './file-flags.js';
import { UsageError } from './program.js';

interface NamedFile extends Pick<FileUse, 'access' | 'makesFolder'> {
  readonly path: string;
  readonly realPath: string;
  /** Undefined if there is no such file yet. */
  readonly stats?: BigIntStats;
  /** What messages call the flag or the argument. */
  readonly namedBy: string;
  /** It exists, and may be written only with `--force`. */
  readonly isForeign: boolean;
  /** It is an output of the run that is being resumed. */
  readonly isResumed: boolean;
}

/** Gives `--force` to each command under this one that needs it, and puts the checks before its action. */
export function guardFiles(command: Command): Command {
  for (const subcommand of command.commands) guardFiles(subcommand);
  const uses = fileUsesOf(command);
  if (uses.some(mayNeedForce)) command.option('--force', 'write to a file although it exists');
  if (uses.some(({ access }) => access !== 'read')) command.hook('preAction', () => admit(command));
  return command;
}

function mayNeedForce({ access, isOwn }: FileUse): boolean {
  return access === 'write' || isOwn !== undefined;
}

async function admit(command: Command): Promise<void> {
  const files = await filesNamedBy(command);
  refuseClashes(files);
  const foreign = files.find(({ isForeign }) => isForeign);
  if (foreign && !command.opts().force) {
    const harm = foreign.access === 'write' ? 'replace' : 'add to';
    throw new InputError(`${foreign.path} already exists: name another file, or give --force to ${harm} it`);
  }
  for (const { path, access, makesFolder } of files) {
    if (makesFolder) await makeFolder(dirname(path));
    if (access === 'write') await checkWritable(path);
  }
  await claimUntilExit(files);
}

async function filesNamedBy(command: Command): Promise<NamedFile[]> {
  const flags = command.opts() as never;
  const files: NamedFile[] = [];
  for (const use of fileUsesOf(command)) {
    const { input, access, pathsIn, makesFolder } = use;
    const value = valueGiven(command, input);
    if (value === undefined) continue;
    for (const path of pathsIn?.(value as never, flags) ?? [value as string | string[]].flat()) {
      const stats = access === 'read' && path === '-' ? fstatSync(0, { bigint: true }) : statsOf(path);
      // A pipe or a device holds nothing that could be lost, and nor does an input that is no file.
      if (stats ? !stats.isFile() && !stats.isDirectory() : access === 'read') continue;
      const holdsWork = stats?.isFile() === true && mayNeedForce(use);
      const isOwnWork = holdsWork && (await isOwnFile(use, path, command));
      files.push({
        path,
        realPath: realPathOf(path),
        stats,
        access,
        makesFolder,
        namedBy: input instanceof Option ? `--${input.name()}` : 'the argument',
        isForeign: holdsWork && !isOwnWork,
        isResumed: isOwnWork && access === 'write',
      });
    }
  }
  return files;
}

async function isOwnFile({ isOwn }: FileUse, path: string, command: Command): Promise<boolean> {
  try {
    return (await isOwn?.(path, command.opts() as never, command.args)) ?? false;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function valueGiven(command: Command, input: Option | Argument): unknown {
  if (input instanceof Option) return command.getOptionValue(input.attributeName());
  return command.processedArgs[command.registeredArguments.indexOf(input)];
}

/** A file that changes serves one purpose, with `--force` or without. */
function refuseClashes(files: readonly NamedFile[]): void {
  const fresh = files.filter(({ isResumed }) => !isResumed);
  for (const file of fresh.filter(({ access }) => access !== 'read')) {
    const twin = fresh.find(
      (other) => other !== file && (other.realPath === file.realPath || isSameFile(other.stats, file.stats)),
    );
    if (!twin) continue;
    const clash = `${file.path} is given for two purposes, as ${twin.namedBy} and as ${file.namedBy}`;
    throw new (file.stats ? InputError : UsageError)(`${clash}, and one would destroy the other`);
  }
}

/** Outputs are claimed too, or of two commands that write one new file the slower would replace the other's. */
async function claimUntilExit(files: readonly NamedFile[]): Promise<void> {
  const changed = files.filter(({ access }) => access === 'write' || access === 'extend');
  for (const { path } of new Map(changed.map((file) => [file.realPath, file])).values()) {
    const { claim } = await import('../../hosts/claim.js');
    claim(path);
  }
}
