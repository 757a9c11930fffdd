import type { Game } from '../game/game.js';
import type { SearchRequest, SearchResult } from '../search/types.js';
import { analysisOf, unscored, unsearched } from './analysis.js';
import { AnnouncedWin } from './announced-win.js';
import { fallbackTurn, isLegalTurn } from './fallback.js';
import { hasNoTime, leastSearch, PATIENCE_MS } from './limits.js';
import { preparedSearch } from './prepared-search.js';
import { requestFor } from './request.js';
import type { Delegation, StepThreads } from './solving/long-proof/step-job.js';
import { gameToSolve } from './solving/solvable.js';
import { type Solution, type SolveOptions, unsolved } from './solving/solve-types.js';
import type { Wins, WinsOptions } from './solving/winning-turns.js';
import { analysisOfWin, mayUseStrategy } from './strategy/proven-win.js';
import type { StrategyOrder } from './strategy/strategy-job.js';
import { Deadline, now } from './time.js';
import { timelyTurn } from './timely-turn.js';
import type { AnalyseOptions, Analysis, Control, EngineSettings, Finding, TurnOptions } from './types.js';
import type { JobInput, JobName, JobOutput, JobProgress } from './workers/jobs.js';
import type { TableOrder } from './workers/search-job.js';
import { MAX_THREADS, Signals } from './workers/signals.js';
import type { Threads } from './workers/threads.js';
import { WorkerPool } from './workers/worker-pool.js';

export const DEFAULT_HASH_MB = 32;
export const MAX_HASH_MB = 1024;
const LEAST_TABLE_BYTES = 2 ** 16;

/** Searches games on a host's threads. It starts none until it needs one, and keeps what it has learnt. */
export class Engine {
  private readonly workers: WorkerPool;
  private table: TableOrder | undefined;
  /** The rule, size and weights that the table's entries hold for. */
  private subject: string | undefined;
  private announced: AnnouncedWin | undefined;
  /** The last win that the strategy announced. */
  private promised: AnnouncedWin | undefined;
  private solveCount = 0;

  constructor(
    private readonly threads: Threads,
    private settings: EngineSettings = {},
  ) {
    this.workers = new WorkerPool(threads);
  }

  get preparation(): EngineSettings['preparation'] {
    return this.settings.preparation;
  }

  /** Changes the settings given and keeps the others. Call it between searches. */
  configure(changes: EngineSettings): void {
    const { tableBytes, threadCount } = this;
    this.settings = { ...this.settings, ...changes };
    // Only the end of a worker frees a table that it has held.
    if (this.table && (tableBytes !== this.tableBytes || threadCount !== this.threadCount)) void this.close();
  }

  /** Starts the first thread now, so that a search need not wait for it. */
  warmUp(): void {
    this.workers.start(0);
  }

  /** Waits until the first thread has the game's weights, and a table that is ready for it. */
  async prepare(game: Game, signal?: AbortSignal): Promise<void> {
    if (signal?.aborted) return;
    const order = {
      position: game.snapshot(),
      table: this.tableFor(game),
      weightsFile: this.settings.weights,
    };
    const deadline = new Deadline(undefined, signal);
    await deadline.race(this.run('prepare', order, { signal })).finally(() => deadline.release());
  }

  /** Forgets earlier searches, so that the next one runs as it would in a new engine. */
  clear(): void {
    this.subject = undefined;
    this.announced = undefined;
    this.promised = undefined;
  }

  /** Ends the threads. A later search starts new ones. */
  close(): Promise<void> {
    this.table = undefined;
    this.clear();
    return this.workers.close();
  }

  /** The best lines and their worth. The time limit counts from the start of the search itself. */
  async analyse(game: Game, options: AnalyseOptions = {}): Promise<Finding> {
    // A bad request is refused even where the answer is known.
    requestFor(game, options);
    return preparedSearch(this.preparation, game, options, { depth: options.depth }, async (narrowed) => {
      const asked = requestFor(game, narrowed);
      const request = hasNoTime(asked) ? leastSearch(asked) : asked;
      const analysis = await this.search(game, request, narrowed, this.newSignals());
      return analysis ?? unsearched(fallbackTurn(game, request), game);
    });
  }

