import type { Point, Position } from '../game/types.js';

/** Limits on what is read, far above what the solver writes. */
export const MAX_THREATS = 256;
export const MAX_TURNS_IN_A_LINE = 1000;

/** A forced win for the side to move. */
export interface Proof {
  readonly position: Position;
  readonly root: Attack;
}

/** One turn of the winner's, and how the game goes on. A turn that ends it has no threats and no replies. */
export interface Attack {
  /** One stone, or two in Connect6. */
  readonly stones: readonly Point[];
  /** Wins by fours alone. Every defence that has no reply loses to one of them. */
  readonly threats: readonly Attack[];
  /** The defences that stop the threats. Branches that meet again share their attacks. */
  readonly replies: readonly Reply[];
}

export interface Reply {
  readonly stones: readonly Point[];
  readonly answer: Attack;
}

export function endsTheGame({ threats, replies }: Attack): boolean {
  return threats.length === 0 && replies.length === 0;
}

/** Every attack once, each before all that can follow it. */
export function attacksIn(root: Attack): Attack[] {
  const finished = new Set<Attack>();
  const visit = (attack: Attack): void => {
    if (finished.has(attack)) return;
    for (const next of [...attack.threats, ...attack.replies.map(({ answer }) => answer)].reverse())
      visit(next);
    finished.add(attack);
  };
  visit(root);
  return [...finished].reverse();
}
