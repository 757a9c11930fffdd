// Generations without a keeper. The champion plays the next generation's games while a learner goes on from the
// last ones, and an SPRT says whether the learner's weights become the champion.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { encodeWeights, fingerprintOf, type Weights } from '../eval/weights.js';
import { InputError } from '../game/errors.js';
import { readWeights } from '../hosts/assets.js';
import { makeFolder, writeFileAtomically } from '../hosts/files.js';
import { type Breeding, Lineage } from './lineage.js';
import { gameFlags } from './recipe.js';
import { BEST_FILE, STATE_FILE } from './run-folder.js';
import { RunState } from './run-state.js';

export interface Evolution extends Breeding {
  /** The first champion. A folder that is begun has its own. */
  readonly start: Weights;
  /** What the user called `start`, which must then be the folder's. */
  readonly startName?: string;
  readonly generations: number;
  /** Hears the whole curve, that of earlier runs first. */
  readonly onGeneration?: (generation: Generation) => void;
}

const FINISHED = z.object({
  generation: z.int(),
  games: z.int(),
  elo: z.number(),
  eloError: z.number(),
  isKept: z.boolean(),
  /** Of its own self-play. Version 1 did not count them. */
  newPositions: z.int().optional(),
});
type Finished = z.infer<typeof FINISHED>;

/** A point on the run's curve. */
export interface Generation extends Finished {
  /** Of all self-play so far. */
  readonly positions: number;
  /** Over the first champion, as the sum of this trial and those of the champions before. */
  readonly totalElo: number;
}

function curveOf(history: readonly Finished[]): Generation[] {
  let [positions, championElo] = [0, 0];
  return history.map((finished) => {
    const totalElo = championElo + finished.elo;
    positions += finished.newPositions ?? 0;
    if (finished.isKept) championElo = totalElo;
    return { ...finished, positions, totalElo };
  });
}

async function settleStart({ folder, start, startName }: Evolution, path: string): Promise<void> {
  if (!existsSync(path)) await writeFileAtomically(path, encodeWeights(start));
  else if (startName !== undefined && fingerprintOf(readWeights(path)) !== fingerprintOf(start))
    throw new InputError(
      `${folder} was begun from other weights than ${startName}; leave out --from, or name another folder`,
    );
}

/** Runs both to their ends, and stops the other if one fails. */
async function together<Result>(
  one: Promise<Result>,
  other: Promise<unknown>,
  failure: AbortController,
): Promise<Result> {
  await Promise.all([one, other].map((work) => work.catch((error) => failure.abort(error))));
  failure.signal.throwIfAborted();
  return one;
}

/** Returns every generation that the folder has finished. The champion is in BEST_FILE. */
export async function evolve(evolution: Evolution): Promise<Generation[]> {
  const { folder, rule, size, fit, generations, onGeneration } = evolution;
  await makeFolder(folder);
  const run = `${gameFlags(rule.name, size)} --seed ${fit.seed}`;
  const file = new RunState(join(folder, STATE_FILE), 'tessera evolve', z.array(FINISHED), run);
  const failure = new AbortController();
  const signal = AbortSignal.any([evolution.signal, failure.signal]);
  const lineage = new Lineage({ ...evolution, signal });
  const history: Finished[] = ((await file.read()) ?? []).map((finished) => ({
    ...finished,
    newPositions: finished.newPositions ?? lineage.positionsOf(finished.generation),
  }));
  await settleStart(evolution, lineage.weightsPath(0));
  for (const generation of curveOf(history)) onGeneration?.(generation);

  for (;;) {
    const champion = history.findLast(({ isKept }) => isKept)?.generation ?? 0;
    const generation = history.length + 1;
    await file.write(history);
    await writeFileAtomically(
      join(folder, BEST_FILE),
      encodeWeights(readWeights(lineage.weightsPath(champion))),
    );
    if (generation <= generations) await lineage.play(generation, champion);
    if (generation > generations || signal.aborted) return curveOf(history);

    const ahead = generation < generations ? lineage.play(generation + 1, champion) : Promise.resolve();
    const outcome = await together(lineage.breed(generation, champion), ahead, failure);
    if (!outcome) return curveOf(history);
    history.push({ generation, ...outcome, newPositions: lineage.positionsOf(generation) });
    onGeneration?.(curveOf(history)[generation - 1]);
  }
}
