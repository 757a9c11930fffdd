import { isScored } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { Deadline, now } from '../engine/time.js';
import type { AnalyseOptions, Analysis, Limits } from '../engine/types.js';
import type { Game } from '../game/game.js';

/** What is asked of one search. It gets no more `nodes` than the budget has. */
export type SearchChoice = Pick<
  AnalyseOptions,
  'only' | 'exclude' | 'lines' | 'nodes' | 'unprepared' | 'onProgress'
>;

/** Less than this finishes no depth, so a part may overdraw, and those after it go short. */
const FEWEST_NODES_A_LINE = 40;
const SHORTEST_SEARCH_MS = 5;

/** Shares one decision's time and nodes among many searches. The time counts from `of`. */
export class SearchBudget {
  /** By this budget and its parts. */
  nodesSpent = 0;

  private constructor(
    private readonly engine: Engine,
    private readonly options: AnalyseOptions,
    private readonly endsAt: number,
    private nodesLeft: number,
    private readonly parent?: SearchBudget,
  ) {}

  static of(engine: Engine, options: AnalyseOptions): SearchBudget {
    const { timeMs = Infinity, nodes = Infinity } = options;
    return new SearchBudget(engine, options, now() + timeMs, nodes);
  }

  /** This share of what is left. What the part does not use stays here. */
  part(share: number): SearchBudget {
    const endsAt = now() + share * (this.endsAt - now());
    return new SearchBudget(this.engine, this.options, endsAt, share * this.nodesLeft, this);
  }

  /** Does `work` for each item with an even part, and leaves out those for which it gives nothing. */
  async spread<Item, Result>(
    items: readonly Item[],
    work: (item: Item, part: SearchBudget) => Promise<Result | undefined>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const [index, item] of items.entries()) {
      const result = this.whole.isSpent ? undefined : await work(item, this.part(1 / (items.length - index)));
      if (result !== undefined) results.push(result);
    }
    return results;
  }

  /** Uses all that is left, and is on time even if the worker is cold. Undefined if nothing came of it. */
  async analyse(game: Game, choice: SearchChoice = {}): Promise<Analysis | undefined> {
    const { whole } = this;
    if (whole.isSpent) return undefined;
    const { depth, seed, signal } = this.options;
    const { nodes: most = Infinity, unprepared = this.options.unprepared } = choice;
    const fewest = FEWEST_NODES_A_LINE * (choice.lines ?? 1);
    const nodes = finite(Math.ceil(Math.min(Math.max(this.nodesLeft, fewest), whole.nodesLeft, most)));
    const timeMs = finite(Math.max(this.endsAt - now(), SHORTEST_SEARCH_MS));
    const deadline = new Deadline(finite(whole.endsAt - now()), signal);
    let latest: Analysis | undefined;
    const onProgress = (analysis: Analysis): void => {
      latest = analysis;
      if (!deadline.signal.aborted) choice.onProgress?.(analysis);
    };
    try {
      const limits = { timeMs, nodes, depth, seed, unprepared, signal: deadline.signal, onProgress };
      const finding = await deadline.race(this.engine.analyse(game, { ...choice, ...limits }));
      const analysis = isScored(finding) ? finding : latest;
      this.charge(analysis?.nodes ?? 0);
      return analysis;
    } finally {
      deadline.release();
    }
  }

  /** Whether so many searches could each have these nodes, and the time that any search needs. */
  affords(searches: number, nodes: number): boolean {
    return this.nodesLeft >= searches * nodes && this.endsAt - now() >= searches * 2 * SHORTEST_SEARCH_MS;
  }

  get preparation(): Engine['preparation'] {
    return this.engine.preparation;
  }

  /** What a search with all that is left would be held to. */
  get limits(): Limits {
    return { depth: this.options.depth, nodes: finite(this.nodesLeft), timeMs: finite(this.endsAt - now()) };
  }

  private get whole(): SearchBudget {
    return this.parent?.whole ?? this;
  }

  private get isSpent(): boolean {
    return this.nodesLeft <= 0 || now() >= this.endsAt || this.options.signal?.aborted === true;
  }

  private charge(nodes: number): void {
    this.nodesLeft -= nodes;
    this.nodesSpent += nodes;
    this.parent?.charge(nodes);
  }
}

function finite(value: number): number | undefined {
  return value === Infinity ? undefined : value;
}
