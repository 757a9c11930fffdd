import type { Command } from 'commander';
import { atPlace, InputError } from '../game/errors.js';
import { colourName } from '../game/sides.js';
import { readText, sourceName } from '../hosts/files.js';
import type { Proof } from '../proof/proof.js';
import { addJsonFlag, type GameFlags, type OutputFlags } from './common/flags.js';
import { print, printJson, ruleLine } from './common/output.js';
import { examples } from './common/program.js';
import { oneOf } from './common/values.js';

export function registerVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('check a proof with the referee alone')
    .argument('<file>', 'a proof from solve --proof, as JSON or SGF, or - for standard input')
    .option('--coords <style>', 'standard, or go to skip the letter i', oneOf('standard', 'go'))
    .addHelpText('after', examples('tessera verify win.json'))
    .action(verify);
  addJsonFlag(command);
}

async function verify(file: string, { json, coords }: GameFlags & OutputFlags): Promise<void> {
  const { verifyProof } = await import('../proof/verify.js');
  const name = sourceName(file);
  const proof = await openProof(file);
  const verdict = atPlace(name, () => verifyProof(proof, coords));
  if (json) printJson(verdict);
  if (!verdict.valid) throw new InputError(`${name}: the proof fails at ${verdict.reason}`);
  const { rule, size } = proof.position;
  if (!json) print(ruleLine(rule, size), `The proof holds: ${colourName(rule, verdict.winner)} wins.`);
}

async function openProof(file: string): Promise<Proof> {
  const { MAX_PROOF_BYTES, readProof } = await import('../proof/json.js');
  const text = await readText(file, MAX_PROOF_BYTES);
  if (!/^[^{]*\(\s*;/.test(text)) return atPlace(sourceName(file), () => readProof(text));
  const { readCollection } = await import('../formats/read.js');
  const { proofOfRecord } = await import('../formats/proof-record.js');
  return atPlace(sourceName(file), () => proofOfRecord(readCollection(text, {}).games[0]()));
}
