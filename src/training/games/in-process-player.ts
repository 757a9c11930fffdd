import { Board } from '../../board/board.js';
import type { Weights } from '../../eval/weights.js';
import type { Game } from '../../game/game.js';
import { cellOf } from '../../game/geometry.js';
import { type Random, randomBelow } from '../../game/random.js';
import { UNDECIDED } from '../../kernels/patterns.js';
import type { SomeMargins } from '../../search/margins.js';
import { hasOneWayOut } from '../../search/root-turns.js';
import { isDecided } from '../../search/score.js';
import { Searcher } from '../../search/searcher.js';
import { Table } from '../../search/table.js';
import type { SearchedTurn, SearchRequest } from '../../search/types.js';
import type { SelfPlayStep } from '../self-play-game.js';
import { stepsOf } from './labels.js';

export interface Thought {
  /** One for each stone of the turn. */
  readonly steps: readonly SelfPlayStep[];
  readonly isProvenWin: boolean;
}

/** A depth that takes this many times the nodes that were asked for is given up. */
const LONGEST_OVERRUN = 8;

/** The bare search as a player, on the caller's own thread: training's games cannot afford a process. */
export class InProcessPlayer {
  private readonly board: Board;
  private readonly searcher: Searcher;
  private weights!: Weights;
  private margins: SomeMargins | undefined;

  constructor(kernels: WebAssembly.Module, tableBytes: number) {
    this.board = new Board(kernels);
    this.searcher = new Searcher(this.board, new Table(new ArrayBuffer(tableBytes)));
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

  /** Whether the position that it last searched has no threat to answer. */
  get isCalm(): boolean {
    return this.board.isCalm();
  }

  /** Plays as in a match. Undefined if no point is allowed. */
  think(game: Game, limit: Pick<SearchRequest, 'nodes' | 'time'>, random: Random): Thought | undefined {
    return this.search(game, { ...limit, hurry: true }, Infinity, random);
  }

  /** Finishes the depth at which it passes `nodes`, so that none of its work is lost to the labels. */
  label(game: Game, nodes: number, random: Random): Thought | undefined {
    return this.search(game, { nodes: LONGEST_OVERRUN * nodes }, nodes, random);
  }

  /** The lines to about `count` positions that a search of so many nodes evaluates, spread evenly over its time. */
  sampleTree(game: Game, nodes: number, count: number): number[][] {
    const { board } = this;
    const lines = new Map<string, number[]>();
    const shouldStop = (): boolean => {
      if (board.ply > 0 && board.tacticalScore() === UNDECIDED && board.isAtRest)
        lines.set(`${board.keyLow} ${board.keyHigh}`, board.line());
      return false;
    };
    const request = { position: game.snapshot(), nodes, margins: this.margins };
    this.searcher.search(request, this.weights, { shouldStop, pollNodes: Math.ceil(nodes / count) });
    return [...lines.values()];
  }

  private search(
    game: Game,
    limit: Pick<SearchRequest, 'nodes' | 'time' | 'hurry'>,
    enoughNodes: number,
    random: Random,
  ): Thought | undefined {
    const seed = randomBelow(random, 2 ** 30);
    const request = { position: game.snapshot(), ...limit, seed, margins: this.margins };
    let finished: SearchedTurn[] = [];
    const isEnough = (turns: readonly SearchedTurn[], nodes: number): boolean => {
      finished = turns.filter((turn, index) => index === 0 || turn.nodes > 0).map((turn) => ({ ...turn }));
      const isCutShort = limit.hurry ? hasOneWayOut(turns) : turns.length === 1;
      if (isCutShort && !isDecided(turns[0].score)) finished = [];
      return turns.length === 1 || nodes >= enoughNodes;
    };
    const [line] = this.searcher.search(request, this.weights, { isEnough }).lines;
    if (!line) return undefined;
    const turn = line.moves.slice(0, game.stonesLeft).map((point) => cellOf(game.size, point));
    return { steps: stepsOf(turn, finished), isProvenWin: (line.mate ?? 0) > 0 };
  }
}
