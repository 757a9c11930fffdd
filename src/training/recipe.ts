// Settings as the flags that give them: for the note in a weights file, and for refusals.
import { basename } from 'node:path';
import type { Size } from '../game/types.js';
import type { Shape } from '../network/shape.js';
import type { SelfPlayData, SelfPlaySettings } from './data-file.js';
import type { TrainingSettings } from './fitting/settings.js';
import type { Start } from './fitting/start.js';
import type { SearchAllowance } from './games/orders.js';

export function gameFlags(rule: string, { width, height }: Size): string {
  return `--rule ${rule} --size ${width}x${height}`;
}

export function selfPlayFlags({ rule, size, nodes, branchNodes = 0, seed }: SelfPlaySettings): string {
  return `${gameFlags(rule, size)} --nodes ${nodes} --branch-nodes ${branchNodes} --seed ${seed}`;
}

export function allowanceFlags(allowance: SearchAllowance): string {
  return 'nodes' in allowance ? `--nodes ${allowance.nodes}` : `--game-time ${allowance.gameMs}ms`;
}

function playingRecipes(files: readonly SelfPlayData[]): string[] {
  return files.map(({ path, settings, games }) =>
    settings.isKept
      ? `# ${basename(path)}: ${games.size} games of ${settings.rule}, kept from tuning and trials`
      : `tessera selfplay ${basename(path)} --games ${games.size} ${selfPlayFlags(settings)}`,
  );
}

function flagsOf(values: Readonly<Record<string, string | number | readonly string[]>>): string[] {
  return Object.entries(values).map(([name, value]) => `--${name} ${value}`);
}

function startFlags({ path, linksPath }: Start): string[] {
  return flagsOf({ from: basename(path), ...(linksPath && { 'links-from': basename(linksPath) }) });
}

function shapeFlags({ links, ...sizes }: Shape): string[] {
  return [...flagsOf(sizes), links ? '--links' : '--no-links'];
}

/** The commands that fit the same weights again, given the weights that played each file. */
export function trainingRecipe(
  files: readonly SelfPlayData[],
  { shape, ...fit }: TrainingSettings,
  from?: Start,
): string {
  const flags = [...(from ? startFlags(from) : []), ...shapeFlags(shape), ...flagsOf(fit)];
  const words = [...files.map(({ path }) => basename(path)), ...flags];
  return [...playingRecipes(files), `tessera train ${words.join(' ')}`].join('\n');
}

/** The games that a learner last drew on, and how. */
export function learningRecipe(
  files: readonly SelfPlayData[],
  { shape, epochs, rate, hindsight }: TrainingSettings,
  generations: number,
): string {
  const flags = [...flagsOf({ generations }), ...shapeFlags(shape), ...flagsOf({ epochs, rate, hindsight })];
  return [...playingRecipes(files), `tessera evolve run ${flags.join(' ')}`].join('\n');
}
