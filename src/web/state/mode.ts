import type { Move, Point } from '../../game/types.js';
import type { Study } from './study.js';

/** A move that the engine suggests, drawn on the board. */
export interface Candidate {
  readonly point: Point;
  readonly text: string;
  readonly isBest: boolean;
}

/** What one tab makes of the board. */
export interface Mode {
  /** What the board and the list of moves show. */
  readonly study: Study;
  /** The stone that a click would place, or null if it would place none. */
  readonly ghost: 'black' | 'white' | null;
  readonly candidates?: readonly Candidate[];
  /** A line of play to draw from the position shown. */
  readonly preview?: readonly Move[];
  /** The user picked a point, or passed. */
  take(move: Move): void;
}
