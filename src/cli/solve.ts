import { type Command, Option } from 'commander';
import type { QueuedSteps } from '../arena/queue/proof-steps.js';
import { describeAnswer } from '../engine/solving/solve-text.js';
import {
  DEFAULT_SOLVE_MODE,
  type Solution,
  type SolveProgress,
  splitDefences,
} from '../engine/solving/solve-types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { type Coords, formatMoves } from '../game/notation.js';
import { colourName, opponent } from '../game/sides.js';
import { writeFileAtomically } from '../hosts/files.js';
import type { Keeping } from '../library/jobs.js';
import { nameSolution } from '../library/named.js';
import type { SolveChoices } from '../library/options.js';
import { SOLVE_MODES, type SolveMode } from '../solver/types.js';
import { renderBoard } from './common/board.js';
import { fileOption } from './common/file-flags.js';
import {
  addBatchFlag,
  addDatabaseFlag,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  type OutputFlags,
  type PositionFlags,
  positionArgument,
  requireOneInput,
} from './common/flags.js';
import { addWeightsFlag, type JobFlags, withJobs } from './common/jobs.js';
import { counted, print, printJson, recordHeadLines } from './common/output.js';
import { readPosition } from './common/position.js';
import { examples, UsageError } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { joined, oneOf } from './common/values.js';

interface SolveFlags extends PositionFlags, JobFlags, OutputFlags {
  readonly only?: string;
  readonly exclude?: string;
  readonly mode?: SolveMode;
  readonly proof?: string;
  readonly state?: string;
  readonly queue?: string;
  readonly threat?: boolean;
  readonly defend?: boolean;
}

export function registerSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('prove a forced win for the side to move, within 10s unless a limit is given')
    .addArgument(positionArgument())
    .option(
      '--mode <mode>',
      'vcf for fours only, vct (the default) for threes too, or any for quiet moves too',
      oneOf(...SOLVE_MODES),
    )
    .option('--only <points>', 'the win starts with one of these moves, such as h9,g7', joined)
    .option('--exclude <points>', 'the win starts with none of these', joined)
    .addOption(
      fileOption(
        '--state <file>',
        'with --mode any: keep the work here, and go on from it after a stop',
        'extend',
      ),
    )
    .addOption(
      fileOption(
        '--proof <file>',
        'write the whole winning tree: as SGF if the name ends in .sgf, else as JSON',
        'write',
      ),
    )
    .addOption(
      new Option(
        '--queue <url>',
        'with --mode any: hand the searches to the workers of a Redis queue',
      ).conflicts(['depth', 'defend', 'batch', 'weights', 'hash']),
    )
    .option('--threat', 'solve for the opponent, as after a pass')
    .option('--defend', "list every move that stops the opponent's win");
  addWeightsFlag(addLimitFlags(addPositionFlags(command), { mayBeEndless: true }));
  addBatchFlag(addJsonFlag(addDatabaseFlag(command)))
    .addHelpText(
      'after',
      examples(
        'tessera solve "h8 h9 i8 a1 j9 a15 j10 o1" --proof win.json',
        'tessera solve "h8 h9 i8 a1 j8" --mode vcf --defend',
        'tessera solve puzzle.sgf --mode any --depth 4 --exclude f7',
        'tessera solve "h8 a1" --mode any --threads 2 --state h8a1.state --proof h8a1.json',
      ),
    )
    .action(runSolve);
}

async function runSolve(words: string[], flags: SolveFlags): Promise<void> {
  requireOneInput(words[0], flags);
  if (flags.batch !== undefined) return solveBatch(flags.batch, flags);
  const { game, record, reportCoords: coords } = await readPosition(words, flags);
  const { solveJob } = await import('../library/jobs.js');
  const { keeping, proof, saveProof } = await filesOf(flags);
  const onProgress = (progress: SolveProgress): void => showStatus(effortOf(progress));
  const stepThreads = await queueOf(flags);
  const { result, stopped } = await withJobs(flags, {}, (run) =>
    run(solveJob({ ...keeping, stepThreads }), game, { ...choicesOf(flags), proof, onProgress }),
  ).finally(() => {
    clearStatus();
    return stepThreads?.close();
  });

  if (flags.json) printJson({ ...nameSolution(game, result, flags.coords), stopped });
  else print(...recordHeadLines(game, record, flags.coords), ...reportOf(game, result, { ...flags, coords }));
  await saveProof?.(result);
}

