import type { Move, Point, Position } from '../game/types.js';

/** Limits on what is read, far above what the solver writes. */
export const MAX_THREATS = 256;
export const MAX_TURNS_IN_A_LINE = 1000;

/** A forced win for the side to move. */
export interface Proof {
  readonly position: Position;
  readonly root: Attack;
}

/** One turn of the winner's, and how the game goes on. A turn that ends it has only its stones. */
export interface Attack {
  /** One stone, or two in Connect6. */
  readonly stones: readonly Point[];
  /** Wins by fours alone. Every defence that has no reply loses to one of them, or `otherwise`. */
  readonly threats: readonly Attack[];
  /** The defences that stop the threats. Branches that meet again share their attacks. */
  readonly replies: readonly Reply[];
  /** After a quiet move: the one line that answers all the defences that have no reply. */
  readonly otherwise?: Attack;
}

export interface Reply {
  readonly stones: readonly Point[];
  readonly answer: Attack;
}

/** A long proof is a list of parts. Each proves a win in one position, and the last in that of the proof. */
export interface Part {
  /** The moves from the proof's position to this one. The defender may pass, in any rule. */
  readonly line: readonly Move[];
  readonly root: Attack;
}

/** Stands for the win that an earlier part has proved in the position at hand, or in a mirror image of it. */
export const EARLIER_PART: Attack = { stones: [], threats: [], replies: [] };

/** A part of one turn, which leaves every answer to the parts before it. */
export function citingPart(line: readonly Move[], stones: readonly Point[]): Part {
  return { line, root: { stones, threats: [], replies: [], otherwise: EARLIER_PART } };
}

export function endsTheGame(attack: Attack): boolean {
  return attacksAfter(attack).length === 0;
}

export function hasQuietMove(root: Attack): boolean {
  return attacksIn(root).some(({ otherwise }) => otherwise);
}

/** Every attack once, each before all that can follow it. */
export function attacksIn(root: Attack): Attack[] {
  const finished = new Set<Attack>();
  const visit = (attack: Attack): void => {
    if (finished.has(attack)) return;
    for (const next of attacksAfter(attack).reverse()) visit(next);
    finished.add(attack);
  };
  visit(root);
  return [...finished].reverse();
}

const knownTurns = new WeakMap<Attack, number>();

/** The winner's turns in the longest line. */
export function turnsIn(attack: Attack): number {
  const turns = knownTurns.get(attack) ?? 1 + Math.max(0, ...attacksAfter(attack).map(turnsIn));
  knownTurns.set(attack, turns);
  return turns;
}

function attacksAfter({ threats, replies, otherwise }: Attack): Attack[] {
  return [...threats, ...replies.map(({ answer }) => answer), ...(otherwise ? [otherwise] : [])];
}
