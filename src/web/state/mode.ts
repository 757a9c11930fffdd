import type { Move, Point } from '../../game/types.js';
import type { GameTree } from '../../record/tree.js';

/** A move that is suggested or offered, drawn on the board. */
export interface Suggestion {
  readonly point: Point;
  readonly text: string;
  readonly look?: 'best' | 'offer';
}

/** What one tab makes of the board. */
export interface Mode {
  /** What the board and the list of moves show. */
  readonly tree: GameTree;
  /** The stone that a click would place, or null if it would place none. */
  readonly ghost: 'black' | 'white' | null;
  readonly candidates?: readonly Suggestion[];
  /** A line of play to draw from the position shown. */
  readonly preview?: readonly Move[];
  /** The stones that a reason concerns. */
  readonly marked?: readonly Point[];
  readonly hidesThreats?: boolean;
  /** Goes to another place in `tree`. */
  show(tree: GameTree): void;
  /** The user picked or typed these points, or passed. If one is refused, none is taken. */
  take(moves: readonly Move[]): void;
}