async function queueOf({ queue, mode, threads }: SolveFlags): Promise<QueuedSteps | undefined> {
  if (queue === undefined) return undefined;
  if (mode !== 'any') throw new UsageError('--queue needs --mode any');
  const { QueuedSteps } = await import('../arena/queue/proof-steps.js');
  const { noteIfUnserved } = await import('./arena/session.js');
  const steps = await QueuedSteps.connect(queue, threads);
  noteIfUnserved(steps.workerCount);
  return steps;
}

async function solveBatch(path: string, flags: SolveFlags): Promise<void> {
  for (const flag of ['proof', 'state'] as const)
    if (flags[flag] !== undefined) throw new UsageError(`--${flag} takes one position, and not --batch`);
  const { runBatch } = await import('./common/batch.js');
  const { solveJob } = await import('../library/jobs.js');
  await withJobs(flags, {}, (run, signal) => {
    const answer = async (game: Game, fields: Record<string, unknown>): Promise<object> => {
      const mode = flags.mode ?? modeIn(fields.mode);
      const { result, stopped } = await run(solveJob(), game, { ...choicesOf(flags), mode });
      return { ...nameSolution(game, result, flags.coords), stopped };
    };
    return runBatch(path, flags, answer, signal);
  });
}

function modeIn(field: unknown): SolveMode | undefined {
  const text = String(field ?? '')
    .trim()
    .toLowerCase();
  const mode = SOLVE_MODES.find((known) => known === text);
  if (!mode && text !== '') throw new InputError(`"mode" is none of ${SOLVE_MODES.join(', ')}`);
  return mode;
}

function choicesOf({ mode, only, exclude, threat, defend }: SolveFlags): SolveChoices {
  return { mode, only, exclude, threat, defend };
}

interface Files {
  readonly keeping: Keeping;
  /** The proof is wanted as a tree. */
  readonly proof?: boolean;
  readonly saveProof?: (solution: Solution) => Promise<void>;
}

/** What `--state` and `--proof` ask for. */
async function filesOf({ state, proof: path }: SolveFlags): Promise<Files> {
  const stateFile =
    state === undefined ? undefined : (await import('../hosts/state-file.js')).stateFileAt(state);
  if (path === undefined) return { keeping: { stateFile } };
  const { namesSgf, writeProofSgf } = await import('../formats/proof-file.js');
  const isSgf = namesSgf(path);
  async function saveProof(to: string, { proof, proofText }: Solution): Promise<void> {
    const content = isSgf ? proof && writeProofSgf(proof) : proofText;
    if (content) await writeFileAtomically(to, content);
    else process.stderr.write(`note: there is no proof, so ${to} is not written\n`);
  }
  return {
    keeping: { stateFile, proofText: !isSgf },
    proof: isSgf,
    saveProof: (solution) => saveProof(path, solution),
  };
}

function reportOf(given: Game, solution: Solution, flags: SolveFlags): string[] {
  const { result, moves } = solution;
  const { mode = DEFAULT_SOLVE_MODE, threat, defend, coords } = flags;
  const game = threat || defend ? given.skipTurn() : given;
  const line = moves.length > 0 ? `: ${formatMoves(moves, game.size, coords)}` : '';
  return [
    renderBoard(game, { coords, line: moves }),
    describeAnswer(given, { ...flags, mode }, result) + line,
    ...(result === 'win' && defend ? describeDefences(game, solution, coords) : []),
    effortOf(solution),
  ];
}

function describeDefences(game: Game, solution: Solution, coords?: Coords): string[] {
  const side = colourName(game.rule, opponent(game.toMove));
  const { proved, open } = splitDefences(solution);
  if (proved.length + open.length === 0) return [`${side} has no defence`];
  const namesOf = (turns: typeof proved): string =>
    turns.map((turn) => formatMoves(turn, game.size, coords)).join(', ');
  return [
    ...(proved.length > 0 ? [`${side} stops it with: ${namesOf(proved)}`] : []),
    ...(open.length > 0 ? [`No win found or ruled out after: ${namesOf(open)}`] : []),
  ];
}

function effortOf({ nodes, timeMs, positions }: SolveProgress): string {
  const split = positions && positions.proved + positions.open > 1;
  const parts = split ? `; ${counted(positions.proved, 'position')} settled, ${positions.open} open` : '';
  return `${counted(nodes, 'node')} in ${timeMs} ms${parts}`;
}
