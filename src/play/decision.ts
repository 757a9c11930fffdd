// Apart from what decides, so that the library's public types need none of the engine's.
import type { Action } from '../game/round.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';

export interface Decision {
  /** In order, and all by the player to act, who may have more to do after them. */
  readonly actions: readonly Action[];
  /** For a move or for fifth stones, the lines behind the decision, best first for the side to move. */
  readonly rated: readonly Line[];
  readonly fromBook?: boolean;
}

export interface Offered {
  /** Of the fifth stones that the lines begin with, the one that White would keep. */
  readonly keptOffer?: Point;
}
