import type { Command } from 'commander';
import { formatScore } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { nameAnalysis } from '../engine/named.js';
import type { Analysis, Control } from '../engine/types.js';
import { atPlace } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { formatMoves, parsePoints } from '../game/notation.js';
import { colourName } from '../game/sides.js';
import type { Point } from '../game/types.js';
import { describeBoard, describeStatus, judge } from '../game/verdict.js';
import { winRate } from '../search/score.js';
import { renderBoard } from './common/board.js';
import { limitsOf, withEngine } from './common/engine.js';
import {
  addBatchFlag,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  type LimitFlags,
  type OutputFlags,
  POSITION_HELP,
  type PositionFlags,
  requireOneInput,
} from './common/flags.js';
import { LiveLines } from './common/live-lines.js';
import { colours, grouped, print, printJson, ruleLine } from './common/output.js';
import { type LoadedPosition, readPosition } from './common/position.js';
import { examples } from './common/program.js';
import { wholeNumber } from './common/values.js';

interface AnalyseFlags extends PositionFlags, LimitFlags, OutputFlags {
  readonly lines?: number;
  readonly only?: string;
  readonly exclude?: string;
  readonly balance?: 1 | 2;
}

const STONES_SHOWN = 16;

export function registerAnalyse(program: Command): void {
  const command = program
    .command('analyse')
    .alias('analyze')
    .description('find the best moves of a position (for 5 s, unless a limit is given)')
    .argument('[position...]', POSITION_HELP)
    .option('--lines <n>', 'how many best lines to show (default: 1)', wholeNumber(1))
    .option('--only <points>', 'search only these moves, such as h9,g7', joined)
    .option('--exclude <points>', 'search every move but these', joined)
    .option('--balance <stones>', 'find the 1 or 2 stones that leave the game most even', wholeNumber(1, 2));
  addBatchFlag(addJsonFlag(addLimitFlags(addPositionFlags(command))))
    .addHelpText(
      'after',
      examples(
        'tessera analyse h8i9j10 --time 2s --lines 3',
        'tessera analyse "K10 L11 N10" --rule pente --coords go --depth 8 --json',
        'tessera analyse h8i9j10 --rule standard --balance 2',
      ),
    )
    .action(runAnalyse);
}

/** The flag may be given more than once. */
function joined(text: string, earlier = ''): string {
  return `${earlier} ${text}`;
}

async function runAnalyse(words: string[], flags: AnalyseFlags): Promise<void> {
  requireOneInput(words[0], flags);
  const { batch } = flags;
  if (batch !== undefined) {
    const { runBatch } = await import('./common/batch.js');
    return withEngine(flags, (engine, signal) =>
      runBatch(batch, flags, (game) => analyseToJson(engine, game, flags, signal), signal),
    );
  }
  const position = await readPosition(words, flags);
  await withEngine(flags, async (engine, signal) => {
    if (flags.json) printJson(await analyseToJson(engine, position.game, flags, signal));
    else await analyseForPeople(engine, position, flags, signal);
  });
}

async function analyseToJson(
  engine: Engine,
  game: Game,
  flags: AnalyseFlags,
  signal: AbortSignal,
): Promise<object> {
  engine.clear();
  const analysis = await search(engine, game, flags, { signal });
  return { ...nameAnalysis(game, analysis, flags.coords), threats: judge(game, flags.coords).threats };
}

async function analyseForPeople(
  engine: Engine,
  { game, ruleAssumed }: LoadedPosition,
  flags: AnalyseFlags,
  signal: AbortSignal,
): Promise<void> {
  const { coords } = flags;
  print(
    ruleLine(game.rule, game.size, ruleAssumed),
    renderBoard(game, { coords, threats: true }),
    describeStatus(game),
    ...describeBoard(game, coords),
    '',
  );
  const live = new LiveLines();
  const onProgress = (analysis: Analysis): void => live.show(describeLines(game, analysis, flags));
  const analysis = await search(engine, game, flags, { signal, onProgress }).finally(() => live.clear());
  const best = colours.bold(formatMoves(analysis.best, game.size, coords));
  const mover = colourName(game.rule, game.toMove);
  print(
    ...describeLines(game, analysis, flags),
    flags.balance ? `Most even: ${best}` : `Best for ${mover}: ${best}`,
  );
}

async function search(
  engine: Engine,
  game: Game,
  flags: AnalyseFlags,
  control: Control<Analysis>,
): Promise<Analysis> {
  const { study } = await import('../engine/study.js');
  const points = (flag: 'only' | 'exclude'): Point[] | undefined => {
    const text = flags[flag];
    return text === undefined
      ? undefined
      : atPlace(`--${flag}`, () => parsePoints(text, game.size, flags.coords));
  };
  const { lines, balance } = flags;
  const choice = { lines, balance, only: points('only'), exclude: points('exclude') };
  return study(engine, game, { ...limitsOf(flags), ...choice, ...control });
}

function describeLines({ size }: Game, analysis: Analysis, { coords }: AnalyseFlags): string[] {
  const { lines, depth, nodes, timeMs } = analysis;
  const speed = timeMs > 0 ? `, ${grouped((1000 * nodes) / timeMs)} nodes/s` : '';
  return [
    `Depth ${depth}, ${grouped(nodes)} nodes in ${(timeMs / 1000).toFixed(1)} s${speed}`,
    ...lines.map((line, index) => {
      const percent = `${Math.round(100 * winRate(line.score))}%`;
      const worth = formatScore(line).padStart(10) + percent.padStart(5);
      const moves = line.mate === null ? line.moves.slice(0, STONES_SHOWN) : line.moves;
      return `${String(index + 1).padStart(2)}. ${worth}  ${formatMoves(moves, size, coords)}`;
    }),
  ];
}
