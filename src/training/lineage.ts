// The steps of one generation of `evolve`. Each leaves a file in the folder, so a run that is killed goes on from there.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { rate, type SprtBounds } from '../arena/statistics.js';
import { encodeWeights, type Weights } from '../eval/weights.js';
import type { Rule, Size } from '../game/types.js';
import { readWeights } from '../hosts/assets.js';
import { writeFileAtomically } from '../hosts/files.js';
import { collectGames } from './collect.js';
import { positionsIn, readData } from './data-file.js';
import { learn } from './fitting/learner.js';
import { type FitChoices, settingsFor, usualRate } from './fitting/settings.js';
import type { GameRunner } from './games/game-runner.js';
import type { SearchAllowance } from './games/orders.js';
import { learningRecipe } from './recipe.js';
import { LEARNER_FILE } from './run-folder.js';
import { runTrial } from './trial.js';
import { tune } from './tune.js';

export interface Breeding {
  readonly folder: string;
  readonly rule: Rule;
  readonly size: Size;
  /** The board of a third of the self-play. */
  readonly mixSize?: Size;
  /** Of self-play, in each generation. */
  readonly games: number;
  readonly nodes: number;
  readonly branchNodes?: number;
  /** The learner draws on this many of the latest generations. Each file of `data` counts as an earlier one. */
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
}

/** The games of a candidate's trial, and its gain over the champion. */
export interface Outcome {
  readonly games: number;
  readonly elo: number;
  readonly eloError: number;
  readonly isKept: boolean;
}

const BOUNDS: SprtBounds = { elo0: 0, elo1: 20, alpha: 0.05, beta: 0.05 };
/** Keeps the seeds of a run's generations, and of their steps, apart. */
const SEEDS_PER_RUN = 3000;
const DATA_ENDINGS = ['tsp', 'mixed.tsp'];

export class Lineage {
  constructor(private readonly breeding: Breeding) {}

  weightsPath(generation: number): string {
    return this.pathOf(generation, 'tnn');
  }

  positionsOf(generation: number): number {
    return positionsIn(this.dataPaths(generation).map(readData));
  }

  async play(generation: number, champion: number): Promise<void> {
    const { rule, size, mixSize, nodes, branchNodes, games, runner, signal, onProgress } = this.breeding;
    if (existsSync(this.weightsPath(generation))) return;
    const weights = await runner.offer(readWeights(this.weightsPath(champion)));
    const mixed = mixSize ? Math.floor(games / 3) : 0;
    for (const [index, board] of (mixSize ? [size, mixSize] : [size]).entries()) {
      await collectGames({
        path: this.pathOf(generation, DATA_ENDINGS[index]),
        settings: {
          rule: rule.name,
          size: board,
          nodes,
          branchNodes,
          seed: this.seedOf(generation, 0),
          weights,
        },
        games: index === 0 ? games - mixed : mixed,
        // The champion may have changed since these games were begun.
        allowChanges: true,
        runner,
        signal,
        onProgress: (done) => onProgress?.('self-play', index * (games - mixed) + done.games, games),
      });
    }
  }

  /** Follows `play`. Undefined if it was stopped. */
  async breed(generation: number, champion: number): Promise<Outcome | undefined> {
    const path = this.weightsPath(generation);
    if (!existsSync(path)) {
      const fitted = await this.fit(generation, champion);
      const tuned = fitted && (await this.tune(generation, fitted));
      if (!tuned || this.breeding.signal.aborted) return undefined;
      await writeFileAtomically(path, encodeWeights(tuned));
    }
    return this.test(generation, readWeights(path), readWeights(this.weightsPath(champion)));
  }

  private async fit(generation: number, champion: number): Promise<Weights | undefined> {
    const { folder, data, window, games, fit, signal, onProgress } = this.breeding;
    const path = this.pathOf(generation, 'untuned.tnn');
    if (existsSync(path)) return readWeights(path);
    const own = Array.from({ length: generation }, (_, index) => this.dataPaths(index + 1));
    const files = [...data.map((file) => [file]), ...own].slice(-window).flat().map(readData);
    const parent = readWeights(this.weightsPath(champion));
    const positions = positionsIn(files);
    const choices = { ...fit, rate: fit.rate ?? usualRate(readWeights(this.weightsPath(0)), positions) };
    const settings = settingsFor({ ...choices, seed: this.seedOf(generation, 0) }, parent, positions);
    const blocks = await learn({
      path: join(folder, LEARNER_FILE),
      releasedPath: this.pathOf(generation, 'checkpoint'),
      lesson: generation,
      files,
      newGames: generation === 1 ? files.reduce((sum, file) => sum + file.games.size, 0) : games,
      settings,
      champion,
      weightsPath: (number) => this.weightsPath(number),
      signal,
      onProgress: (done, total) => onProgress?.('training', done, total),
    });
    if (!blocks) return undefined;
    const weights = {
      shape: settings.shape,
      margins: parent.margins,
      note: learningRecipe(files, settings, generation),
      blocks,
    };
    await writeFileAtomically(path, encodeWeights(weights));
    return weights;
  }

  private async tune(generation: number, weights: Weights): Promise<Weights> {
    const { rule, size, allowance, tuneGames: games, runner, signal, onProgress } = this.breeding;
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
  ): Promise<Outcome | undefined> {
    const { rule, size, allowance, trialGames, runner, signal, onProgress } = this.breeding;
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
    return { games: 2 * pairs.length, elo, eloError, isKept: accepted === 'H1' };
  }

  private dataPaths(generation: number): string[] {
    return DATA_ENDINGS.map((ending) => this.pathOf(generation, ending)).filter((path) => existsSync(path));
  }

  private seedOf(generation: number, step: number): number {
    return this.breeding.fit.seed * SEEDS_PER_RUN + 3 * generation + step;
  }

  private pathOf(generation: number, ending: string): string {
    return join(this.breeding.folder, `generation-${generation}.${ending}`);
  }
}
