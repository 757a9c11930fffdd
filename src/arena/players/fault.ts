export const FAULT_KINDS = ['time', 'crash', 'illegal', 'refusal', 'flood', 'memory'] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** An engine's misbehaviour. It loses the game, and the match goes on. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    detail: string,
  ) {
    super(detail);
  }
}
