import type { Attack } from '../proof/proof.js';
import type { FourSearch } from './fours.js';
import type { ProofBuilder } from './proof-builder.js';
import type { SolverBoard } from './solver-board.js';
import { MISSING, type SolverTable } from './table.js';

const WINS_KEY = 0x2f6b1d93;
const WIN_RANK = 40;
/** A VCF that the quick search misses is left to the searches that can afford it. */
const QUICK_TURNS = 12;

/** A win that is written down, and the attacker's turns in its longest line. */
export interface Win {
  readonly attack: Attack;
  readonly turns: number;
}

/** A win, or the outcome FAILS or CUT. */
export type WinOrNot = Win | number;

export function isWin(result: WinOrNot | undefined): result is Win {
  return typeof result === 'object';
}

/** The wins that are to hand for the attacker, who is to move: those already written, and those by fours. */
export class Wins {
  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly table: SolverTable,
    private readonly fours: FourSearch,
    private readonly builder: ProofBuilder,
  ) {}

  /** It misses no win of one or two turns. */
  find(turns: number): Win | undefined {
    const { solverBoard, table, builder } = this;
    const entry = turns > 2 ? table.find(solverBoard.keyLow, solverBoard.keyHigh ^ WINS_KEY) : MISSING;
    if (entry !== MISSING && table.first(entry) <= turns)
      return { attack: builder.withId(table.second(entry)), turns: table.first(entry) };
    const length = this.lengthOfFours(turns);
    return length > 0 ? { attack: builder.fours(length), turns: length } : undefined;
  }

  /** Positive if the side to move has a VCF that is quick to find. Short ones are looked for first. */
  lengthOfFours(turns: number): number {
    const { fours } = this;
    const short = fours.search(Math.min(turns, 2));
    if (short >= 0 || turns <= 2) return short;
    const length = fours.searchQuickly(Math.min(turns, 4));
    return length >= 0 || turns <= 4 ? length : fours.searchQuickly(Math.min(turns, QUICK_TURNS));
  }

  keep({ attack, turns }: Win): void {
    const { keyLow, keyHigh } = this.solverBoard;
    this.table.store(keyLow, keyHigh ^ WINS_KEY, turns, this.builder.idOf(attack), WIN_RANK);
  }
}
