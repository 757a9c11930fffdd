import { Engine } from '../engine/engine.js';
import type { Solution, SolveOptions } from '../engine/solving/solve-types.js';
import type { EngineSettings } from '../engine/types.js';
import type { Threads } from '../engine/workers/threads.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { SOLVE_MODES } from '../solver/types.js';
import type { Database } from './database.js';
import { isOpenQuestion, keepSolution } from './keep.js';
import { PositionKey } from './key.js';
import { OWN_SHELF, readEntry } from './positions.js';
import { preparationIn } from './preparation.js';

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
    super(threads, settings);
    const preparation = preparationIn(database);
    this.configure({
      preparation: { ...preparation, keep: (...search) => this.keep(() => preparation.keep(...search)) },
    });
  }

  override async solve(game: Game, options: SolveOptions): Promise<Solution> {
    const known = this.knownSolution(game, options);
    if (known) return known;
    const solution = await super.solve(game, options);
    this.keep(() => keepSolution(this.database, game, solution, options));
    return solution;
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
