/** What the solver asks of the playing search. It takes none of it on trust. */

export interface AdviceRequest {
  /** The win may take this many of the attacker's turns. */
  readonly turns: number;
  readonly nodes: number;
  /** Cells that the move may not take. */
  readonly barred: readonly number[];
  readonly shouldStop: (nodes: number) => boolean;
}

export interface Advice {
  /** NO_CELL if there is no move. */
  readonly cell: number;
  readonly score: number;
  /** The search believes that the move wins in time. */
  readonly wins: boolean;
  readonly nodes: number;
}

/** It looks at the solver's own board, as that stands, and leaves it so. */
export interface Guide {
  advise(question: AdviceRequest): Advice;
  /** The network's score for the side to move, which faces no four. */
  value(): number;
  /** The cells in the order in which the network would try them. */
  ranked(cells: readonly number[]): number[];
  /** The network's first choice, which may be forbidden, or NO_CELL. */
  favourite(): number;
}
