/** The flags that several commands share. Each function adds its flags and returns the command. */

import type { Argument, Command } from 'commander';
import type { Limits } from '../../engine/types.js';
import { type Coords, parseSize } from '../../game/notation.js';
import { OPTION_NAMES, parseRule, RULE_NAMES } from '../../game/rules.js';
import type { BySide, Rule, Side, Size } from '../../game/types.js';
import type { Assumptions } from '../../record/assumed.js';
import { fileArgument, fileOption } from './file-flags.js';
import { UsageError } from './program.js';
import { oneOf, parseCounts, parseDuration, parseTimeLimit, wholeNumber } from './values.js';

export interface GameFlags extends Assumptions {
  readonly rule?: Rule;
  readonly size?: Size;
  readonly coords?: Coords;
}

export interface PositionFlags extends GameFlags {
  readonly toMove?: Side;
  readonly captured?: BySide<number>;
  /** Counted from 1. */
  readonly game?: number;
  readonly variation?: string;
  readonly move?: number;
  readonly stones?: boolean;
  readonly encoding?: string;
}

export interface LimitFlags {
  /** In milliseconds. */
  readonly time?: number;
  readonly depth?: number;
  readonly nodes?: number;
  readonly threads?: number;
  readonly hash?: number;
  readonly seed?: number;
  /** The database to start from, and to keep results in. */
  readonly db?: string;
}

export interface OutputFlags {
  readonly json?: boolean;
  readonly batch?: string;
}

export const POSITION_HELP =
  'moves such as h8i9j10, an opening such as kagetsu, a link, a file, or - for standard input';

/** Its words may each name a file, or together name one that has spaces. */
export function positionArgument(name: string = '[position...]', help: string = POSITION_HELP): Argument {
  return fileArgument(name, help, {
    access: 'read',
    pathsIn: (words: string[]) => [...words, words.join(' ')],
  });
}

export function addRuleFlag(command: Command): Command {
  const help = `${RULE_NAMES.join(', ')}; options may follow: +${OPTION_NAMES.join(', +')}`;
  return command.option('--rule <name>', help, (text) => parseRule(text));
}

/** `--rule`, `--size` and `--coords`. */
export function addGameFlags(command: Command): Command {
  return addRuleFlag(command)
    .option('--size <size>', "15, or 20x15 with the width first (default: the rule's)", (text) =>
      parseSize(text),
    )
    .option('--coords <style>', 'standard, or go to skip the letter i', oneOf('standard', 'go'));
}

/** The game's flags, and those that pick or complete a position. */
export function addPositionFlags(command: Command): Command {
  return addGameFlags(command)
    .option('--to-move <side>', 'first or second, where the stones have no order', oneOf('first', 'second'))
    .option('--captured <a,b>', 'stones taken by the first side and by the second', parseCounts)
    .option('--game <n>', 'which game of a collection, from 1', wholeNumber(1))
    .option('--variation <line>', 'which line of a tree: its number, from 1, or the moves that lead into it')
    .option('--move <n>', 'stop after this many moves', wholeNumber(0))
    .option('--stones', 'the points are stones with no order, of each side in turn')
    .option('--encoding <name>', "the file's code page, such as gbk (default: guessed)");
}

export function addSeedFlag(command: Command): Command {
  return command.option('--seed <n>', 'fixes every random choice', wholeNumber(0));
}

/** `--time`, `--depth`, `--nodes`, `--threads`, `--hash` and `--seed`. */
export function addLimitFlags(command: Command, { mayBeEndless = false } = {}): Command {
  const timeHelp = `time limit, such as 500ms, 5s or 2m${mayBeEndless ? ', or inf to go on until Ctrl-C' : ''}`;
  command
    .option('--time <time>', timeHelp, mayBeEndless ? parseTimeLimit : parseDuration)
    .option('--depth <n>', 'depth limit', wholeNumber(1))
    .option('--nodes <n>', 'node limit', wholeNumber(1))
    .option('--threads <n>', 'threads that search (default: 1)', wholeNumber(1))
    .option('--hash <mb>', 'size of the table, in MB', wholeNumber(1));
  return addSeedFlag(command);
}

export function limitsOf({ time, depth, nodes, seed }: LimitFlags): Limits {
  return { timeMs: time, depth, nodes, seed };
}

export function addDatabaseFlag(command: Command): Command {
  return command.addOption(
    fileOption('--db <file>', 'start from what this database knows, and keep there what is found', 'share'),
  );
}

export function addJsonFlag(command: Command): Command {
  return command.option('--json', 'print one JSON object on one line');
}

export function addBatchFlag(command: Command): Command {
  return command.addOption(
    fileOption('--batch <file>', 'answer each JSON line of a file, or of standard input for -', 'read'),
  );
}

/** For the commands that take either a position or `--batch`. */
export function requireOneInput(position: string | undefined, { batch }: OutputFlags): void {
  if (position === undefined && batch === undefined) throw new UsageError('give a position, or --batch');
  if (position !== undefined && batch !== undefined)
    throw new UsageError('give a position or --batch, not both');
}
