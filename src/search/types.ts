import type { Point, Snapshot } from '../game/types.js';
import type { SomeMargins } from './margins.js';

/** The time for one turn, counted from the start of the search. */
export interface TimeBudget {
  /** What an ordinary move should take. Hard moves take more and easy ones less. */
  readonly targetMs: number;
  /** Never exceeded. When it equals the target, the search uses all of it. */
  readonly limitMs: number;
}

export interface SearchRequest {
  /** A game that has not ended. */
  readonly position: Snapshot;
  /** The turn's first stone is one of these. The search knows no opening rule, so callers pass it here. */
  readonly only?: readonly Point[];
  /** Points that no stone of the turn may take. */
  readonly exclude?: readonly Point[];
  /** How many best lines to find; 1 by default. */
  readonly lines?: number;
  /** Leave out lines that are mirror images of better ones. */
  readonly distinct?: boolean;
  readonly depth?: number;
  readonly nodes?: number;
  readonly time?: TimeBudget;
  /** Answer a forced move at once, as in play, without working out what it is worth. */
  readonly hurry?: boolean;
  /** A win in this many stones is known to be there, so no slower one will do. */
  readonly winsWithin?: number;
  /** Varies the order of equal moves. */
  readonly seed?: number;
  /** For a trial, in place of the weights' own. */
  readonly margins?: SomeMargins;
  /** 0 or absent for the main thread. Helpers share its table and search in another order. */
  readonly thread?: number;
}

export interface Line {
  /** Both sides' stones. It starts with the whole of this turn. */
  readonly moves: readonly Point[];
  /** 200 times the logit of the win rate, for the side to move. */
  readonly score: number;
  /** Stones still to be played, negative when losing, or null. */
  readonly mate: number | null;
}

export interface SearchResult {
  /** Best first. Empty only when no point is allowed. */
  readonly lines: readonly Line[];
  /** It was stopped before it had the exact score of its best turn, or the line. */
  readonly isBound?: boolean;
  /** The network's chance of a draw at the root, whatever the search then found. */
  readonly drawRate?: number | null;
  readonly depth: number;
  readonly nodes: number;
  readonly timeMs: number;
}

export interface SearchedTurn {
  readonly cells: readonly number[];
  /** Only the best turn's is more than a bound. */
  readonly score: number;
  readonly nodes: number;
  /** A search has refuted it. */
  readonly isLost: boolean;
}

export interface SearchHooks {
  /** Called after each finished depth. */
  readonly onIteration?: (result: SearchResult) => void;
  /** Asked after each finished depth, with the root's turns, the best first. True ends the search. */
  readonly isEnough?: (turns: readonly SearchedTurn[], nodes: number) => boolean;
  /** Asked every few hundred nodes, with the count so far. True ends the search. */
  readonly shouldStop?: (nodes: number) => boolean;
  /** For asking more often than that. */
  readonly pollNodes?: number;
}
