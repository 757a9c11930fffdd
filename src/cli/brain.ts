import type { Command } from 'commander';
import { readPackageFile } from '../hosts/paths.js';
import { addRuleFlag, type GameFlags } from './common/flags.js';
import { examples } from './common/program.js';

export function registerBrain(program: Command): void {
  const command = program
    .command('brain')
    .description('play for a manager on standard input and output: Gomocup, Yixin-Board or ConnectMore');
  addRuleFlag(command)
    .option('--licences', 'print the licences of all that the brain holds, and end')
    .addHelpText(
      'after',
      examples('tessera brain --rule pente', "printf 'START 15\\nBEGIN\\n' | tessera brain"),
    )
    .action(async ({ rule, licences }: GameFlags & { licences?: boolean }): Promise<void> => {
      if (licences) return void process.stdout.write(readPackageFile('dist', 'licences.txt') ?? '');
      const { serveBrain } = await import('../protocol/stdio.js');
      await serveBrain(rule);
    });
}
