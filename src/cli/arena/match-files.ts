/** The files that `match` and `worker` use. */

import { resolve } from 'node:path';
import type { Option } from 'commander';
import type { EngineSpec } from '../../arena/players/entrants.js';
import { type FileUse, fileOption } from '../common/file-flags.js';
import type { MatchFlags } from './match-flags.js';

/** Any word of an engine may name its program, its weights or another file that it needs. */
export const ENGINE_FILES: FileUse = {
  access: 'read',
  pathsIn: (engines: readonly EngineSpec[]) =>
    engines.flatMap(({ program: { argv, environment, directory = '.' }, info }) =>
      [...argv, ...Object.values({ ...environment, ...info })].map((word) => resolve(directory, word)),
    ),
};

export const INFO_FILES: FileUse = {
  access: 'read',
  pathsIn: (info: EngineSpec['info']) => Object.values(info),
};

/** With no engine the state is only shown, so its match may be running. */
export const STATE_SHOWN: FileUse = {
  access: 'read',
  pathsIn: (path: string, { engine }: MatchFlags) => (engine ? [] : [path]),
};

export const STATE_KEPT: FileUse = {
  access: 'extend',
  pathsIn: (path: string, { engine }: MatchFlags) => (engine ? [path] : []),
};

export const SAVED_GAMES: FileUse = {
  access: 'write',
  isOwn: async (path, { state }: MatchFlags) =>
    state !== undefined && (await import('../../arena/match/saved-games.js')).holdsGamesOf(state, path),
};

export function logOption(): Option {
  return fileOption('--log <file>', 'add every line to and from the engines', {
    access: 'extend',
    isOwn: async (path) => (await import('./engine-log.js')).isEngineLog(path),
  });
}
