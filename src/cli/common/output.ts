import { createColors } from 'picocolors';
import { formatSize } from '../../game/notation.js';
import type { Rule, Size } from '../../game/types.js';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

/** Plain unless standard output is a terminal, or `FORCE_COLOR` is set. `NO_COLOR` overrides both. */
export const colours = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'),
);

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: object): void {
  print(JSON.stringify(value));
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
