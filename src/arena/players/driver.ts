import type { Game } from '../../game/game.js';
import type { Action, Round } from '../../game/round.js';
import type { Point, Side } from '../../game/types.js';

/** The stones that an engine places, or its wish to swap: to take the side that is not to move. */
export type EngineAnswer = readonly Point[] | 'swap';

/** Lines for an engine, and how to find the reply among those that come back. */
export interface Prompt<Reply> {
  readonly lines: readonly string[];
  /** Undefined for a line that is no reply. Throws a `Fault` for one that refuses. */
  readonly read: (line: string, send: (line: string) => void) => Reply | undefined;
}

/** One protocol, as a manager speaks it to one process. */
export interface Driver {
  readonly farewell: string;
  /** Asks for a new game. */
  greet(game: Game): Prompt<true>;
  /** The settings, which get no reply. */
  configure(game: Game): string[];
  turn(game: Game, leftMs?: number): Prompt<EngineAnswer>;
  /** A step of Swap2 or D-Pente. */
  opening(game: Game, leftMs?: number): Prompt<EngineAnswer>;
  /** A step of one of Renju's tournament openings. */
  renjuStep(round: Round, leftMs?: number): Prompt<Action[]>;
}

export interface PlayedTurn {
  readonly side: Side;
  readonly points: Point[];
}

/** A game's moves, grouped into turns. A match has no passes. */
export function turnsOf(game: Game): PlayedTurn[] {
  const turns: PlayedTurn[] = [];
  for (let after = game; after.previous; after = after.previous) {
    const side = after.previous.toMove;
    if (turns.at(-1)?.side !== side) turns.push({ side, points: [] });
    turns[turns.length - 1].points.unshift(after.lastMove as Point);
  }
  return turns.reverse();
}
