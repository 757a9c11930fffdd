import type { Command } from 'commander';
import { InputError } from '../game/errors.js';
import { colourName } from '../game/sides.js';
import { sourceName } from '../hosts/files.js';
import type { VerifyProgress } from '../proof/verify-file.js';
import { fileArgument } from './common/file-flags.js';
import { addJsonFlag, type GameFlags, type OutputFlags } from './common/flags.js';
import { counted, grouped, print, printJson, ruleLine } from './common/output.js';
import { examples } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { oneOf } from './common/values.js';

export function registerVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('check a proof with the referee alone')
    .addArgument(
      fileArgument('<file>', 'a proof from solve or prove, as JSON or SGF, or - for standard input', 'read'),
    )
    .option('--coords <style>', 'standard, or go to skip the letter i', oneOf('standard', 'go'))
    .addHelpText('after', examples('tessera verify win.json'))
    .action(verify);
  addJsonFlag(command);
}

async function verify(file: string, { json, coords }: GameFlags & OutputFlags): Promise<void> {
  const onProgress = ({ partsChecked, partCount, movesPlayed }: VerifyProgress): void =>
    showStatus(
      `${grouped(partsChecked)} of ${counted(partCount, 'part')}, ${counted(movesPlayed, 'move')} played`,
    );
  const onLemmas = (checked: number, count: number): void =>
    showStatus(`${grouped(checked)} of ${counted(count, 'lemma')}`);
  const { verifyProofFile } = await import('../hosts/proof-files.js');
  const { position, check } = await verifyProofFile(file, { coords, onProgress, onLemmas }).finally(
    clearStatus,
  );
  if (json) printJson(check);
  if (!check.valid) throw new InputError(`${sourceName(file)}: the proof fails at ${check.reason}`);
  const { rule, size } = position;
  if (!json) print(ruleLine(rule, size), `The proof holds: ${colourName(rule, check.winner)} wins.`);
}
