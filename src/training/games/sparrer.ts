import { Board } from '../../board/board.js';
import type { Weights } from '../../eval/weights.js';
import type { Game } from '../../game/game.js';
import { type Random, randomBelow } from '../../game/random.js';
import type { SomeMargins } from '../../search/margins.js';
import { Searcher } from '../../search/searcher.js';
import { Table } from '../../search/table.js';
import type { Line, SearchRequest } from '../../search/types.js';

/** The bare search as a player, on the caller's own thread: training's games cannot afford a process. */
export class Sparrer {
  private readonly searcher: Searcher;
  private weights!: Weights;
  private margins: SomeMargins | undefined;

  constructor(kernels: WebAssembly.Module, tableBytes: number) {
    this.searcher = new Searcher(new Board(kernels), new Table(new ArrayBuffer(tableBytes)));
  }

  /** Says what it plays with from now on. */
  enter(weights: Weights, margins?: SomeMargins): void {
    this.weights = weights;
    this.margins = margins;
    this.forget();
  }

  forget(): void {
    this.searcher.forget();
  }

  /** Undefined if no point is allowed. */
  think(game: Game, limit: Pick<SearchRequest, 'nodes' | 'time'>, random: Random): Line | undefined {
    const seed = randomBelow(random, 2 ** 30);
    const request = { position: game.snapshot(), ...limit, hurry: true, seed, margins: this.margins };
    return this.searcher.search(request, this.weights).lines[0];
  }
}
