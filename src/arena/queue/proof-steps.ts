// Both ends of a long proof through a queue. The client checks every win itself, so no worker can make a false one.
import { z } from 'zod';
import { DEFAULT_HASH_MB, type Engine } from '../../engine/engine.js';
import {
  gameOfStep,
  type StepOutput,
  type StepRequest,
  type StepThreads,
} from '../../engine/solving/long-proof/step-job.js';
import { Deadline } from '../../engine/time.js';
import type { Control } from '../../engine/types.js';
import { checksum } from '../../eval/checksum.js';
import { InputError } from '../../game/errors.js';
import { samePoint } from '../../game/geometry.js';
import { formatMoves, formatPoint, parseMoves, parsePoint, parsePoints } from '../../game/notation.js';
import type { Point, Size } from '../../game/types.js';
import { nodeHost } from '../../hosts/node-host.js';
import { readPart, writePart } from '../../proof/json.js';
import { mainLineOf } from '../../proof/lines.js';
import type { Attack } from '../../proof/proof.js';
import { stateOf } from '../../proof/states.js';
import { isGap, Verifier } from '../../proof/verifier.js';
import { positionFromJson, positionToJson } from '../../record/position-json.js';
import { QueueRunner } from './client.js';
import type { JobKind, Service } from './runner.js';

/** Moves are written by name, and a win as a part of a proof file. */
const queuedStep = z.object({
  position: z.unknown(),
  line: z.string(),
  only: z.string().optional(),
  exclude: z.string().optional(),
  model: z.string().optional(),
  nodes: z.int().positive(),
});

const stepAnswer = z.object({
  result: z.enum(['win', 'none', 'unknown']),
  nodes: z.number(),
  guess: z.object({ point: z.string(), score: z.number() }).optional(),
  win: z.string().optional(),
});

type QueuedStep = z.infer<typeof queuedStep>;
type StepAnswer = z.infer<typeof stepAnswer>;

export const STEP_JOB: JobKind<QueuedStep, StepAnswer> = {
  name: 'proof-step',
  input: queuedStep,
  output: stepAnswer,
};

function textOf(root: Attack | undefined, size: Size): string | undefined {
  return root && writePart({ line: [], root }, size);
}

export class QueuedSteps implements StepThreads {
  private constructor(
    readonly count: number,
    readonly workerCount: number,
    private readonly queue: QueueRunner<QueuedStep, StepAnswer>,
  ) {}

  /** A step that waits in the queue grows stale, so unless told it keeps one there for each worker. */
  static async connect(url: string, count?: number): Promise<QueuedSteps> {
    const queue = await QueueRunner.connect(url, STEP_JOB);
    const workerCount = await queue.workerCount();
    return new QueuedSteps(count ?? Math.max(workerCount, 1), workerCount, queue);
  }

  async run(_: number, request: StepRequest, { signal }: Control<never>): Promise<StepOutput | undefined> {
    const { position, line, only, exclude, model, nodes, timeMs } = request;
    const { size } = position;
    const step = {
      position: positionToJson(position, { joined: true }),
      line: formatMoves(line, size),
      only: only && formatMoves(only, size),
      exclude: exclude && formatMoves(exclude, size),
      model: textOf(model, size),
      nodes: nodes as number,
    };
    const deadline = new Deadline(timeMs, signal);
    try {
      return checkedOutput(request, await this.queue.run(step, deadline.signal));
    } catch (error) {
      if (deadline.signal.aborted) return undefined;
      throw error;
    } finally {
      deadline.release();
    }
  }

  close(): Promise<void> {
    return this.queue.close();
  }
}

function checkedOutput(request: StepRequest, { result, nodes, guess, win = '' }: StepAnswer): StepOutput {
  const game = gameOfStep(request);
  const { rule, size, toMove } = game;
  if (result !== 'win')
    return { result, nodes, guess: guess && { ...guess, point: parsePoint(guess.point, size) } };
  const attack = readPart(win, size).root;
  const zone = new Verifier(rule, size, toMove).check(stateOf(game), attack);
  if (isGap(zone)) throw new InputError(`a worker's win does not hold: ${zone.cause}`);
  const moves = mainLineOf(game, attack);
  const isFirst = (point: Point): boolean => samePoint(point, moves[0]);
  if (request.exclude?.some(isFirst) || request.only?.some(isFirst) === false)
    throw new InputError(`a worker's win begins with ${formatPoint(moves[0], size)}, which was left out`);
  return { result, nodes, win: { attack, moves, zone } };
}

/** What a worker does for a long proof. Each job under way has an engine, which later jobs use again. */
export function proofStepService(): Service<QueuedStep, StepAnswer> {
  const idle: Engine[] = [];

  async function run(step: QueuedStep, signal: AbortSignal): Promise<StepAnswer> {
    const position = positionFromJson(step.position);
    const { size } = position;
    const order = {
      mode: 'any',
      position,
      line: parseMoves(step.line, size),
      only: step.only ? parsePoints(step.only, size) : undefined,
      exclude: step.exclude ? parsePoints(step.exclude, size) : undefined,
      model: step.model ? readPart(step.model, size).root : undefined,
      nodes: step.nodes,
      wantsTree: true,
      tableBytes: DEFAULT_HASH_MB * 2 ** 20,
      runId: checksum(new TextEncoder().encode(JSON.stringify(step.position))),
    } as const;
    const engine = idle.pop() ?? nodeHost.createEngine();
    const output = await engine.run('step', order, { signal }).finally(() => idle.push(engine));
    signal.throwIfAborted();
    const { result, nodes, guess, win } = output as StepOutput;
    const named = guess && { ...guess, point: formatPoint(guess.point, size) };
    return { result, nodes, guess: named, win: textOf(win?.attack, size) };
  }

  async function close(): Promise<void> {
    await Promise.all(idle.map((engine) => engine.close()));
  }

  return { kind: STEP_JOB, runner: { run, close } };
}
