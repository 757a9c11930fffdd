import type { Board } from '../board/board.js';
import { UNDECIDED } from '../kernels/patterns.js';
import type { AlphaBeta } from './alpha-beta.js';
import type { Limiter } from './limiter.js';
import { PLY } from './margins.js';
import type { RootChoice, RootTurn, RootTurns } from './root-turns.js';
import { INFINITE, isDecided, LIKELY, mateOf, unproven } from './score.js';
import { lateReduction, policyGapLimit } from './selectivity.js';
import type { Line } from './types.js';
import { winningLine } from './winning-line.js';

const FIRST_ASPIRATION_DEPTH = 4;
/** The depth from which the root looks for a long VCF, and the nodes that it may spend on it. */
const VCF_DEPTH = 3;
const VCF_NODES = 1500;
const VCF_PLIES = 120;

/** The top of one search: it keeps the turns in order, the best first. */
export class Root {
  readonly turns: RootTurn[];
  private readonly isComplete: boolean;
  private readonly wanted: number;
  private readonly isDistinct: boolean;
  /** The best turns as the last finished depth left them. Only these scores can be compared. */
  private settled: RootTurn[] = [];
  private readonly topPolicy: number;
  private readonly isPlain: boolean;
  private isUnresolved = false;

  constructor(
    private readonly board: Board,
    private readonly alphaBeta: AlphaBeta,
    private readonly limiter: Limiter,
    { turns, isComplete }: RootTurns,
    { lines = 1, distinct = false }: RootChoice,
    private readonly evaluation: number,
  ) {
    this.turns = turns;
    this.isComplete = isComplete;
    this.isPlain = board.tacticalScore() !== UNDECIDED;
    this.wanted = lines;
    this.isDistinct = distinct;
    this.topPolicy = Math.max(...turns.map((turn) => turn.policy));
    for (const ply of alphaBeta.plies.slice(0, 2)) ply.evaluation = evaluation;
  }

  get size(): number {
    return this.turns.length;
  }

  get best(): RootTurn {
    return this.turns[0];
  }

  /** The one line that is wanted has beaten its window, or stands in for a refuted one, and was not searched again. */
  get isBound(): boolean {
    return this.wanted === 1 && this.isUnresolved;
  }

  isDecided(): boolean {
    return this.settled.every((turn) => isDecided(turn.score));
  }

  /** Best first, with each turn's mirror images after it. */
  lines(): Line[] {
    const { board } = this;
    const lines = this.reported().flatMap((turn, index) => {
      // The best line speaks for the position, which is lost only if nothing else could be tried.
      const score = index === 0 && !this.isComplete ? unproven(this.scoreOf(turn)) : this.scoreOf(turn);
      const mate = mateOf(score);
      const cells =
        mate === null ? turn.line : winningLine(board, turn.line, mate > 0 ? board.side : board.side ^ 1);
      const images = [cells, ...this.mirrorsOf(turn).map((map) => cells.map((cell) => map[cell]))];
      return images.map((image) => ({ moves: image.map((cell) => board.pointOf(cell)), score, mate }));
    });
    return lines.slice(0, this.wanted);
  }

  scoreOf({ score }: RootTurn): number {
    return score === -INFINITE ? this.evaluation : score;
  }

  search(plies: number): void {
    const { turns, limiter } = this;
    if (plies === VCF_DEPTH) this.lookForVcf();
    let slot = 0;
    for (let lines = 0; lines < this.wanted && slot < turns.length && !limiter.stopped; slot++) {
      this.fill(slot, plies);
      lines += 1 + this.mirrorsOf(turns[slot]).length;
    }
    if (limiter.stopped) {
      this.dodgeLoss();
      return;
    }
    turns.unshift(...turns.splice(0, slot).sort((a, b) => b.score - a.score));
    this.settled = turns.slice(0, slot).map((turn) => ({ ...turn }));
  }

  /** One line can use all of an unfinished depth. Several take from it only a win, which holds at any depth. */
  private reported(): RootTurn[] {
    const { best, settled, turns, wanted } = this;
    if (wanted === 1 || settled.length === 0)
      return turns.slice(0, wanted).sort((a, b) => this.scoreOf(b) - this.scoreOf(a));
    const isNewWin = best.score >= LIKELY && best.score > settled[0].score;
    return isNewWin ? [best, ...settled.filter(({ cells }) => cells !== best.cells)] : settled;
  }

  private mirrorsOf(turn: RootTurn): RootTurn['mirrors'] {
    return this.isDistinct ? [] : turn.mirrors;
  }

  /** If time ran out just after the best turn was refuted, any turn that was not is better. */
  private dodgeLoss(): void {
    const { best, turns } = this;
    const index = turns.findIndex((turn) => !turn.isLost);
    if (index <= 0 || isDecided(best.score)) return;
    this.promote(index, 0, Math.min(best.score, 0), turns[index].cells);
    this.isUnresolved = true;
  }

