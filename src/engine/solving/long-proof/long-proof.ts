import type { Game } from '../../../game/game.js';
import { readPart, writeHeader, writePart } from '../../../proof/json.js';
import { linkParts } from '../../../proof/link.js';
import type { Part } from '../../../proof/proof.js';
import { now } from '../../time.js';
import type { Solution, SolveOptions, SolveProgress } from '../solve-types.js';
import { BestFirstPlan } from './best-first.js';
import { FirstMovePlan } from './first-moves.js';
import { fileInMemory, Journal } from './journal.js';
import { type Conclusion, NO_WIN, type ProofPlan, type ProofStep, type StepReport } from './plan.js';
import type { StepOutput, StepThreads } from './step-job.js';

interface Running {
  readonly allowance: number;
  nodes: number;
  readonly finished: Promise<[thread: number, report: StepReport | undefined]>;
}

/** A solve in the mode `any`: it hands a plan's steps to the threads, within the limits, and keeps their reports. */
export class LongProof {
  private readonly plan: ProofPlan;
  private readonly journal: Journal | undefined;
  private readonly running = new Map<number, Running>();
  private readonly ending = new AbortController();
  private readonly startedAt = now();
  private reportCount = 0;
  /** Of the steps that have ended. */
  private nodes = 0;

  constructor(
    private readonly game: Game,
    private readonly options: SolveOptions,
    private readonly threads: StepThreads,
  ) {
    const { depth, stateFile, proof, proofText } = options;
    this.plan =
      depth === undefined
        ? new BestFirstPlan(game)
        : new FirstMovePlan(game, options, threads.count > 1 || stateFile !== undefined);
    const file = stateFile ?? (proof || proofText ? fileInMemory() : undefined);
    this.journal = file && new Journal(file, game, options);
  }

  solve(): Promise<Solution> {
    return this.resumeAndSearch().finally(() => this.journal?.close());
  }

  private async resumeAndSearch(): Promise<Solution> {
    const { plan, options } = this;
    for (const report of this.journal?.open() ?? []) plan.take(report, this.reportCount++);
    const end = (): void => this.ending.abort();
    if (options.signal?.aborted) end();
    options.signal?.addEventListener('abort', end);
    let conclusion = plan.conclusion();
    try {
      while (!conclusion && this.keepThreadsBusy()) {
        await this.takeNextReport();
        conclusion = plan.conclusion();
      }
    } finally {
      options.signal?.removeEventListener('abort', end);
      end();
      await Promise.allSettled([...this.running.values()].map(({ finished }) => finished));
    }
    return this.solutionOf(conclusion ?? { result: 'unknown', ...NO_WIN });
  }

  private get progress(): SolveProgress {
    const nodes = [...this.running.values()].reduce((sum, step) => sum + step.nodes, this.nodes);
    return { nodes, timeMs: Math.round(now() - this.startedAt) };
  }

  /** False when no step is running and none may start. */
  private keepThreadsBusy(): boolean {
    const { running, options } = this;
    for (let thread = 0; thread < this.threads.count; thread++) {
      if (running.has(thread)) continue;
      const promised = [...running.values()].reduce((sum, { allowance }) => sum + allowance, this.nodes);
      const nodes = options.nodes === undefined ? Infinity : options.nodes - promised;
      const timeMs = (options.timeMs ?? Infinity) - this.progress.timeMs;
      // Whatever the time limit, a win that takes a moment is found.
      const isOver = nodes <= 0 || (timeMs <= 0 && promised > 0) || this.ending.signal.aborted;
      const step = isOver ? undefined : this.plan.next();
      if (!step) break;
      this.start(
        thread,
        step,
        Math.min(step.nodes ?? nodes / (this.threads.count - running.size), nodes),
        timeMs,
      );
    }
    return running.size > 0;
  }

  private start(thread: number, step: ProofStep, allowance: number, timeMs: number): void {
    const { game, options } = this;
    const { line, model } = step;
    const asked = line.length === 0 ? options : {};
    const order = {
      ...narrowed(asked, step),
      mode: 'any' as const,
      position: game.position,
      line,
      model,
      depth: options.depth,
      nodes: Math.ceil(allowance),
      timeMs,
      wantsTree: this.journal !== undefined,
    };
    const onProgress = ({ nodes }: SolveProgress): void => {
      running.nodes = nodes;
      this.reportProgress();
    };
    const finish = (output: StepOutput | undefined): [number, StepReport | undefined] => {
      running.nodes = output?.nodes ?? running.nodes;
      return [thread, output && reportOf(step, output)];
    };
    const running: Running = {
      allowance: order.nodes,
      nodes: 0,
      finished: Promise.resolve()
        .then(() => this.threads.run(thread, order, { signal: this.ending.signal, onProgress }))
        .then(finish),
    };
    this.running.set(thread, running);
  }

  private async takeNextReport(): Promise<void> {
    const [thread, report] = await Promise.race([...this.running.values()].map(({ finished }) => finished));
    this.nodes += this.running.get(thread)?.nodes ?? 0;
    this.running.delete(thread);
    if (!report) return;
    this.journal?.add(report);
    this.plan.take(report, this.reportCount++);
    this.reportProgress();
  }

  private reportProgress(): void {
    this.options.onProgress?.({ ...this.progress, positions: this.plan.positions });
  }

  private solutionOf(conclusion: Conclusion): Solution {
    const { game, options, journal } = this;
    const { result, moves, reports, joints } = conclusion;
    const solution = { result, moves, ...this.progress };
    if (result !== 'win' || !journal) return solution;
    const proofText = options.proofText ? this.textOf(conclusion, journal) : undefined;
    if (!options.proof) return { ...solution, proofText };
    const parts: Part[] = [];
    for (const text of journal.parts(reports)) parts.push(readPart(text, game.size));
    return { ...solution, proofText, proof: linkParts(game.position, [...parts, ...joints]) };
  }

  private *textOf({ reports, joints }: Conclusion, journal: Journal): Generator<string> {
    const { position, size } = this.game;
    yield `${writeHeader(position, reports.size + joints.length)}\n`;
    for (const part of journal.parts(reports)) yield `${part}\n`;
    for (const joint of joints) yield `${writePart(joint, size)}\n`;
  }
}

type FirstMoves = Pick<ProofStep, 'only' | 'exclude'>;

function narrowed(asked: FirstMoves, step: FirstMoves): FirstMoves {
  return { only: step.only ?? asked.only, exclude: [...(asked.exclude ?? []), ...(step.exclude ?? [])] };
}

/** A step that a limit cut short says nothing, and the next run takes it again. */
function reportOf(step: ProofStep, { result, nodes, guess, win }: StepOutput): StepReport | undefined {
  if (result === 'unknown' && nodes < (step.nodes ?? Infinity)) return undefined;
  const { line, only, exclude } = step;
  return { line, only, exclude, result, nodes, guess, win: win && { ...win, attack: () => win.attack } };
}
