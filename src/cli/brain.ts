import type { Command } from 'commander';
import { addRuleFlag, type GameFlags } from './common/flags.js';
import { examples } from './common/program.js';

export function registerBrain(program: Command): void {
  const command = program
    .command('brain')
    .description('play for a manager on standard input and output: Gomocup, Yixin-Board or ConnectMore');
  addRuleFlag(command)
    .addHelpText(
      'after',
      examples('tessera brain --rule pente', "printf 'START 15\\nBEGIN\\n' | tessera brain"),
    )
    .action(async ({ rule }: GameFlags): Promise<void> => {
      const { serveBrain } = await import('../protocol/stdio.js');
      await serveBrain(rule);
    });
}
