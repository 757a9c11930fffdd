/** The long prover for Gomoku. It works on the caller's thread, and gives way several times a second. */

import { Board } from '../../board/board.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import type { Point } from '../../game/types.js';
import { type Lemma, type Sequel, whyNotCovered } from '../../proof/lemmas/lemma.js';
import { OPENING_GUIDE } from '../../search/guide.js';
import { Searcher } from '../../search/searcher.js';
import { Table } from '../../search/table.js';
import { ReplyProver } from '../../solver/lemmas/reply-prover.js';
import type { StateFile } from '../solving/solve-types.js';
import { now } from '../time.js';
import type { Control, Limits } from '../types.js';
import type { Assets } from '../workers/context.js';
import { ProveState } from './prove-state.js';

const NODES_A_SLICE = 100_000;
const GUIDE_TABLE_BYTES = 2 ** 26;

export interface ProveProgress {
  /** Mirror images count as one. */
  readonly replies: number;
  readonly open: readonly Point[];
  readonly lemmas: number;
  /** These two are of this run. */
  readonly nodes: number;
  readonly timeMs: number;
}

export interface ProveOptions extends Pick<Limits, 'timeMs' | 'nodes'>, Control<ProveProgress> {
  readonly stateFile: StateFile;
  readonly weightsFile?: string;
}

export interface Proving extends ProveProgress {
  /** The lemma of the start, if the side to move is proved to lose. */
  readonly conclusion?: Lemma;
  /** The replies that are proved to lose so far, by cell. */
  readonly won: ReadonlyMap<number, Sequel>;
  /** All the others, mirror images included, but for those that the win after a pass answers. */
  readonly openCells: readonly number[];
  /** Reads all that has been proved, in the order of its numbers. */
  readLemmas(): Iterable<Lemma>;
}

export async function prove(game: Game, assets: Assets, options: ProveOptions): Promise<Proving> {
  const refusal = whyNotCovered(game);
  if (refusal) throw new InputError(refusal);
  const { signal, onProgress, nodes = Infinity, timeMs = Infinity } = options;
  const board = new Board(await assets.kernels());
  const searcher = new Searcher(board, new Table(new ArrayBuffer(GUIDE_TABLE_BYTES)));
  searcher.prepareGuide(await assets.weights(game.rule, options.weightsFile), OPENING_GUIDE);
  const state = new ProveState(options.stateFile, game.position);
  const prover = new ReplyProver(game, board, searcher.guide, (discovery) => state.add(discovery));
  const { budget } = prover;
  try {
    state.open((discoveries) => prover.learn(discoveries));
    const startedAt = now();
    const isOver = (): boolean =>
      budget.nodes >= nodes || now() - startedAt >= timeMs || Boolean(signal?.aborted);
    const progress = (): ProveProgress => {
      const { count, open } = prover.replies;
      const effort = { nodes: budget.nodes, timeMs: Math.round(now() - startedAt) };
      const lemmas = prover.checker.records.count;
      return { replies: count, open: open.map((cell) => board.pointOf(cell)), lemmas, ...effort };
    };
    budget.start(nodes, isOver);
    while (!isOver() && prover.advance(NODES_A_SLICE)) {
      state.save();
      onProgress?.(progress());
      await new Promise((resolve) => setTimeout(resolve));
    }
    return {
      ...progress(),
      conclusion: prover.conclusion(),
      won: prover.won,
      openCells: prover.openCells,
      readLemmas: () => state.lemmas(),
    };
  } finally {
    state.close();
  }
}
