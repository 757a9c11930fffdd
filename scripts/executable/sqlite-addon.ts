/** What SQLite's binding gets for its loader in an executable. A system loads native code only from a file. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getRawAsset } from 'node:sea';

export default function loadAddon(): unknown {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
  const [file, addon] = [join(folder, 'sqlite.node'), { exports: {} }];
  try {
    writeFileSync(file, new Uint8Array(getRawAsset('sqlite.node') as ArrayBuffer));
    process.dlopen(addon, file);
    return addon.exports;
  } finally {
    // Windows keeps a library that is loaded.
    if (process.platform !== 'win32') rmSync(folder, { recursive: true });
  }
}