  /**
   * A turn to play: from a strategy, the preparation or the book, at once if it is forced, and within the time limit
   * even when the worker is cold, slow or dead. The time counts from this call. A win keeps to the count last announced.
   */
  async chooseTurn(game: Game, options: TurnOptions = {}): Promise<Finding> {
    const startedAt = now();
    const request = requestFor(game, options);
    const { depth, nodes, time } = request;
    // The first stone needs no thread, and should not wait for one.
    if (mayUseStrategy(game, options) && !hasNoTime(request) && game.stones('first').length > 0) {
      const stonesLeft = this.promised?.stonesLeftIn(game);
      const timeMs = Math.min((time?.limitMs ?? Infinity) / 2, PATIENCE_MS);
      const limits = { timeMs, signal: options.outlastsStop ? undefined : options.signal };
      const proven = await this.askStrategy(game, limits, { turnsLeft: stonesLeft && (stonesLeft + 1) / 2 });
      this.promised = proven && AnnouncedWin.of(game, proven);
      if (proven) {
        this.announced = this.promised;
        return proven;
      }
    }
    const isWinning = this.announced?.stonesLeftIn(game) !== undefined;
    const enough = isWinning ? {} : { depth, nodes, timeMs: time?.limitMs };
    return preparedSearch(this.preparation, game, options, enough, (asked) =>
      this.findTurn(game, asked, startedAt),
    );
  }

  /** The win that the shipped strategy has for a position, with a line through the winning stone. */
  async provenWin(game: Game, options: AnalyseOptions): Promise<Analysis | undefined> {
    return mayUseStrategy(game, options) ? this.askStrategy(game, options, { wantsLine: true }) : undefined;
  }

  private async askStrategy(
    game: Game,
    { timeMs, signal }: Pick<AnalyseOptions, 'timeMs' | 'signal'>,
    wishes: Pick<StrategyOrder, 'turnsLeft' | 'wantsLine'>,
  ): Promise<Analysis | undefined> {
    const startedAt = now();
    const order = { ...wishes, position: game.position, deadline: startedAt + (timeMs ?? Infinity) };
    const deadline = new Deadline(timeMs, signal);
    // The job is short, and a stop could end its worker. A search follows any fault, and reports it.
    const job = signal?.aborted
      ? Promise.resolve(undefined)
      : this.run('strategy', order).catch(() => undefined);
    const win = await deadline.race(job).finally(() => deadline.release());
    return win && analysisOfWin(game, win, now() - startedAt);
  }

  private async findTurn(game: Game, options: TurnOptions, calledAt: number): Promise<Finding> {
    const isFreeChoice = !options.only && !options.exclude?.length && (options.lines ?? 1) === 1;
    const winsWithin = isFreeChoice ? this.announced?.stonesLeftIn(game) : undefined;
    const request = { ...requestFor(game, options), hurry: true, winsWithin };
    const known = options.only ? undefined : this.settings.book?.(game, options.seed);
    const finding: Finding =
      known && isLegalTurn(game, known, request)
        ? { ...unscored(known), fromBook: true }
        : await timelyTurn(game, request, options, calledAt, (asked, control, startedAt) => {
            const signals = this.newSignals();
            return { signals, result: this.search(game, asked, control, signals, startedAt) };
          });
    this.announced = AnnouncedWin.of(game, finding);
    return finding;
  }

  /** Looks for a forced win, with tables of its own. Only the mode `any` uses more than one thread. */
  async solve(given: Game, options: SolveOptions & Delegation): Promise<Solution> {
    const game = gameToSolve(given, options);
    const { signal, onProgress, proofText, stateFile, stepThreads, ...asked } = options;
    const run = { runId: ++this.solveCount, weightsFile: this.settings.weights };
    // The brain never solves, and should not pay for loading what reads and writes proofs.
    if (asked.mode === 'any' && !asked.defend && !game.result) {
      const { LongProof } = await import('./solving/long-proof/long-proof.js');
      const count = this.threadCount;
      const tableBytes = Math.max(LEAST_TABLE_BYTES, this.tableBytes / 2 ** Math.ceil(Math.log2(count)));
      const own: StepThreads = {
        count,
        run: (thread, step, control) => this.run('step', { ...step, ...run, tableBytes }, control, thread),
      };
      return new LongProof(game, options, stepThreads ?? own).solve();
    }
    const order = {
      ...asked,
      ...run,
      proof: asked.proof || proofText,
      position: given.position,
      tableBytes: this.tableBytes,
    };
    const solution = (await this.run('solve', order, { signal, onProgress })) ?? unsolved(options);
    if (!proofText || !solution.proof) return solution;
    const { writeProof } = await import('../proof/json.js');
    return { ...solution, proofText: [writeProof(solution.proof)] };
  }

