/**
 * Imports a RenLib library, a file or a random one of so many nodes, and exports it in each format that is named.
 * Usage: tsx bench/library-import.ts [FILE|NODES] [FORMAT...]
 */

import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { byteOfMove, FLAG, RENLIB_HEADER_BYTES, RENLIB_SIGNATURE } from '../src/formats/renlib/layout.js';
import { seededRandom } from '../src/game/random.js';
import { meteredDb } from './metered.js';

/** As in players' libraries, most nodes lie on single lines some 25 stones deep. */
const LONGEST_TAIL = 12;

function randomLibrary(nodes: number): Uint8Array {
  const random = seededRandom(1);
  const bytes = new Uint8Array(RENLIB_HEADER_BYTES + 2 * nodes).fill(0xff);
  bytes.set([...RENLIB_SIGNATURE, 3, 4]);
  const taken = new Set<number>();
  let at = RENLIB_HEADER_BYTES;
  const write = (size: number, siblingFollows: boolean): void => {
    let code: number;
    do code = byteOfMove({ x: Math.floor(15 * random()), y: Math.floor(15 * random()) });
    while (taken.has(code));
    bytes[at++] = code;
    bytes[at++] = (siblingFollows ? FLAG.siblingFollows : 0) | (size === 1 ? FLAG.leaf : 0);
    taken.add(code);
    const first = size > LONGEST_TAIL ? Math.ceil((size - 1) * (0.25 + random() / 2)) : 0;
    if (first > 0) write(first, true);
    if (size > 1) write(size - 1 - first, false);
    taken.delete(code);
  };
  write(nodes, false);
  return bytes;
}

const given = process.argv[2] ?? '1400000';
const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
try {
  const [made, database] = ['random.lib', 'library.tdb'].map((name) => join(folder, name));
  if (Number(given)) writeFileSync(made, randomLibrary(Number(given)));
  const figures = meteredDb('import', Number(given) ? made : given, '--db', database);
  console.table([{ ...figures, fileMb: Math.round(statSync(database).size / 2 ** 20) }]);
  for (const to of process.argv.slice(3))
    console.table([{ to, ...meteredDb('export', '--db', database, '--to', to, '--out', join(folder, to)) }]);
} finally {
  rmSync(folder, { recursive: true });
}
