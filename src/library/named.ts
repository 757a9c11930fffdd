/** Results with their points by name, as the library returns them and `--json` prints them. */

import { isFromBook, isScored } from '../engine/analysis.js';
import type { Fourth, Offers, OpeningAnalysis } from '../engine/opening-worth.js';
import type { Solution } from '../engine/solving/solve-types.js';
import type { Analysis, Finding, UnscoredTurn } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { type Coords, formatPoint } from '../game/notation.js';
import type { Point } from '../game/types.js';
import type { Decision, Offered } from '../play/decision.js';
import type { Line } from '../search/types.js';

export interface Ending {
  /** Its signal, or the closing of its engine, ended the job before its limits did. */
  readonly stopped: boolean;
}

export interface NamedLine extends Omit<Line, 'moves'> {
  /** Both sides' stones, starting with the whole of this turn. */
  readonly moves: readonly string[];
}

export interface NamedOffers extends Omit<Offers, 'fifths'> {
  /** For n offers, the first n. */
  readonly fifths: readonly string[];
}

export interface NamedFourth extends NamedOffers {
  readonly move: string;
}

export interface NamedAnalysis extends Omit<Analysis, 'best' | 'lines'> {
  /** The points of the turn: two in Connect6, unless the first wins. */
  readonly best: readonly string[];
  /** Best first. */
  readonly lines: readonly NamedLine[];
  /** Under `+points`: the turn loses a round that could be held, because that wins the match. */
  readonly lossByChoice?: true;
  /** Under `offers`: the one that White would keep. */
  readonly keptOffer?: string;
  readonly fromBook: false;
  /** After three stones under a Renju opening rule: each fourth stone by the number of fifths offered. */
  readonly fourths?: readonly NamedFourth[];
}

/** From the book, or chosen by rule of thumb because no search got through. */
export interface NamedUnscoredTurn extends Omit<UnscoredTurn, 'best' | 'lines' | 'fromBook'> {
  readonly best: readonly string[];
  readonly lines: readonly [{ readonly moves: readonly string[]; readonly score: null; readonly mate: null }];
  readonly fromBook: boolean;
}

export type NamedFinding = NamedAnalysis | NamedUnscoredTurn;

export interface NamedDecision {
  /** For a live game's `actAll`: points by name, a count to declare, or `first`, `second`, `add` or `offer`. */
  readonly actions: readonly (string | number)[];
  /** For a move or for fifth stones, the lines behind the decision, best first for the side to move. */
  readonly lines: readonly NamedLine[];
  readonly fromBook: boolean;
  /** From the start of the job: what to charge to the player's clock. */
  readonly timeMs: number;
}

export interface NamedSolution extends Pick<Solution, 'result' | 'nodes' | 'timeMs'> {
  /** The main line, both sides, through the winning stone. Empty without a win. */
  readonly moves: readonly string[];
  /** Under `defend`: the turns after which no win is found. */
  readonly defences?: readonly string[];
  /** Those of the defences for which a limit ran out, so that a win may yet follow. */
  readonly undecided?: readonly string[];
  /** The text of a proof file, after a win, if it was asked for. */
  readonly proof?: string;
}

function pointNames(
  game: Game,
  points: readonly Point[],
  coords: Coords | undefined = game.coords,
): string[] {
  return points.map((point) => formatPoint(point, game.size, coords));
}

function nameLines(game: Game, lines: readonly Line[], coords?: Coords): NamedLine[] {
  return lines.map(({ moves, score, mate }) => ({ moves: pointNames(game, moves, coords), score, mate }));
}

export function nameDecision(
  game: Game,
  { actions, rated, fromBook = false }: Decision,
  timeMs: number,
): NamedDecision {
  return {
    actions: actions.map((action) => (typeof action === 'object' ? pointNames(game, [action])[0] : action)),
    lines: nameLines(game, rated),
    fromBook,
    timeMs: Math.round(timeMs),
  };
}

export function nameOffers(game: Game, { fifths, byCount, even }: Offers, coords?: Coords): NamedOffers {
  return { byCount, even, fifths: pointNames(game, fifths, coords) };
}

export function nameFourth(game: Game, fourth: Fourth, coords?: Coords): NamedFourth {
  return { move: pointNames(game, [fourth.move], coords)[0], ...nameOffers(game, fourth, coords) };
}

export function nameAnalysis(
  game: Game,
  { keptOffer, fourths, ...analysis }: OpeningAnalysis & Offered,
  coords?: Coords,
): NamedAnalysis {
  return {
    ...analysis,
    ...(keptOffer && { keptOffer: pointNames(game, [keptOffer], coords)[0] }),
    fromBook: false,
    ...(fourths && { fourths: fourths.map((fourth) => nameFourth(game, fourth, coords)) }),
    best: pointNames(game, analysis.best, coords),
    timeMs: Math.round(analysis.timeMs),
    lines: nameLines(game, analysis.lines, coords),
  };
}

export function nameFinding(game: Game, finding: Finding, coords?: Coords): NamedFinding {
  if (isScored(finding)) return nameAnalysis(game, finding, coords);
  const best = pointNames(game, finding.best, coords);
  const lines = [{ moves: best, score: null, mate: null }] as const;
  return { ...finding, best, lines, timeMs: Math.round(finding.timeMs), fromBook: isFromBook(finding) };
}

export function nameSolution(game: Game, solution: Solution, coords?: Coords): NamedSolution {
  const { result, moves, nodes, timeMs, defences, undecided } = solution;
  const nameOf = (turn: readonly Point[]): string => pointNames(game, turn, coords).join(' ');
  return {
    result,
    moves: pointNames(game, moves, coords),
    defences: defences?.map(nameOf),
    undecided: undecided?.map(nameOf),
    nodes,
    timeMs,
  };
}
