/** The flags that the training commands share. */

import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { freshSeed } from '../../game/random.js';
import { CHANNEL_COUNTS, REACHES, SEGMENTS } from '../../network/shape.js';
import type { FitChoices } from '../../training/fitting/settings.js';
import type { SearchAllowance } from '../../training/games/orders.js';
import { oneOf, parseDuration, wholeNumber } from '../common/values.js';

export interface RunnerFlags {
  readonly threads?: number;
  readonly queue?: string;
}

export type FitFlags = Omit<FitChoices, 'threads' | 'seed'> & { readonly threads?: number };

function numberWithin(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} to ${most}.`);
  };
}

function parseRate(text: string): number {
  const rate = Number(text);
  if (rate > 0 && rate <= 0.1) return rate;
  throw new InvalidArgumentError('Give a number above 0 and up to 0.1.');
}

function numberAmong(numbers: readonly number[]): (text: string) => number {
  return (text) => Number(oneOf(...numbers.map(String))(text));
}

export const MAX_SEED = 2 ** 20;

/** Runs that shared a seed would play the same games, so a new one that is given none draws its own. */
export function seedFor(given: number | undefined, begun: number | undefined, most = MAX_SEED): number {
  return given ?? begun ?? 1 + (freshSeed() % most);
}

export function addThreadsFlag(command: Command): Command {
  return command.option('--threads <n>', 'jobs at once (default: one for each core)', wholeNumber(1, 1024));
}

export function addRunnerFlags(command: Command): Command {
  return addThreadsFlag(command).option('--queue <url>', 'hand the games to the workers of a Redis queue');
}

export interface SelfPlayEffortFlags {
  readonly nodes: number;
  readonly branchNodes?: number;
}

export function addSelfPlayEffortFlags(command: Command): Command {
  return command
    .option('--nodes <n>', 'nodes for each turn of self-play', wholeNumber(100), 4000)
    .option(
      '--branch-nodes <n>',
      'nodes to label each position from inside a search, or 0 for none (default: --nodes, up to 600)',
      wholeNumber(0),
    );
}

export function addFitFlags(command: Command): Command {
  return command
    .option(
      '--channels <n>',
      `features of each point: ${CHANNEL_COUNTS.join(', ')}`,
      numberAmong(CHANNEL_COUNTS),
    )
    .option('--reach <n>', `how far a point's signal is felt: ${REACHES.join(', ')}`, numberAmong(REACHES))
    .option(
      '--segment <n>',
      `points of each line that a point sees as they lie: ${SEGMENTS.join(', ')}`,
      numberAmong(SEGMENTS),
    )
    .option('--links', 'give the points that make threats features of their own, from how they link up')
    .option('--no-links', 'leave those out')
    .option('--epochs <n>', 'passes over the data', wholeNumber(1, 10_000), 6)
    .option(
      '--rate <r>',
      'the learning rate (default: 0.01 from nothing, and at most 0.0012 for trained weights)',
      parseRate,
    )
    .option(
      '--hindsight <share>',
      "of a target, from later in the game; 1 is the game's result",
      numberWithin(0, 1),
      0.7,
    );
}

export function fitChoicesOf(flags: FitFlags & RunnerFlags, seed: number): FitChoices {
  return { ...flags, seed, threads: (flags.queue ? undefined : flags.threads) ?? availableParallelism() };
}

/** `nodesFlag` is the flag for a turn's nodes, which `--game-time` replaces. */
export function addAllowanceFlags(command: Command, nodesFlag: string, games: string): Command {
  const nodes = new Option(`${nodesFlag} <n>`, `nodes for each turn of ${games}`)
    .argParser(wholeNumber(100))
    .default(8000);
  const clock = new Option('--game-time <time>', "each side's clock in them, in place of nodes").argParser(
    parseDuration,
  );
  return command.addOption(nodes).addOption(clock.conflicts(nodes.attributeName()));
}

export function allowanceOf(nodes: number, gameMs: number | undefined): SearchAllowance {
  return gameMs ? { gameMs } : { nodes };
}
