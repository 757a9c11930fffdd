/** What an engine plays with, so that games of different programs, weights or databases are not taken for one match. */

import { createHash } from 'node:crypto';
import { createReadStream, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { weightsNameFor } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import type { Rule } from '../../game/types.js';
import { explainFileError } from '../../hosts/files.js';
import { type Program, programWord } from './settings.js';

export const ENGINE_PARTS = ['weights', 'program', 'database'] as const;

const part = z.object({ file: z.string().max(300), digest: z.string().max(64) }).optional();

/** A part is missing where no file for it was found. */
export const fingerprint = z.object({ weights: part, program: part, database: part });

export type EnginePart = (typeof ENGINE_PARTS)[number];
export type Fingerprint = z.infer<typeof fingerprint>;

/** Tessera's search lies beside its brain, in these. */
const SEARCH_FILES = ['engine-worker.cjs', 'kernels.wasm'];

export async function fingerprintOf(
  { argv, directory = '.', environment, info }: Program,
  rule: Rule,
): Promise<Fingerprint> {
  const word = programWord(argv) ?? '';
  const onPath = (environment.PATH ?? process.env.PATH ?? '').split(delimiter);
  const folders = word !== basename(word) ? [directory] : word === argv[0] ? onPath : [directory, ...onPath];
  const found = folders.map((folder) => resolve(folder, word)).find(isFile);
  const program = found && realpathSync(found);
  const beside = (...path: string[]): string[] =>
    program ? [join(dirname(program), ...path)].filter(isFile) : [];
  const ownWeights = beside('..', 'weights', `${weightsNameFor(rule)}.tnn`);
  return {
    weights: await digestOf(info.weights ? [resolve(directory, info.weights)] : ownWeights),
    program: await digestOf(program ? [program, ...SEARCH_FILES.flatMap((file) => beside(file))] : []),
    database: await digestOf(info.database ? [resolve(directory, info.database)] : []),
  };
}

async function digestOf(files: readonly string[]): Promise<Fingerprint[EnginePart]> {
  if (files.length === 0) return undefined;
  const hash = createHash('sha256');
  for (const file of files) {
    if (!isFile(file)) throw new InputError(`${file}: no such file`);
    try {
      for await (const chunk of createReadStream(file)) hash.update(chunk);
    } catch (error) {
      throw explainFileError(error, `cannot read ${file}`);
    }
  }
  return { file: basename(files[0]), digest: hash.digest('hex').slice(0, 16) };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
