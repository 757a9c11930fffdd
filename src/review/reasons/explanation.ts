/** Why a turn was bad, as plain data. `words.ts` makes a sentence of it. */

import type { Solution } from '../../engine/solving/solve-types.js';
import type { Game } from '../../game/game.js';
import type { Point } from '../../game/types.js';

/** The referee or the solver confirms each of these. */
export const TACTICS = [
  'forbidden-move',
  'instant-loss',
  'missed-win',
  'forced-ban',
  'ignored-four',
  'ignored-three',
  'wrong-block',
  'allowed-fork',
  'allowed-capture',
  'wasted-four',
  'allowed-win',
  'missed-capture',
  'allowed-threat',
  'missed-threat',
  'wasted-three',
  'wrong-attack',
  'ignored-two',
] as const;

/** `unconfirmed` is a forced win, missed or allowed, that the search saw and the solver did not reach. */
export const MISTAKE_KINDS = [...TACTICS, 'points', 'unconfirmed', 'position'] as const;

export type MistakeKind = (typeof MISTAKE_KINDS)[number];

export interface Claim {
  readonly kind: MistakeKind;
  /** What players call the threat, the fork, the ban or the ending, such as `four-three`. */
  readonly shape?: string;
  /** Where it happens: the turn that wins, forks, takes or blocks, or the forbidden point. */
  readonly at: readonly Point[];
  /** The stones concerned. Each stands on the board once the bad turn has been played. */
  readonly stones: readonly Point[];
  /** Of a win: the winner's turns in the solver's line. */
  readonly turns?: number;
}

export interface Explanation extends Claim {
  /** The opponent's answer, and the play that follows it. */
  readonly refutation: readonly Point[];
  /** The solver has proved that the refutation wins, and it runs through the winning stone. */
  readonly isForced: boolean;
}

/** A turn that was found wanting. */
export interface Mistake {
  readonly before: Game;
  readonly after: Game;
  /** The line that should have been played. Without one, no reason gives it away. */
  readonly better: readonly Point[];
  /** The search's line after the turn. */
  readonly sequel: readonly Point[];
  /** Of a blunder, which is worth more of the solver's time: the win rates after it, and after the better turn. */
  readonly blunder?: { readonly played: number; readonly better: number };
  readonly missedWin?: boolean;
  readonly allowedWin?: boolean;
  readonly pointsLost?: number;
}

/** Asks the solver about the side to move, within the caller's limits times `effort`. */
export type Solve = (
  game: Game,
  mode: 'vcf' | 'vct',
  effort?: number,
) => Promise<Pick<Solution, 'result' | 'moves'>>;

/** So many times the solver's usual limit, for the questions that are likeliest to explain a blunder. */
export const BLUNDER_EFFORT = 4;

/** None for a pass. */
export function stonesPlayed({ before, after }: Mistake): Point[] {
  return after.moves.slice(before.moveCount).filter((move) => move !== 'pass');
}

export function isTactic(kind: MistakeKind): boolean {
  return TACTICS.some((tactic) => tactic === kind);
}

/** The winner's turns in a line that starts with one of them. */
export function turnsInWin({ stonesLeft, rule }: Game, line: readonly Point[]): number {
  return 1 + Math.ceil(Math.max(0, line.length - stonesLeft) / (2 * rule.stonesPerTurn));
}
