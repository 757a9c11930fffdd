import { setImmediate } from 'node:timers/promises';
import {
  type ImportReport,
  type ImportUnit,
  importUnits,
  NOTHING_IMPORTED,
  unitOf,
} from '../../database/import.js';
import { describePassedOver } from '../../formats/collection.js';
import { withDatabase } from '../../hosts/database.js';
import { readBytes, sourceName } from '../../hosts/files.js';
import { filesAt } from '../../hosts/folders.js';
import { untilInterrupted } from '../common/interrupt.js';
import { counted, note, print, printJson } from '../common/output.js';
import { EXIT_BAD_INPUT } from '../common/program.js';
import { clearStatus, showStatus } from '../common/progress.js';
import type { DbFlags } from './flags.js';
import { open } from './open.js';

export async function runImport(paths: readonly string[], flags: DbFlags): Promise<void> {
  const database = open(flags.db, { create: true });
  const input = paths.includes('-') ? await readBytes('-') : undefined;
  function* units(): Generator<ImportUnit> {
    for (const path of paths) {
      const name = sourceName(path);
      const files = input && path === '-' ? [{ name, read: () => input }] : filesAt(path, flags.db);
      yield unitOf(name, files, { ...flags, withDatabase });
    }
  }

  let report = NOTHING_IMPORTED;
  try {
    await untilInterrupted(async (signal) => {
      for (report of importUnits(database, units())) {
        await setImmediate();
        clearStatus();
        if (signal.aborted) return note('stopped early; the same command imports the rest');
        showStatus(describe(report));
      }
    });
  } catch (error) {
    if (report !== NOTHING_IMPORTED) printReport(report, flags);
    throw error;
  }
  printReport(report, flags);
}

function printReport(report: ImportReport, { json }: DbFlags): void {
  const { bad, faults, passedOver, passedOverNames, warnings } = report;
  clearStatus();
  for (const warning of warnings) note(warning);
  if (passedOver > 0) note(describePassedOver(passedOver, passedOverNames));
  for (const fault of faults) process.stderr.write(`error: ${fault}\n`);
  if (bad > faults.length) process.stderr.write(`error: and ${bad - faults.length} more\n`);
  if (json) printJson(report);
  else print(describe(report));
  if (bad > 0) process.exitCode = EXIT_BAD_INPUT;
}

function describe({ games, positions, skipped, passedOver, bad, assumed }: ImportReport): string {
  return [
    `Imported ${counted(games, 'game')} and ${counted(positions, 'position')}`,
    ...(assumed.length > 0 ? [`assumed ${assumed.join(' and ')} where no rule was named`] : []),
    ...(skipped > 0 ? [`skipped ${counted(skipped, 'game')} that the database had`] : []),
    ...(passedOver > 0 ? [`passed over ${counted(passedOver, 'file')}`] : []),
    ...(bad > 0 ? [`${bad} could not be read`] : []),
  ].join('; ');
}
