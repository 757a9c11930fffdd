import { extname } from 'node:path';
import type { Command } from 'commander';
import { atPlace } from '../game/errors.js';
import { formatMoves, parseMoves } from '../game/notation.js';
import { describeBoard, describeStatus, judge } from '../game/verdict.js';
import { mainLine } from '../record/record.js';
import { statusWith } from '../record/result.js';
import { labelsOf, type SceneOptions, sceneOf } from '../render/scene.js';
import { fileOption } from './common/file-flags.js';
import {
  addJsonFlag,
  addPositionFlags,
  type OutputFlags,
  type PositionFlags,
  positionArgument,
} from './common/flags.js';
import { counted, playersLine, print, printJson, recordHeadLines } from './common/output.js';
import type { LoadedPosition } from './common/position.js';
import { examples, UsageError } from './common/program.js';

interface ShowFlags extends PositionFlags, OutputFlags {
  readonly out?: string;
  readonly numbers?: boolean;
  readonly threats: boolean;
  readonly forbidden: boolean;
  readonly line?: string;
}

const PICTURE_ENDINGS = ['.svg', '.png'];

export function registerShow(program: Command): void {
  const command = program
    .command('show')
    .description('draw a position in the terminal, or as an SVG or PNG picture')
    .addArgument(positionArgument('<position...>'))
    .addOption(fileOption('--out <file>', 'write a picture: a name that ends in .svg or .png', 'write'))
    .option('--numbers', 'number the stones by their moves (default: in pictures, unless --line is given)')
    .option('--no-numbers', 'leave the stones plain')
    .option('--no-threats', 'do not mark threats')
    .option('--no-forbidden', 'do not mark forbidden points')
    .option('--line <moves>', 'draw a line of play from this position');
  addJsonFlag(addPositionFlags(command))
    .addHelpText(
      'after',
      examples(
        'tessera show h8i9j10 --numbers',
        'tessera show game.sgf --move 12 --line "g7 f6" --out board.png',
      ),
    )
    .action(show);
}

async function show(input: string[], flags: ShowFlags): Promise<void> {
  const { out, coords } = flags;
  const ending = extname(out ?? '').toLowerCase();
  if (out !== undefined && !PICTURE_ENDINGS.includes(ending))
    throw new UsageError('--out takes a name that ends in .svg or .png');
  const { readPosition } = await import('./common/position.js');
  const { renderBoard } = await import('./common/board.js');
  const position = await readPosition(input, { ...flags, keepAfterEnd: true });
  const { game, record } = position;
  const options = sceneOptions(position, flags);
  const head = recordHeadLines(game, record, coords);
  const caption = captionOf(position, options);

  if (out !== undefined) {
    const { writeSvg } = await import('../render/svg.js');
    const { pngFromSvg } = await import('../hosts/png.js');
    const { writeFileAtomically } = await import('../hosts/files.js');
    const svg = writeSvg(sceneOf(game, options), [...head, ...caption]);
    await writeFileAtomically(out, ending === '.png' ? await pngFromSvg(svg) : svg);
  }
  if (flags.json) printJson({ rule: game.rule.name, ...judge(game, coords), out });
  else if (out === undefined) print(...head, renderBoard(game, options), ...caption);
}

function sceneOptions(
  { game, record, afterEnd, reportCoords }: LoadedPosition,
  flags: ShowFlags,
): SceneOptions {
  const { coords, threats, forbidden } = flags;
  const line = atPlace('--line', () => {
    const moves = parseMoves(flags.line ?? '', game.size, coords);
    game.playAll(moves, coords);
    return moves;
  });
  // A line has numbers of its own.
  const numbers = flags.numbers ?? (flags.out !== undefined && line.length === 0);
  // In text a label would hide its point from a reader of diagrams.
  const labels = flags.out === undefined ? [] : labelsOf(mainLine(record).at(-1) ?? record.root);
  return { coords: reportCoords, numbers, threats, forbidden, line, labels, afterEnd };
}

function captionOf({ game, record, afterEnd }: LoadedPosition, options: SceneOptions): string[] {
  const { coords, line = [] } = options;
  return [
    playersLine(record),
    describeStatus(game),
    record.info.result && !game.result ? `Result: ${statusWith(game, record.info.result)}` : '',
    afterEnd.length > 0 ? `Played after the end: ${counted(afterEnd.length, 'stone')}` : '',
    ...describeBoard(game, coords),
    line.length > 0 ? `Line: ${formatMoves(line, game.size, coords)}` : '',
  ].filter(Boolean);
}