  private lookForVcf(): void {
    const { board } = this;
    if (this.best.score >= LIKELY || board.stonesLeft > 1 || board.tacticalScore() !== UNDECIDED) return;
    const score = board.kernels.findVcf(VCF_NODES, VCF_PLIES, 1);
    this.limiter.count(VCF_NODES - board.kernels.vcfNodesLeft());
    const index = this.turns.findIndex((turn) => turn.cells[0] === board.kernels.vcfMove());
    if (score > 0 && index >= 0) this.promote(index, 0, score, this.turns[index].cells);
  }

  /** Finds the best turn from `slot` on, in a window around its last score that widens until it fits. */
  private fill(slot: number, plies: number): void {
    const guess = this.turns[slot].score;
    const isWide = plies < FIRST_ASPIRATION_DEPTH || isDecided(guess);
    let margin = this.alphaBeta.margins.aspirationWindow;
    // A win that is already known stands unless a shorter one turns up.
    let alpha = guess >= LIKELY ? guess : isWide ? -INFINITE : guess - margin;
    let beta = isWide ? INFINITE : guess + margin;
    for (let failedHigh = 0; ; margin *= 2) {
      const score = this.searchTurns(slot, Math.max(plies * PLY - (failedHigh * PLY) / 2, PLY), alpha, beta);
      if (this.limiter.stopped || guess >= LIKELY || (score > alpha && score < beta)) return;
      failedHigh = score >= beta ? failedHigh + 1 : 0;
      if (score >= beta) beta = isDecided(score) ? INFINITE : score + margin;
      else alpha = isDecided(score) ? -INFINITE : score - margin;
    }
  }

  private searchTurns(slot: number, depth: number, floor: number, beta: number): number {
    let alpha = floor;
    let best = -INFINITE;
    for (let index = slot; index < this.turns.length && best < beta; index++) {
      const turn = this.turns[index];
      if (best > -LIKELY && this.isUnlikely(turn, depth)) continue;
      const score =
        index === slot
          ? this.searchTurn(turn, depth, alpha, beta)
          : this.searchLaterTurn(turn, index - slot, depth, alpha, beta);
      if (this.limiter.stopped) break;
      best = Math.max(best, score);
      if (score <= -LIKELY) turn.isLost = true;
      else if (score > alpha) turn.isLost = false;
      if (score <= alpha) continue;
      alpha = score;
      this.isUnresolved = score >= beta;
      const { line, lineLength } = this.alphaBeta.plies[turn.cells.length];
      this.promote(index, slot, score, [...turn.cells, ...line.subarray(0, lineLength)]);
    }
    return best;
  }

  /** A turn that the policy scorns waits for a greater depth, unless it has been best or the shapes decide. */
  private isUnlikely(turn: RootTurn, depth: number): boolean {
    const gap = this.topPolicy - turn.policy;
    return (
      turn.score === -INFINITE &&
      !this.isPlain &&
      gap > policyGapLimit(this.alphaBeta.margins, depth) + this.alphaBeta.margins.rootPolicyGap
    );
  }

  private promote(index: number, slot: number, score: number, line: readonly number[]): void {
    const [turn] = this.turns.splice(index, 1);
    turn.score = score;
    turn.line = line;
    this.turns.splice(slot, 0, turn);
  }

  private searchLaterTurn(turn: RootTurn, tried: number, depth: number, alpha: number, beta: number): number {
    const gap = this.topPolicy - turn.policy;
    const reduction =
      lateReduction(this.alphaBeta.margins, depth, tried, gap) - this.alphaBeta.margins.pvRelief;
    const reduced = Math.min(depth, Math.max(depth - reduction, PLY + 1));
    let score = this.searchTurn(turn, reduced, alpha, alpha + 1);
    if (score > alpha && reduced < depth) score = this.searchTurn(turn, depth, alpha, alpha + 1);
    return score > alpha && score < beta ? this.searchTurn(turn, depth, alpha, beta) : score;
  }

  private searchTurn(turn: RootTurn, depth: number, alpha: number, beta: number): number {
    const { board, limiter } = this;
    const { cells } = turn;
    const { side } = board;
    const nodesBefore = limiter.nodes;
    for (const cell of cells) board.make(cell);
    const rest = depth - PLY * cells.length;
    const score =
      board.side === side
        ? this.alphaBeta.search(rest, alpha, beta, cells.length, false)
        : 0 - this.alphaBeta.search(rest, 0 - beta, 0 - alpha, cells.length, beta - alpha === 1);
    for (let undone = 0; undone < cells.length; undone++) board.undo();
    turn.nodes += limiter.nodes - nodesBefore;
    return score;
  }
}
