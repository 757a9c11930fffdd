import type { Command } from 'commander';
import type { GameFlags, LimitFlags } from './flags.js';

/** Where nothing names the rule, the readers of each command under this one assume that of its `--db`. */
export function assumeRuleOfDatabase(command: Command): Command {
  for (const subcommand of command.commands) assumeRuleOfDatabase(subcommand);
  if (!command.options.some(({ long }) => long === '--db')) return command;
  return command.hook('preAction', async () => {
    const { db, rule } = command.opts<GameFlags & LimitFlags>();
    if (db !== undefined && !rule)
      command.setOptionValue('assumed', (await import('../db/open.js')).assumedAt(db));
  });
}
