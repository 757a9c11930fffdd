import { exportDatabase } from '../../database/export.js';
import { writeExport } from '../../hosts/database.js';
import { counted, note, print, printJson } from '../common/output.js';
import { clearStatus, showStatus } from '../common/progress.js';
import { readFilter } from './filter.js';
import type { ExportFlags } from './flags.js';
import { openToAsk } from './open.js';

export async function runExport(words: readonly string[], flags: ExportFlags): Promise<void> {
  const { db, to, out } = flags;
  const database = openToAsk(db);
  const onProgress = (positions: number): void => showStatus(`Gathered ${counted(positions, 'position')}`);
  const { content, ...report } = exportDatabase(database, to, await readFilter(words, flags), onProgress);
  clearStatus();
  await writeExport(out, content, flags.force);
  for (const text of report.notes) note(text);
  if (flags.json) printJson(report);
  else print(`Wrote ${counted(report.games, 'game')} and ${counted(report.positions, 'position')} to ${out}`);
}
