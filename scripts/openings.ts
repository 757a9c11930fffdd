/** Makes the balanced openings, the proposals and the books of `openings/` with the built engine. */

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { inParallel } from '../src/arena/queue/runner.js';
import { openingsName } from '../src/book/book-file.js';
import { parseSize } from '../src/game/notation.js';
import { parseRule, RULE_NAMES } from '../src/game/rules.js';
import { packagePath } from '../src/hosts/paths.js';

interface Product {
  readonly rule: string;
  readonly size?: string;
  readonly kind: 'txt' | 'book';
  readonly amount: number;
}

/** Enough for a match of 200 games, or of 100 in a variant. */
const OPENINGS = { main: 100, variant: 50 };
const MAIN_RULES = ['freestyle', 'standard', 'renju', 'pente', 'pente-tournament', 'connect6'];
const BOOK_RULES = ['freestyle', 'standard', 'gomoku', 'renju', 'pente', 'connect6'];
const BOOK_POSITIONS = 40;
const OPENING_NODES = 20_000;
const BOOK_NODES = 300_000;
/** Other than the default, so that `match --random-opening` does not repeat these. */
const SEED = 1;

const PRODUCTS: readonly Product[] = [
  ...BOOK_RULES.map((rule): Product => ({ rule, kind: 'book', amount: BOOK_POSITIONS })),
  ...[...RULE_NAMES, 'standard+swap2'].map(
    (rule): Product => ({
      rule,
      kind: 'txt',
      amount: MAIN_RULES.includes(rule) ? OPENINGS.main : OPENINGS.variant,
    }),
  ),
  { rule: 'freestyle', size: '20', kind: 'txt', amount: OPENINGS.variant },
];

const { values, positionals: rules } = parseArgs({
  allowPositionals: true,
  options: { avoid: { type: 'string' }, effort: { type: 'string', default: '1' } },
});
const effort = Number(values.effort);

async function make({ rule: ruleName, size: sizeName, kind, amount }: Product): Promise<void> {
  const rule = parseRule(ruleName);
  const size = sizeName ? parseSize(sizeName) : rule.size;
  const name = openingsName(rule, size);
  const path = packagePath('openings', `${name}.${kind}`);
  const draft = `${path}.new`;
  await rm(draft, { force: true });

  const job =
    kind === 'book'
      ? ['build', '--file', draft, '--positions', amount, '--nodes', Math.ceil(BOOK_NODES * effort)]
      : ['openings', '--out', draft, '--count', amount, '--nodes', Math.ceil(OPENING_NODES * effort)];
  // No book may hold an opening that engines are tested on, ours or the caller's.
  const tests = [values.avoid, kind === 'book' ? packagePath('openings') : undefined]
    .flatMap((folder) => (folder ? join(folder, `${name}.txt`) : []))
    .filter(existsSync);
  const flags = ['--rule', rule.name, '--size', size.width, '--seed', SEED];
  const args = ['book', ...job, ...flags, ...(tests.length > 0 ? ['--avoid', ...tests] : [])].map(String);
  const { stderr } = await promisify(execFile)(process.execPath, [
    packagePath('dist', 'tessera.js'),
    ...args,
  ]);
  await rename(draft, path);
  console.log(`openings/${name}.${kind} ${stderr}`.trim());
}

const wanted = PRODUCTS.filter(({ rule }) => rules.length === 0 || rules.includes(rule));
for (const kind of ['txt', 'book']) {
  await inParallel(
    wanted.filter((product) => product.kind === kind),
    availableParallelism(),
    make,
  );
}
