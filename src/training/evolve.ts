// Generations without a keeper: the champion plays itself, a candidate learns from the games, and an SPRT says
// which of the two goes on. Every step leaves a file in the folder, so a run that is killed goes on from there.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { rate, type SprtBounds } from '../arena/statistics.js';
import { encodeWeights, type Weights } from '../eval/weights.js';
import type { Rule, Size } from '../game/types.js';
import { readWeights } from '../hosts/assets.js';
import { makeFolder, writeFileAtomically } from '../hosts/files.js';
import { collectGames } from './collect.js';
import { readData } from './data-file.js';
import { type FitChoices, settingsFor } from './fitting/settings.js';
import { train } from './fitting/train.js';
import type { GameRunner } from './games/game-runner.js';
import type { SearchAllowance } from './games/orders.js';
import { gameFlags } from './recipe.js';
import { BEST_FILE, STATE_FILE } from './run-folder.js';
import { RunState } from './run-state.js';
import { runTrial } from './trial.js';
import { tune } from './tune.js';

export interface Evolution {
  readonly folder: string;
  readonly rule: Rule;
  readonly size: Size;
  /** The first champion. */
  readonly start: Weights;
  readonly generations: number;
  /** Of self-play, in each generation. */
  readonly games: number;
  readonly nodes: number;
  /** A candidate learns from this many of the latest files, of which `data` are the oldest. */
  readonly window: number;
  readonly data: readonly string[];
  readonly fit: FitChoices;
  /** What each side gets in tuning and in the trial. */
  readonly allowance: SearchAllowance;
  readonly tuneGames: number;
  readonly trialGames: number;
  readonly runner: GameRunner;
  readonly signal: AbortSignal;
  readonly onProgress?: (stage: string, done: number, total: number) => void;
  readonly onGeneration?: (generation: Generation) => void;
}

const GENERATION = z.object({
  generation: z.int(),
  /** Of the trial, and the candidate's gain in it. */
  games: z.int(),
  elo: z.number(),
  eloError: z.number(),
  isKept: z.boolean(),
});
export type Generation = z.infer<typeof GENERATION>;

const BOUNDS: SprtBounds = { elo0: 0, elo1: 20, alpha: 0.05, beta: 0.05 };
/** Keeps the seeds of a run's generations, and of their steps, apart. */
const SEEDS_PER_RUN = 3000;

class Lineage {
  constructor(private readonly evolution: Evolution) {}

  weightsPath(generation: number): string {
    return this.pathOf(generation, 'tnn');
  }

  /** Undefined if it was stopped. */
  async breed(generation: number, parent: number): Promise<Generation | undefined> {
    const { signal } = this.evolution;
    const path = this.weightsPath(generation);
    const champion = readWeights(this.weightsPath(parent));
    if (!existsSync(path)) {
      await this.play(generation, champion);
      const fitted = signal.aborted ? undefined : await this.fit(generation, parent, champion);
      const tuned = fitted && (await this.tune(generation, fitted));
      if (!tuned || signal.aborted) return undefined;
      await writeFileAtomically(path, encodeWeights(tuned));
    }
    return this.test(generation, readWeights(path), champion);
  }

  private async play(generation: number, champion: Weights): Promise<void> {
    const { rule, size, nodes, games, runner, signal, onProgress } = this.evolution;
    const settings = {
      rule: rule.name,
      size,
      nodes,
      seed: this.seedOf(generation, 0),
      weights: await runner.offer(champion),
    };
    const path = this.pathOf(generation, 'tsp');
    await collectGames({
      path,
      settings,
      games,
      runner,
      signal,
      onProgress: (done) => onProgress?.('self-play', done.games, games),
    });
  }

  private async fit(generation: number, parent: number, champion: Weights): Promise<Weights | undefined> {
    const { data, window, fit, signal, onProgress } = this.evolution;
    const path = this.pathOf(generation, 'untuned.tnn');
    if (existsSync(path)) return readWeights(path);
    const own = Array.from({ length: generation }, (_, index) => this.pathOf(index + 1, 'tsp'));
    const trained = await train({
      files: [...data, ...own].slice(-window).map(readData),
      settings: settingsFor({ ...fit, seed: this.seedOf(generation, 0) }, champion),
      from: { path: this.weightsPath(parent), weights: champion },
      checkpoint: this.pathOf(generation, 'checkpoint'),
      signal,
      onProgress: (done, total) => onProgress?.('training', done, total),
    });
    if (trained) await writeFileAtomically(path, encodeWeights(trained.weights));
    return trained?.weights;
  }

  private async tune(generation: number, weights: Weights): Promise<Weights> {
    const { rule, size, allowance, tuneGames: games, runner, signal, onProgress } = this.evolution;
    if (games === 0) return weights;
    const place = { seed: this.seedOf(generation, 1), statePath: this.pathOf(generation, 'tune.json') };
    const report = (done: number): void => onProgress?.('tuning', done, games);
    return (
      await tune({ weights, rule, size, allowance, games, ...place, runner, signal, onProgress: report })
    ).weights;
  }

  private async test(
    generation: number,
    candidate: Weights,
    champion: Weights,
  ): Promise<Generation | undefined> {
    const { rule, size, allowance, trialGames, runner, signal, onProgress } = this.evolution;
    const { pairs, accepted } = await runTrial({
      rule: rule.name,
      size,
      seed: this.seedOf(generation, 2) * 2 ** 32,
      contenders: [
        { weights: await runner.offer(candidate), allowance },
        { weights: await runner.offer(champion), allowance },
      ],
      mostGames: trialGames,
      bounds: BOUNDS,
      runner,
      signal,
      onProgress: (done) => onProgress?.('trial', done, trialGames),
    });
    if (signal.aborted) return undefined;
    const { elo, eloError } = rate(pairs);
    return { generation, games: 2 * pairs.length, elo, eloError, isKept: accepted === 'H1' };
  }

  private seedOf(generation: number, step: number): number {
    return this.evolution.fit.seed * SEEDS_PER_RUN + 3 * generation + step;
  }

  private pathOf(generation: number, ending: string): string {
    return join(this.evolution.folder, `generation-${generation}.${ending}`);
  }
}

/** Returns every generation that the folder has finished. The champion is in BEST_FILE. */
export async function evolve(evolution: Evolution): Promise<Generation[]> {
  const { folder, rule, size, fit, start, onGeneration } = evolution;
  await makeFolder(folder);
  const run = `${gameFlags(rule.name, size)} --seed ${fit.seed}`;
  const file = new RunState(join(folder, STATE_FILE), 'tessera evolve', z.array(GENERATION), run);
  const history = (await file.read()) ?? [];
  const lineage = new Lineage(evolution);
  if (!existsSync(lineage.weightsPath(0)))
    await writeFileAtomically(lineage.weightsPath(0), encodeWeights(start));

  for (;;) {
    const champion = history.findLast(({ isKept }) => isKept)?.generation ?? 0;
    await file.write(history);
    await writeFileAtomically(
      join(folder, BEST_FILE),
      encodeWeights(readWeights(lineage.weightsPath(champion))),
    );
    const next =
      history.length < evolution.generations && (await lineage.breed(history.length + 1, champion));
    if (!next) return history;
    history.push(next);
    onGeneration?.(next);
  }
}
