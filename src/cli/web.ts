import type { Command } from 'commander';
import {
  addJsonFlag,
  addPositionFlags,
  type OutputFlags,
  POSITION_HELP,
  type PositionFlags,
  positionArgument,
} from './common/flags.js';
import { print, printJson } from './common/output.js';
import { examples } from './common/program.js';
import { wholeNumber } from './common/values.js';

const DEFAULT_PORT = 5151;

interface WebFlags extends PositionFlags, OutputFlags {
  readonly port: number;
}

export function registerWeb(program: Command): void {
  const command = program
    .command('web')
    .description('serve the browser board on this machine')
    .addArgument(positionArgument('[position...]', `where the printed address opens: ${POSITION_HELP}`))
    .option('--port <n>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumber(0, 65_535), DEFAULT_PORT)
    .addHelpText('after', examples('tessera web', 'tessera web j10k10 --rule pente --port 8080'))
    .action(serveBoard);
  addJsonFlag(addPositionFlags(command));
}

async function serveBoard(position: string[], flags: WebFlags): Promise<void> {
  const link = position.length > 0 || flags.rule || flags.size ? await linkTo(position, flags) : '';
  const { serveFolder } = await import('../hosts/static-server.js');
  const { packagePath } = await import('../hosts/paths.js');
  const server = await serveFolder(packagePath('dist', 'web'), { port: flags.port });
  const url = server.url + link;
  if (flags.json) printJson({ url });
  else print(`The board is at ${url}`, 'Press Ctrl-C to stop serving it.');
}

async function linkTo(position: string[], flags: PositionFlags): Promise<string> {
  const { readPosition } = await import('./common/position.js');
  const { linkOf } = await import('../formats/link.js');
  return linkOf((await readPosition(position, flags)).game);
}
