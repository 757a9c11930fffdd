import { appendFileSync, existsSync, truncateSync } from 'node:fs';
import { inParallel, type JobRunner } from '../arena/queue/runner.js';
import { InputError } from '../game/errors.js';
import { explainFileError, readBytes, writeFileAtomically } from '../hosts/files.js';
import {
  encodeGame,
  encodeStart,
  MAX_DATA_BYTES,
  type PlayedGame,
  parseData,
  type SelfPlayData,
  type Settings,
} from './data-file.js';
import type { SelfPlayOrder } from './self-play-job.js';

export interface Collection {
  readonly path: string;
  readonly settings: Settings;
  /** How many games the file should hold in the end. */
  readonly games: number;
  readonly runner: JobRunner<SelfPlayOrder, PlayedGame>;
  readonly concurrency: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (tally: Tally) => void;
}

export interface Tally {
  games: number;
  positions: number;
}

export async function readData(path: string): Promise<SelfPlayData> {
  return parseData(await readBytes(path, MAX_DATA_BYTES), path);
}

async function resume(path: string, settings: Settings): Promise<Map<number, PlayedGame>> {
  if (!existsSync(path)) await writeFileAtomically(path, encodeStart(settings));
  const data = await readData(path);
  if (!encodeStart(data.settings).equals(encodeStart(settings))) {
    const { rule, size, nodes, seed } = data.settings;
    const flags = `--rule ${rule} --size ${size.width}x${size.height} --nodes ${nodes} --seed ${seed}`;
    throw new InputError(`${path} was begun with other settings; go on with ${flags}, or name another file`);
  }
  truncateSync(path, data.wholeBytes);
  return data.games;
}

/** Plays the games that the file lacks, and adds each as it ends. */
export async function collectGames(collection: Collection): Promise<Tally> {
  const { path, settings, runner, concurrency, signal, onProgress } = collection;
  const kept = await resume(path, settings);
  const tally = {
    games: kept.size,
    positions: [...kept.values()].reduce((sum, game) => sum + game.steps.length, 0),
  };

  function* missing(): Generator<number> {
    for (let number = 0; number < collection.games; number++) if (!kept.has(number)) yield number;
  }

  async function play(number: number, stop: AbortSignal): Promise<void> {
    const game = await runner.run({ settings, number }, stop);
    try {
      appendFileSync(path, encodeGame(number, game));
    } catch (error) {
      throw explainFileError(error, `cannot write ${path}`);
    }
    tally.games++;
    tally.positions += game.steps.length;
    onProgress?.(tally);
  }

  await inParallel(missing(), concurrency, play, signal);
  return tally;
}
