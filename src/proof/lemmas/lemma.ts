/**
 * A lemma is one move deep: a position in which the defender is to move, and what follows each reply. It cites
 * earlier lemmas, which serve many positions besides their own, so a win that lines share is stored once.
 */

import type { Game } from '../../game/game.js';
import { isOpeningOver } from '../../game/opening.js';
import { ROW } from '../rows-of-five.js';
import { stateOf } from '../states.js';

/** Points are cells here, as `cellOf` numbers them. */
export interface Lemma {
  /** The attacker's stones in playing order, but for `blocks`. */
  readonly attacks: readonly number[];
  /** Those of the attacker's stones that had to block a four. */
  readonly blocks: readonly number[];
  readonly defences: readonly number[];
  /** Whoever cites the lemma must have paired these cells. */
  readonly pairs: Pairs;
  /** What follows a pass, and every reply that is not listed. */
  readonly otherwise: Sequel;
  readonly replies: readonly LemmaReply[];
}

export type Answers = Pick<Lemma, 'otherwise' | 'replies'>;

export interface LemmaReply {
  readonly cell: number;
  readonly sequel: Sequel;
}

/** How the attacker, who is to move, wins. */
export type Sequel = Fours | Citation;

/** A four, its block, the next four, and so on to the five. */
export type Fours = readonly number[];

/** A move after which an earlier lemma holds. */
export interface Citation {
  readonly cell: number;
  /** Lemmas are numbered from 0. */
  readonly lemma: number;
  /** Which of `symmetriesOf` turns this position to lie as the lemma does. */
  readonly symmetry: number;
  /** Empty cells that the attacker pairs from here on. */
  readonly pairs: Pairs;
}

/**
 * One pair of cells after another. When the defender takes one of a pair, the attacker takes the other and loses
 * no time. So both count as the defender's, but a row that holds both is of no use to it. This spares a proof
 * every order of the fours that change nothing.
 */
export type Pairs = readonly number[];

export const NO_PAIRS: Pairs = [];
export const MAX_PAIRS = 6;

export function isCitation(sequel: Sequel): sequel is Citation {
  return 'lemma' in sequel;
}

/** The attacker's turns in the longest line. Each pair may take one. */
export function turnsOf(sequel: Sequel, turnsOfLemma: (lemma: number) => number): number {
  return isCitation(sequel)
    ? 1 + sequel.pairs.length / 2 + turnsOfLemma(sequel.lemma)
    : (sequel.length + 1) / 2;
}

export function sequelsOf({ otherwise, replies }: Answers): Sequel[] {
  return [otherwise, ...replies.map(({ sequel }) => sequel)];
}

/** The reasoning needs a game in which a stone can only take a point and fill a row. */
export function whyNotCovered(game: Game): string | null {
  const { name, captures, renjuBans, closedFiveFails, illegalForks, rowLength, stonesPerTurn, opening } =
    game.rule;
  const hasBans = renjuBans || illegalForks.doubleThree || illegalForks.doubleFour;
  if (game.result) return 'the game has already ended';
  if (captures || hasBans || closedFiveFails || rowLength !== ROW || stonesPerTurn > 1)
    return `lemmas cover freestyle and standard Gomoku, and not ${name}`;
  const isOpen = isOpeningOver(stateOf(game).played, opening, game.grid());
  return isOpen ? null : `lemmas do not cover the opening of ${name}; give a position after it`;
}
