import type { Game } from '../game/game.js';
import type { BySide, Point } from '../game/types.js';
import type { SomeMargins } from '../search/margins.js';
import type { Line, TimeBudget } from '../search/types.js';

/**
 * - `proof`: there is a `mate`.
 * - `search`: a search of some depth found it.
 * - `bound`: the search was stopped while it was revising the score, which is only the edge of its window.
 * - `static`: no depth was finished, so it is the network's guess.
 */
export type ScoreKind = 'proof' | 'search' | 'bound' | 'static';

/** Work done before the game, which an engine may be given. */
export interface Preparation {
  /** Undefined if there is nothing to read now. */
  recall(game: Game, options: AnalyseOptions): Recollection | undefined;
  /** Hears what a search has found by itself. */
  keep(game: Game, found: Analysis, asked: TurnOptions): void;
  /** After three stones: the prepared fourth stones, the best under the game's rule first. */
  fourths(game: Game): readonly Point[];
  /** After four: the best `count` fifths, if a search under these limits would tell no more. */
  fifths(game: Game, count: number, limits: Limits): readonly PreparedFifth[] | undefined;
}

/** What is prepared for one request. */
export interface Recollection {
  /** The whole answer, if a search under these limits would tell no more. */
  answerWithin(limits: Limits): Analysis | undefined;
  /** What is left to search. */
  readonly narrowed: AnalyseOptions;
  /** A search's result, with prepared lines wherever they are the better evidence. */
  improve(found: Analysis): Analysis;
}

export interface PreparedFifth extends Line {
  /** The position after it has had a search of its own. */
  readonly isChecked: boolean;
}

export interface EngineSettings {
  /** How many threads search; 1 by default. */
  readonly threads?: number;
  /** The most that the table may take, in MB; 32 by default. */
  readonly hash?: number;
  /** A weights file to use in place of the rule's own. */
  readonly weights?: string;
  /** For a trial, in place of the weights' own. */
  readonly margins?: SomeMargins;
  /** Gives `chooseTurn` the turn to play without a search, where it knows one. */
  readonly book?: (game: Game, seed?: number) => readonly Point[] | undefined;
  readonly preparation?: Preparation;
}

/** How a caller follows a job and ends it early. A stopped job resolves with the best that it has. */
export interface Control<Progress> {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** A search ends at the first limit that it meets. With none, it runs until it is stopped or has a proof. */
export interface Limits {
  /** `Infinity` goes on until it is stopped. */
  readonly timeMs?: number;
  readonly depth?: number;
  readonly nodes?: number;
  /** Varies the order of equal moves. */
  readonly seed?: number;
}

export interface AnalyseOptions extends Limits, Control<Analysis> {
  /** It ends with the depth at which it passes this many nodes, so that their count is the search's own. */
  readonly enoughNodes?: number;
  /** How many best lines to find; 1 by default. */
  readonly lines?: number;
  /** Leave out lines that are mirror images of better ones. */
  readonly distinct?: boolean;
  /** The turn's first stone is one of these. */
  readonly only?: readonly Point[];
  /** No stone of the turn takes one of these. */
  readonly exclude?: readonly Point[];
  /** Neither uses the engine's preparation nor adds to it. */
  readonly unprepared?: boolean;
}

export interface Patience {
  /**
   * If the time limit leaves no result, a small search is made, and is waited for until this long after the
   * call. By default only a turn with no time at all waits, and any step of an opening.
   */
  readonly patienceMs?: number;
  /** So it is after a stop too. A manager who says "move now" still wants a sound move. */
  readonly outlastsStop?: boolean;
}

export interface TurnOptions extends AnalyseOptions, Patience {
  /** From the game's clock, by `budgetFor`. It takes the place of `timeMs`. */
  readonly budget?: TimeBudget;
  /** Hears why a search failed, and a turn is then chosen all the same. Without it the job fails. */
  readonly onFault?: (fault: unknown) => void;
}

/** The limits are those of each move. */
export interface ReviewOptions extends Limits, Control<ReviewProgress> {
  /** The first move to review, counted from 1. */
  readonly from?: number;
  /** How many stones the opening placed, where the rule alone does not tell. */
  readonly openingStones?: number;
  /** Under `+points`: each side's total before this round; 0 by default. */
  readonly totalsBySide?: BySide<number>;
}

export interface ReviewProgress {
  readonly done: number;
  readonly total: number;
}

export interface Analysis {
  /** The points of the turn: two in Connect6, unless the first wins. */
  readonly best: readonly Point[];
  readonly scoreKind: ScoreKind;
  /** The expected score of the side to move, from 0 to 1: a draw counts as half. */
  readonly winRate: number;
  /** The chance of a draw, or null for a stored answer, which the network has not seen. */
  readonly drawRate: number | null;
  /** 200 times the logit of the win rate. */
  readonly score: number;
  /** Stones still to be played, negative when losing, or null. */
  readonly mate: number | null;
  /** 0 when no depth was finished. */
  readonly depth: number;
  readonly nodes: number;
  readonly timeMs: number;
  /** Best first. */
  readonly lines: readonly Line[];
}

/** A turn that nothing has valued: from the book, or chosen by rule of thumb because no search got through. */
export interface UnscoredTurn extends Pick<Analysis, 'best' | 'nodes' | 'timeMs'> {
  readonly scoreKind: 'none';
  readonly winRate: null;
  readonly drawRate: null;
  readonly score: null;
  readonly mate: null;
  readonly depth: 0;
  readonly lines: readonly [];
  readonly fromBook?: true;
}

/** What a search that may have been cut short comes to. */
export type Finding = Analysis | UnscoredTurn;
