import type { Command } from 'commander';
import { roundPoints } from '../game/scoring.js';
import { describeBoard, describeCounts, describeStatus, judge } from '../game/verdict.js';
import { renderBoard } from './common/board.js';
import {
  addBatchFlag,
  addJsonFlag,
  addPositionFlags,
  type OutputFlags,
  type PositionFlags,
  positionArgument,
  requireOneInput,
} from './common/flags.js';
import { print, printJson, recordHeadLines } from './common/output.js';
import { type LoadedPosition, readPosition } from './common/position.js';
import { examples } from './common/program.js';

type JudgeFlags = PositionFlags & OutputFlags;

export function registerJudge(program: Command): void {
  const command = program
    .command('judge')
    .description('replay a game, and report its result, captures, threats and forbidden points')
    .addArgument(positionArgument());
  addBatchFlag(addJsonFlag(addPositionFlags(command)))
    .addHelpText(
      'after',
      examples(
        'tessera judge "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12" --rule renju',
        'tessera judge "K10 L10 A1 M10 N10" --rule pente --coords go --json',
      ),
    )
    .action(runJudge);
}

async function runJudge(words: string[], flags: JudgeFlags): Promise<void> {
  requireOneInput(words[0], flags);
  if (flags.batch !== undefined) {
    const { runBatch } = await import('./common/batch.js');
    return runBatch(flags.batch, flags, (game) => judge(game, flags.coords));
  }
  const position = await readPosition(words, flags);
  if (flags.json) printJson(judge(position.game, flags.coords));
  else printReport(position, flags);
}

function printReport({ game, record, reportCoords: coords }: LoadedPosition, flags: JudgeFlags): void {
  print(
    ...recordHeadLines(game, record, flags.coords),
    renderBoard(game, { coords, threats: true }),
    describeStatus(game),
    ...describeBoard(game, coords),
  );
  if (game.rule.points) {
    print(`${game.result ? 'Points' : 'Points so far'}: ${describeCounts(game, roundPoints(game))}`);
  }
}
