import { type PlannedExport, planExport } from '../../database/export.js';
import { InputError } from '../../game/errors.js';
import { checkExportPath } from '../../hosts/database.js';
import { writeFileAtomically } from '../../hosts/files.js';
import { megabytes } from '../../record/limits.js';
import { untilInterrupted } from '../common/interrupt.js';
import { counted, note, print, printJson } from '../common/output.js';
import { clearStatus, showStatus } from '../common/progress.js';
import { readFilter } from './filter.js';
import type { ExportFlags } from './flags.js';
import { openToAsk } from './open.js';

export async function runExport(words: readonly string[], flags: ExportFlags): Promise<void> {
  const { db, to, out } = flags;
  const database = openToAsk(db);
  const filter = await readFilter(words, flags);
  await checkExportPath(out, flags.force);
  const onProgress = (positions: number): void => showStatus(`Gathered ${counted(positions, 'position')}`);
  const report = await database
    .readWhile(async () => {
      const { pieces, ...counts } = planExport(database, to, filter, onProgress);
      await untilInterrupted((signal) => writeFileAtomically(out, watched(pieces, out, signal)));
      return counts;
    })
    .finally(clearStatus);
  for (const text of report.notes) note(text);
  if (flags.json) printJson(report);
  else print(`Wrote ${counted(report.games, 'game')} and ${counted(report.positions, 'position')} to ${out}`);
}

/** Ctrl-C fails the write, which then takes its draft away. */
function* watched(
  pieces: PlannedExport['pieces'],
  path: string,
  signal: AbortSignal,
): Generator<string | Uint8Array> {
  let written = 0;
  for (const piece of pieces) {
    if (signal.aborted) throw new InputError(`stopped early: ${path} is not written`);
    yield piece;
    written += piece.length;
    showStatus(`Wrote ${megabytes(written)}`);
  }
}
