import { MAKES_FOUR, WINS } from '../../kernels/patterns.js';
import type { LemmaChecker } from '../../proof/lemmas/checker.js';
import type { Answers, Fours, Lemma } from '../../proof/lemmas/lemma.js';
import type { LemmaBoard } from '../../proof/lemmas/lemma-board.js';
import type { FourSearch } from '../fours.js';
import type { SolverBoard } from '../solver-board.js';
import { PASS, type Try } from './goals.js';

/** A short VCF has a small zone, so it is looked for first. */
const FOUR_TURNS = { short: 3, long: 8 };

/** Keeps the solver's board and the checker's in step. */
export class TwinBoard {
  /** The attacker's stones, but for the blocks of fours. */
  readonly attacks: number[];
  private readonly lemmaBoard: LemmaBoard;
  private readonly blocks: number[] = [];
  private readonly startCounts: readonly [attacks: number, defences: number];

  /** Both have the same position. */
  constructor(
    readonly solverBoard: SolverBoard,
    private readonly checker: LemmaChecker,
    private readonly fours: FourSearch,
  ) {
    const lemmaBoard = checker.board;
    this.lemmaBoard = lemmaBoard;
    this.attacks = [...lemmaBoard.attacks];
    this.startCounts = [lemmaBoard.attacks.length, lemmaBoard.defences.length];
  }

  /** By the checker, which takes an overline of the defender's for a five in any rule. */
  get defenderHasFour(): boolean {
    return this.lemmaBoard.defenderFours > 0;
  }

  attack({ cell, isBlock }: Try): void {
    (isBlock ? this.blocks : this.attacks).push(cell);
    this.solverBoard.play(cell);
    this.lemmaBoard.attack(cell);
  }

  undoAttack({ isBlock }: Try): void {
    const { lemmaBoard } = this;
    (isBlock ? this.blocks : this.attacks).pop();
    this.solverBoard.undo();
    lemmaBoard.takeBackTo(lemmaBoard.attacks.length - 1, lemmaBoard.defences.length);
  }

  reply(cell: number): void {
    this.solverBoard.play(cell);
    if (cell !== PASS) this.lemmaBoard.defend(cell);
  }

  undoReply(cell: number): void {
    const { lemmaBoard } = this;
    this.solverBoard.undo();
    if (cell !== PASS) lemmaBoard.takeBackTo(lemmaBoard.attacks.length, lemmaBoard.defences.length - 1);
  }

  /** Does work that starts at the start, and may be broken off. */
  fromStart(work: () => void): void {
    this.solverBoard.within(Infinity, work);
    this.lemmaBoard.takeBackTo(...this.startCounts);
    this.attacks.length = this.startCounts[0];
    this.blocks.length = 0;
  }

  /** The first of each set of moves that mirror each other in this position. */
  distinct(cells: readonly number[]): readonly number[] {
    const { rows, grid, attacks, defences } = this.lemmaBoard;
    let kept = cells;
    for (let mirror = 1; mirror < rows.mirrors.length; mirror++) {
      const images = rows.mirrors[mirror].cells;
      const stays = (stone: number): boolean => grid.cells[images[stone]] === grid.cells[stone];
      if (attacks.every(stays) && defences.every(stays))
        kept = kept.filter((cell, index, all) => !all.slice(0, index).includes(images[cell]));
    }
    return kept;
  }

  lemmaOf({ otherwise, replies }: Answers): Lemma {
    const { defences, pairs } = this.lemmaBoard;
    return {
      attacks: [...this.attacks],
      blocks: [...this.blocks],
      defences: defences.slice(0, defences.length - pairs.length),
      pairs: [...pairs],
      otherwise,
      replies,
    };
  }

  /** A VCF for the attacker, who is to move, if a quick search finds one. */
  findFours(): Fours | undefined {
    const { fours, solverBoard } = this;
    const { board } = solverBoard;
    if ((board.threats(board.side) & (MAKES_FOUR | WINS)) === 0) return undefined;
    let length = fours.searchQuickly(FOUR_TURNS.short);
    if (length < 0) length = fours.searchQuickly(FOUR_TURNS.long);
    if (length <= 0) return undefined;
    const line = [fours.move];
    for (; length > 1; line.push(fours.move)) {
      solverBoard.play(fours.move);
      board.collect(WINS, solverBoard.attacker);
      line.push(board.found[0]);
      solverBoard.play(board.found[0]);
      length = fours.search(length - 1);
    }
    for (let index = 1; index < line.length; index++) solverBoard.undo();
    const { overlineWins } = board.rule;
    return (overlineWins.first && overlineWins.second) || this.checker.wins(line) ? line : undefined;
  }
}
