import { isScored } from '../engine/analysis.js';
import { Engine } from '../engine/engine.js';
import { requestFor } from '../engine/request.js';
import type { Solution, SolveOptions } from '../engine/solving/solve-types.js';
import type { AnalyseOptions, Analysis, EngineSettings, Finding, TurnOptions } from '../engine/types.js';
import type { Threads } from '../engine/workers/threads.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { SOLVE_MODES } from '../solver/types.js';
import type { Database } from './database.js';
import { isOpenQuestion, keepAnalysis, keepSolution } from './keep.js';
import { PositionKey } from './key.js';
import { OWN_SHELF, readEntry } from './positions.js';
import { preparationIn } from './preparation.js';
import { Recall } from './recall.js';

/** Each mode finds all the wins of those before it. */
const MODES: readonly string[] = SOLVE_MODES;

/** An engine whose analysis and solving start from what a database knows, and keep there what they find. */
export class DatabaseEngine extends Engine {
  /** Hears of a result that could not be kept, which is then still returned. Without it the search fails. */
  onUnkept: ((error: InputError) => void) | undefined;

  constructor(
    readonly database: Database,
    threads: Threads,
    settings?: EngineSettings,
  ) {
    super(threads, { ...settings, preparation: preparationIn(database) });
  }

  override async analyse(game: Game, options: AnalyseOptions = {}): Promise<Finding> {
    // A bad request is refused even where the answer is known.
    requestFor(game, options);
    const recall = new Recall(this.database, game, options);
    return recall.answer ?? this.searching(game, options, recall, (asked) => super.analyse(game, asked));
  }

  override async chooseTurn(game: Game, options: TurnOptions = {}): Promise<Finding> {
    requestFor(game, options);
    const recall = new Recall(this.database, game, options);
    return this.searching(game, options, recall, (asked) => super.chooseTurn(game, { ...options, ...asked }));
  }

  override async solve(game: Game, options: SolveOptions): Promise<Solution> {
    const known = this.knownSolution(game, options);
    if (known) return known;
    const solution = await super.solve(game, options);
    this.keep(() => keepSolution(this.database, game, solution, options));
    return solution;
  }

  private async searching(
    game: Game,
    options: AnalyseOptions,
    recall: Recall,
    search: (asked: AnalyseOptions) => Promise<Finding>,
  ): Promise<Finding> {
    const { narrowed } = recall;
    const onProgress = (analysis: Analysis): void => options.onProgress?.(recall.improve(analysis));
    const found = await search({ ...narrowed, onProgress });
    if (!isScored(found)) return found;
    this.keep(() => keepAnalysis(this.database, game, withEffort(found, options), narrowed));
    return recall.improve(found);
  }

  private keep(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (!this.onUnkept || !(error instanceof InputError)) throw error;
      this.onUnkept(error);
    }
  }

  /** The tree of a proof and the list of defences are not kept, so they are always worked out. */
  private knownSolution(given: Game, options: SolveOptions): Solution | undefined {
    const { proof, proofText, defend } = options;
    if (given.result || proof || proofText || defend || !isOpenQuestion(options)) return undefined;
    const game = options.threat ? given.skipTurn() : given;
    if (game.restrictions().length > 0) return undefined;
    const entry = this.database.read((sql) => readEntry(sql, PositionKey.of(game), OWN_SHELF));
    for (const [mode, moves] of Object.entries(entry?.solutions ?? {})) {
      const reach = MODES.indexOf(mode) - MODES.indexOf(options.mode);
      const isWin = moves.length > 0;
      if (isWin ? reach === 0 : reach >= 0)
        return { result: isWin ? 'win' : 'none', moves, nodes: 0, timeMs: 0 };
    }
    return undefined;
  }
}

/** A search that ends by itself, short of its only limit, would find no more with all of it. */
function withEffort(found: Analysis, { nodes, timeMs, depth, signal }: AnalyseOptions): Analysis {
  const limits = [nodes, timeMs, depth].filter((limit) => limit !== undefined);
  if (limits.length !== 1 || limits[0] === Infinity || signal?.aborted) return found;
  return { ...found, nodes: Math.max(found.nodes, nodes ?? 0), timeMs: Math.max(found.timeMs, timeMs ?? 0) };
}
