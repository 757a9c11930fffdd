/** What SQLite's binding gets for its loader in an executable. A system loads native code only from a file. */

import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getRawAsset } from 'node:sea';

const PREFIX = 'tessera-sqlite-';
/** A younger folder may belong to a brain that is just loading its copy. */
const STALE_MS = 60_000;

export default function loadAddon(): unknown {
  const folder = mkdtempSync(join(tmpdir(), PREFIX));
  const [file, addon] = [join(folder, 'sqlite.node'), { exports: {} }];
  try {
    writeFileSync(file, new Uint8Array(getRawAsset('sqlite.node') as ArrayBuffer));
    process.dlopen(addon, file);
    return addon.exports;
  } finally {
    if (process.platform === 'win32') removeEarlierCopies();
    else rmSync(folder, { recursive: true });
  }
}

/** Windows keeps a library while it is loaded, so each launch clears away those of brains that have ended. */
function removeEarlierCopies(): void {
  for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(PREFIX))) {
    const folder = join(tmpdir(), name);
    try {
      if (statSync(folder).mtimeMs < Date.now() - STALE_MS) rmSync(folder, { recursive: true });
    } catch {
      // Its brain still runs.
    }
  }
}
