import { formatSize, parseSize } from '../game/notation.js';
import { FREESTYLE, parseRule, RULES } from '../game/rules.js';
import type { Rule, Size } from '../game/types.js';
import type { Database } from './database.js';
import type { Sql } from './store.js';

/** A way to play on one board. Rules that differ only in their opening are one variant, and share positions. */
export interface Variant {
  readonly rule: Rule;
  readonly size: Size;
}

const plainNames = new Map<string, string>();
const variants = new Map<string, Variant>();

/** Such as `renju 15x15`, which `renju+soosyrv-8` is too. */
export function variantName({ rule, size }: Variant): string {
  const name = plainNames.get(rule.name) ?? plainName(rule);
  plainNames.set(rule.name, name);
  return `${name} ${formatSize(size)}`;
}

export function parseVariant(name: string): Variant {
  const [rule, size] = name.split(' ');
  const variant = variants.get(name) ?? { rule: withFreeOpening(parseRule(rule)), size: parseSize(size) };
  variants.set(name, variant);
  return variant;
}

export function withFreeOpening(rule: Rule): Rule {
  return { ...rule, opening: FREESTYLE.opening };
}

export function noteVariant(sql: Sql, name: string): void {
  sql.run('INSERT OR IGNORE INTO variants VALUES (?)', [name]);
}

export function forgetEmptyVariants(sql: Sql): void {
  const holds = (table: string): string => `EXISTS (SELECT 1 FROM ${table} WHERE variant = variants.variant)`;
  sql.exec(`DELETE FROM variants WHERE NOT ${holds('games')} AND NOT ${holds('positions')}`);
}

/** The variants of which anything is kept, the one with the most games first. */
export function keptVariants(database: Database): Variant[] {
  const games = 'SELECT count(*) FROM games WHERE games.variant = variants.variant';
  return database
    .read((sql) => sql.all<{ variant: string }>(`SELECT variant FROM variants ORDER BY (${games}) DESC`))
    .map(({ variant }) => parseVariant(variant));
}

function plainName(rule: Rule): string {
  const twinOf = (other: Rule): Rule | undefined => RULES.find((known) => playOf(known) === playOf(other));
  const [name, ...options] = rule.name.split('+');
  const base = twinOf(parseRule(name)) as Rule;
  const changesPlay = (option: string): boolean => playOf(parseRule(`${name}+${option}`)) !== playOf(base);
  return twinOf(rule)?.name ?? [base.name, ...options.filter(changesPlay)].join('+');
}

function playOf(rule: Rule): string {
  return JSON.stringify({ ...withFreeOpening(rule), name: '', size: FREESTYLE.size });
}
