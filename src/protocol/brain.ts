import type { Engine } from '../engine/engine.js';
import { now } from '../engine/time.js';
import type { AnalyseOptions, EngineSettings, Finding, TurnOptions } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { freshSeed } from '../game/random.js';
import type { Round } from '../game/round.js';
import type { Decision } from '../play/decision.js';
import { chooseAtLevel, MAX_LEVEL } from '../play/levels.js';
import { decideOpening } from '../play/opening/decide.js';
import { playTurn } from '../play/study.js';
import { decideSwap, type SwapDecision, type SwapOptions } from '../play/swap.js';
import type { TimeBudget } from '../search/types.js';
import { GameClock } from './clock.js';
import { threadShortage, threadsAndHash } from './memory.js';
import type { Settings } from './settings.js';

/** A manager's wish for an answer. */
export interface Request {
  /** When our clock began to run, by `now()`. */
  readonly receivedAt: number;
  /** The manager wants the answer at once. */
  readonly signal: AbortSignal;
}

/** The engine under a manager's settings and clock, whatever the protocol. */
export class Brain {
  readonly clock = new GameClock();
  preparation: EngineSettings['preparation'];
  private pondering: AbortController | undefined;
  private toldShortage: string | undefined;
  private answeredAt = 0;
  private latest: Request | undefined;
  private turnStartedAt = 0;

  constructor(
    private readonly engine: Engine,
    public settings: Settings,
    private readonly book?: EngineSettings['book'],
  ) {}

  change(changes: Settings): void {
    this.settings = { ...this.settings, ...changes };
  }

  /** What the user should know of the settings, and has not been told yet. */
  newNotes(): string[] {
    const shortage = threadShortage(this.settings);
    const isNew = shortage !== this.toldShortage;
    this.toldShortage = shortage;
    return shortage && isNew ? [shortage] : [];
  }

  /** A worker that keeps dying costs the search, and not the game. */
  chooseTurn(game: Game, request: Request, options: TurnOptions = {}): Promise<Finding> {
    const { onFault = (): void => undefined } = options;
    const { level } = this;
    return this.onClock(game, request, (budget, limits) => {
      const asked = { ...options, ...limits, budget, onFault };
      return level < MAX_LEVEL
        ? chooseAtLevel(this.engine, game, { ...asked, level })
        : playTurn(this.engine, game, asked);
    });
  }

  /** As `chooseTurn`, but it values every line that is asked for, even in the book or where the move is forced. */
  analyse(game: Game, request: Request, options: AnalyseOptions): Promise<Finding> {
    return this.decide(game, request, (engine, limits) =>
      engine.analyse(game, { ...options, ...limits, seed: undefined }),
    );
  }

  /** Gives any other question a turn's time. */
  decide<T>(
    game: Game,
    request: Request,
    think: (engine: Engine, limits: SwapOptions) => Promise<T>,
  ): Promise<T> {
    return this.onClock(game, request, (budget, limits) =>
      think(this.engine, { ...limits, timeMs: budget?.targetMs, seed: freshSeed() }),
    );
  }

  /** Takes half a turn's time where a move may have to follow. */
  decideSwap(game: Game, request: Request): Promise<SwapDecision> {
    const share = game.moveCount === 0 ? 1 : 2;
    return this.decide(game, request, (engine, { timeMs, ...limits }) =>
      decideSwap(engine, game, { ...limits, timeMs: timeMs && timeMs / share }),
    );
  }

  /** The step of a Renju opening that is due. */
  decideOpening(round: Round, request: Request): Promise<Decision> {
    return this.onClock(round.game, request, (budget, limits) => {
      const timeMs = budget && Math.min(budget.targetMs, budget.limitMs / 2);
      return decideOpening(this.engine, round, { ...limits, timeMs, seed: freshSeed() });
    });
  }

  /** Fills the table in the opponent's time, until `rest` or the next request. */
  ponder(game: Game): void {
    // A weaker level would gain strength from a full table.
    if (!this.settings.pondering || this.level < MAX_LEVEL || game.result) return;
    this.pondering = new AbortController();
    // Nobody waits for this search, and the next real one reports any fault.
    this.engine.analyse(game, { signal: this.pondering.signal, unprepared: true }).catch(() => undefined);
  }

  rest(): void {
    this.pondering?.abort();
  }

  forget(): void {
    this.engine.clear();
  }

  private get level(): number {
    return this.settings.level ?? MAX_LEVEL;
  }

  private async onClock<T>(
    game: Game,
    request: Request,
    think: (budget: TimeBudget | undefined, limits: SwapOptions) => Promise<T>,
  ): Promise<T> {
    const { settings } = this;
    this.rest();
    const book = settings.book ? this.book : undefined;
    this.engine.configure({
      ...threadsAndHash(settings),
      weights: settings.weights,
      margins: settings.margins,
      book,
      preparation: this.preparation,
    });
    const stones = game.stones('first').length + game.stones('second').length;
    // A request that waited for the one before starts when that one ends. Two searches for one share its time.
    const startedAt = Math.max(request.receivedAt, this.answeredAt);
    if (request !== this.latest) this.turnStartedAt = startedAt;
    this.latest = request;
    const { depth, nodes } = settings;
    const budget = this.clock.budget(settings, stones, now() - this.turnStartedAt);
    const patienceMs = this.clock.patienceMs(settings, budget);
    try {
      return await think(budget, { depth, nodes, patienceMs, outlastsStop: true, signal: request.signal });
    } finally {
      this.answeredAt = now();
      this.clock.spend(this.answeredAt - startedAt);
    }
  }
}
