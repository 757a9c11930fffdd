import { inParallel } from '../arena/queue/runner.js';
import { InputError } from '../game/errors.js';
import { openData, type SelfPlaySettings } from './data-file.js';
import type { GameRunner } from './games/game-runner.js';
import { selfPlayFlags } from './recipe.js';
import { positionsOf } from './self-play-game.js';

export interface SelfPlayRun {
  readonly path: string;
  /** If they leave the branches' nodes open, a file that is begun keeps its own. */
  readonly settings: SelfPlaySettings;
  /** How many games the file should hold in the end. */
  readonly games: number;
  readonly runner: GameRunner;
  /** Adds to a file that other weights began. */
  readonly allowChanges?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (tally: DataTally) => void;
}

export interface DataTally {
  games: number;
  positions: number;
}

const USUAL_BRANCH_NODES = 600;

function checkSameRun({ path, settings, allowChanges }: SelfPlayRun, begun: SelfPlaySettings): void {
  if (begun.isKept) throw new InputError(`${path} holds games kept from tuning; name another file`);
  const branchNodes = settings.branchNodes ?? begun.branchNodes;
  if (selfPlayFlags(begun) !== selfPlayFlags({ ...settings, branchNodes }))
    throw new InputError(
      `${path} was begun with other settings; go on with ${selfPlayFlags(begun)}, or name another file`,
    );
  if (!allowChanges && begun.weights && settings.weights && begun.weights !== settings.weights) {
    const change = `the weights have changed, from ${begun.weights} to ${settings.weights}`;
    throw new InputError(`${path}: ${change}; name another file, or add to this one with --allow-changes`);
  }
}

/** Plays the games that the file lacks, and adds each as it ends. */
export async function collectGames(run: SelfPlayRun): Promise<DataTally> {
  const { path, runner, signal, onProgress } = run;
  const { nodes, branchNodes = Math.min(nodes, USUAL_BRANCH_NODES) } = run.settings;
  const kept = await openData(path, { ...run.settings, branchNodes }, (begun) => checkSameRun(run, begun));
  const settings = { ...run.settings, branchNodes: kept.settings.branchNodes };
  const tally = { games: kept.games.size, positions: kept.positions };

  function* missing(): Generator<number> {
    for (let number = 0; number < run.games; number++) if (!kept.games.has(number)) yield number;
  }

  async function play(number: number, stop: AbortSignal): Promise<void> {
    const game = await runner.playGame({ settings, number }, stop);
    kept.add(number, game);
    tally.games++;
    tally.positions += positionsOf(game);
    onProgress?.(tally);
  }

  await inParallel(missing(), runner.concurrency, play, signal).finally(kept.close);
  return tally;
}
