import { createColors } from 'picocolors';
import { printable } from '../../formats/printable.js';
import type { Game } from '../../game/game.js';
import { openingOf } from '../../game/named-openings.js';
import { type Coords, formatSize } from '../../game/notation.js';
import { colourName, SIDES } from '../../game/sides.js';
import type { Rule, Size } from '../../game/types.js';
import type { GameRecord } from '../../record/record.js';
import { clearStatus } from './progress.js';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

/** Plain unless standard output is a terminal, or `FORCE_COLOR` is set. `NO_COLOR` overrides both. */
export const colours = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'),
);

export function print(...lines: string[]): void {
  clearStatus();
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: object): void {
  print(JSON.stringify(value));
}

/** For the user alone, so it goes to standard error. */
export function note(text: string): void {
  clearStatus();
  process.stderr.write(`note: ${text}\n`);
}

/** How a report on a position starts: its rule, and in Renju its opening. */
export function headLines(game: Game, ruleAssumed = false): string[] {
  const opening = game.rule.renjuBans && openingOf(game);
  return [
    ruleLine(game.rule, game.size, ruleAssumed),
    ...(opening ? [`Opening: ${opening.name} (${opening.code})`] : []),
  ];
}

/** As `headLines`, for a report that letters the columns as its file does, unless `--coords` is `given`. */
export function recordHeadLines(game: Game, record: GameRecord, given?: Coords): string[] {
  const columns = 'Columns skip i, as in the file (typed points count it, unless you give --coords go)';
  return [...headLines(game, record.ruleAssumed), ...(record.coords === 'go' && !given ? [columns] : [])];
}

/** Empty when the record names nobody. */
export function playersLine({ rule, info }: GameRecord): string {
  const named = SIDES.filter((side) => info.players?.[side]);
  return named
    .map((side) => `${colourName(rule, side)}: ${printable(info.players?.[side] ?? '').slice(0, 60)}`)
    .join(', ');
}

/** The first line of a report for people. */
export function ruleLine(rule: Rule, size: Size, assumed = false): string {
  return `Rule: ${rule.name}${assumed ? ' (assumed; set it with --rule)' : ''}, ${formatSize(size)}`;
}

/** `1 stone`, `2 stones`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `1,234,567`. */
export function grouped(count: number): string {
  return Math.round(count).toLocaleString('en');
}