  /** The turns that start a win by threats: all of them, or the one asked about. */
  async winningTurns(game: Game, { signal, ...asked }: WinsOptions): Promise<Wins> {
    const run = { runId: ++this.solveCount, weightsFile: this.settings.weights, tableBytes: this.tableBytes };
    const order = { ...asked, ...run, mode: 'vct', position: game.position } as const;
    return (await this.run('wins', order, { signal })) ?? { turns: [], isSettled: false };
  }

  /** Runs any job. Undefined: it was stopped, and left no output. */
  run<Name extends JobName>(
    kind: Name,
    input: JobInput<Name>,
    { signal, onProgress }: Control<JobProgress<Name>> = {},
    thread = 0,
  ): Promise<JobOutput<Name> | undefined> {
    return this.workers.run(thread, { kind, input, signal, onProgress, signals: this.newSignals() });
  }

  /** Lazy SMP: every thread searches the same position, and the helpers only fill the shared table. */
  private async search(
    game: Game,
    request: SearchRequest,
    { signal, onProgress, enoughNodes }: AnalyseOptions,
    signals: Signals | undefined,
    startedAt?: number,
  ): Promise<Analysis | undefined> {
    const order = { request, table: this.tableFor(game), weightsFile: this.settings.weights, startedAt };
    const threadCount = this.threadCount;
    let latest: Analysis | undefined;
    const take = (result: SearchResult | undefined): Analysis | undefined => {
      if (result?.lines.length) latest = analysisOf(game, result, signals?.helperNodes ?? 0);
      return latest;
    };
    const report = (result: SearchResult): void => {
      const analysis = take(result);
      if (analysis) onProgress?.(analysis);
    };

    const share = {
      ...request,
      margins: this.settings.margins,
      nodes: request.nodes && Math.ceil(request.nodes / threadCount),
    };
    const input = { ...order, request: share, enoughNodes };
    const main = this.workers.run(0, { kind: 'search', input, signals, signal, onProgress: report });
    const helpersEnd = new AbortController();
    for (let thread = 1; thread < threadCount; thread++) {
      const input = { ...order, request: { ...share, thread, depth: undefined, time: undefined } };
      // The search can do without a helper, and the main thread reports any fault that they share.
      this.workers
        .run(thread, { kind: 'search', input, signals, signal: helpersEnd.signal })
        .catch(() => undefined);
    }
    try {
      return take(await main);
    } finally {
      helpersEnd.abort();
    }
  }

  private tableFor({ rule, size }: Game): TableOrder {
    const subject = `${rule.name} ${size.width}x${size.height} ${this.settings.weights}`;
    if (!this.table) {
      const memory = this.threadCount > 1 ? new SharedArrayBuffer(this.tableBytes) : this.tableBytes;
      this.table = { memory, era: 0 };
    } else if (subject !== this.subject) {
      this.table = { ...this.table, era: this.table.era + 1 };
    }
    this.subject = subject;
    return this.table;
  }

  private newSignals(): Signals | undefined {
    return this.threads.sharesMemory ? new Signals() : undefined;
  }

  private get threadCount(): number {
    return this.threads.sharesMemory ? Math.min(this.settings.threads ?? 1, MAX_THREADS) : 1;
  }

  /** A power of two, from 64 KB up. */
  private get tableBytes(): number {
    const megabytes = Math.min(this.settings.hash ?? DEFAULT_HASH_MB, MAX_HASH_MB);
    return Math.max(LEAST_TABLE_BYTES, 2 ** (20 + Math.floor(Math.log2(megabytes))));
  }
}
