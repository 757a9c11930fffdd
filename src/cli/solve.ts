import type { Command } from 'commander';
import {
  DEFAULT_SOLVE_MS,
  type Solution,
  type SolveOptions,
  type SolveProgress,
} from '../engine/solve-types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { type Coords, formatMoves } from '../game/notation.js';
import { colourName, opponent } from '../game/sides.js';
import { writeFileAtomically } from '../hosts/files.js';
import { nameSolution } from '../library/named.js';
import type { Proof } from '../proof/proof.js';
import type { SolveMode } from '../solver/types.js';
import { renderBoard } from './common/board.js';
import { withEngine } from './common/engine.js';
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
import { counted, print, printJson, ruleLine } from './common/output.js';
import { readPosition } from './common/position.js';
import { examples, UsageError } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { oneOf } from './common/values.js';

interface SolveFlags extends PositionFlags, LimitFlags, OutputFlags {
  readonly mode?: SolveMode;
  readonly proof?: string;
  readonly threat?: boolean;
  readonly defend?: boolean;
}

export function registerSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('prove a forced win for the side to move, within 10s unless a limit is given')
    .argument('[position...]', POSITION_HELP)
    .option('--mode <mode>', 'vcf for fours only, or vct (the default) for threes too', oneOf('vcf', 'vct'))
    .option('--proof <file>', 'write the whole winning tree: as SGF if the name ends in .sgf, else as JSON')
    .option('--threat', 'solve for the opponent, as after a pass')
    .option('--defend', "list every move that stops the opponent's win");
  addBatchFlag(addJsonFlag(addLimitFlags(addPositionFlags(command))))
    .addHelpText(
      'after',
      examples(
        'tessera solve "h8 h9 i8 a1 j9 a15 j10 o1" --proof win.json',
        'tessera solve "h8 h9 i8 a1 j8" --mode vcf --defend',
      ),
    )
    .action(runSolve);
}

async function runSolve(words: string[], flags: SolveFlags): Promise<void> {
  requireOneInput(words[0], flags);
  if (flags.batch !== undefined) return solveBatch(flags.batch, flags);
  const { game, ruleAssumed } = await readPosition(words, flags);
  const options = optionsOf(flags, flags.mode);
  const solution = await withEngine(flags, (engine, signal) =>
    engine.solve(game, { ...options, signal, onProgress: (progress) => showStatus(effortOf(progress)) }),
  ).finally(clearStatus);

  if (flags.json) printJson(nameSolution(game, solution, flags.coords));
  else print(ruleLine(game.rule, game.size, ruleAssumed), ...reportOf(game, solution, options, flags.coords));
  if (flags.proof === undefined) return;
  if (solution.proof) await saveProof(flags.proof, solution.proof);
  else process.stderr.write(`note: there is no proof, so ${flags.proof} is not written\n`);
}

async function solveBatch(path: string, flags: SolveFlags): Promise<void> {
  if (flags.proof !== undefined) throw new UsageError('--proof takes one position, and not --batch');
  const { runBatch } = await import('./common/batch.js');
  await withEngine(flags, (engine, signal) => {
    const answer = async (game: Game, fields: Record<string, unknown>): Promise<object> => {
      const options = optionsOf(flags, flags.mode ?? modeIn(fields.mode));
      return nameSolution(game, await engine.solve(game, { ...options, signal }), flags.coords);
    };
    return runBatch(path, flags, answer, signal);
  });
}

function modeIn(field: unknown): SolveMode | undefined {
  const mode = String(field ?? '')
    .trim()
    .toLowerCase();
  if (mode === 'vcf' || mode === 'vct') return mode;
  if (mode !== '') throw new InputError('"mode" is neither vcf nor vct');
  return undefined;
}

function optionsOf(
  { time, depth, nodes, threat, defend, proof }: SolveFlags,
  mode: SolveMode = 'vct',
): SolveOptions {
  const timeMs = time ?? (depth || nodes ? undefined : DEFAULT_SOLVE_MS);
  return { mode, timeMs, depth, nodes, threat, defend, proof: proof !== undefined };
}

async function saveProof(path: string, proof: Proof): Promise<void> {
  if (/\.sgf$/i.test(path)) {
    const { recordOfProof } = await import('../formats/proof-record.js');
    const { writeSgf } = await import('../formats/sgf/write.js');
    return writeFileAtomically(path, writeSgf(recordOfProof(proof)));
  }
  const { writeProof } = await import('../proof/json.js');
  return writeFileAtomically(path, writeProof(proof));
}

function reportOf(given: Game, solution: Solution, options: SolveOptions, coords?: Coords): string[] {
  const { result, moves } = solution;
  const isThreat = options.threat || options.defend;
  const game = isThreat ? given.skipTurn() : given;
  const side = colourName(game.rule, game.toMove);
  const kind = game.rule.stonesPerTurn === 2 ? 'double threats' : options.mode.toUpperCase();
  const line = moves.length > 0 ? `: ${formatMoves(moves, game.size, coords)}` : '';
  const answers = {
    win: `${side} ${isThreat ? 'threatens to win' : 'wins'} by ${kind}${line}`,
    none: `${side} ${isThreat ? 'threatens' : 'has'} no win by ${kind}`,
    unknown: `Unknown: the search ended before it found or ruled out a win by ${kind} for ${side}`,
  };
  return [
    renderBoard(game, { coords, line: moves }),
    answers[result],
    ...(result === 'win' && options.defend ? describeDefences(game, solution, coords) : []),
    effortOf(solution),
  ];
}

function describeDefences(
  game: Game,
  { defences = [], undecided = [] }: Solution,
  coords?: Coords,
): string[] {
  const side = colourName(game.rule, opponent(game.toMove));
  if (defences.length === 0) return [`${side} has no defence`];
  const namesOf = (turns: typeof defences): string[] =>
    turns.map((turn) => formatMoves(turn, game.size, coords));
  const open = namesOf(undecided);
  const proved = namesOf(defences).filter((name) => !open.includes(name));
  return [
    ...(proved.length > 0 ? [`${side} stops it with: ${proved.join(', ')}`] : []),
    ...(open.length > 0 ? [`No win found or ruled out after: ${open.join(', ')}`] : []),
  ];
}

function effortOf({ nodes, timeMs }: SolveProgress): string {
  return `${counted(nodes, 'node')} in ${timeMs} ms`;
}
