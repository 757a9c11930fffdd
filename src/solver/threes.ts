import { MAX_PLY } from '../kernels/layout.js';
import {
  ATTACKS,
  CLOSED_THREE,
  LIVE,
  MAKES_FOUR,
  MAKES_THREE,
  TAKES,
  UNDECIDED,
  WINS,
} from '../kernels/patterns.js';
import type { Attack } from '../proof/proof.js';
import { addFours, addStops, isForced, isStuck, winningCells } from './forcing.js';
import type { FourSearch } from './fours.js';
import type { Guide } from './guide.js';
import { CUT, FAILS, OPEN } from './outcome.js';
import type { ProofBuilder } from './proof-builder.js';
import { NOBODY, type SolverBoard } from './solver-board.js';
import { type Node, surcharge, type ThreatSpace } from './space.js';
import { ThreatZone } from './threat-zone.js';

/** The narrow space looks no further than this for a VCF, as a win or as a threat. */
const FOUR_TURNS = 8;
/** A threat fails at once if the defender has a VCF this short. */
const COUNTER_TURNS = 4;

/** For each row pattern, how much it adds to an attack. */
const PROMISE = [0, 0, 0, 0, 1, 3, 4, 4, 4, 4, 9, 10, 8, 20, 20, 20];
const CAPTURE_PROMISE = 9;
const ATTACK_PROMISE = 3;
/** On the surcharge of a move that is not in line with the attacker's last. */
const STRAY_FACTOR = 2;
/** Guesses at the defences that each kind of threat will take. */
const DEFENCES = { four: 2, three: 3, other: 4 };
/** The doubt falls by a factor of e for each `scale` of the attacker's score, up to the `most`. */
const DOUBT = { scale: 160, most: 900 };
/** In a point's four patterns: a closed three or better. */
const THREE_OR_BETTER = CLOSED_THREE * 0x1111;

/** VCT: each attacking move leaves a VCF if the defender passes. */
export class ThreeSpace implements ThreatSpace {
  private readonly zone: ThreatZone;
  private readonly doubts = new Float64Array(MAX_PLY).fill(1);

  /** The complete space tries every point as a threat. The other tries threes and fours, for short threats. */
  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly fours: FourSearch,
    private readonly builder: ProofBuilder,
    private readonly guide: Guide,
    readonly isComplete: boolean,
  ) {
    this.zone = new ThreatZone(solverBoard);
  }

  expand(node: Node, turns: number): number {
    const { board, attacker } = this.solverBoard;
    return board.side === attacker ? this.listAttacks(node, turns) : this.listDefences(node, turns);
  }

  doubt(): number {
    const { board, attacker } = this.solverBoard;
    const { ply, side } = board;
    // The network does not judge a position with a four in it, so the one before speaks for it.
    if ((board.threats(side ^ 1) & WINS) !== 0) this.doubts[ply] = ply > 0 ? this.doubts[ply - 1] : 1;
    else {
      const score = side === attacker ? this.guide.value() : -this.guide.value();
      this.doubts[ply] = Math.exp(-Math.max(-DOUBT.most, Math.min(DOUBT.most, score)) / DOUBT.scale);
    }
    return this.doubts[ply];
  }

  defencesTo(cell: number): number {
    const { board, attacker } = this.solverBoard;
    const flags = board.flags(cell, attacker);
    if ((flags & MAKES_FOUR) !== 0) return DEFENCES.four;
    return (flags & MAKES_THREE) !== 0 ? DEFENCES.three : DEFENCES.other;
  }

  costOf(cell: number): number {
    const { solverBoard } = this;
    const { board, attacker } = solverBoard;
    const flags = board.flags(cell, attacker);
    const bonus = (flags & TAKES) !== 0 ? CAPTURE_PROMISE : (flags & ATTACKS) !== 0 ? ATTACK_PROMISE : 0;
    return (
      1 +
      surcharge(board.patterns(cell, attacker), PROMISE, bonus) *
        (solverBoard.followsOn(cell) ? 1 : STRAY_FACTOR)
    );
  }

  finish(turns: number): Attack {
    return this.builder.fours(turns);
  }

  threats(node: Node, turns: number): Attack[] {
    const { solverBoard, zone, builder } = this;
    solverBoard.board.tacticalScore();
    if (this.listStops(node)) return winningCells(solverBoard).map((cell) => builder.attack([cell]));
    solverBoard.pass();
    zone.clear();
    const threat = builder.fours(turns, zone);
    solverBoard.undo();
    zone.listIn(node);
    return [threat];
  }

  private listAttacks(node: Node, turns: number): number {
    const { solverBoard } = this;
    const { board, attacker } = solverBoard;
    const outcome = this.findFours(turns);
    if (outcome > 0) return outcome;
    if (turns <= 2) return CUT;
    board.tacticalScore();
    if (this.listStops(node)) return OPEN;

    addFours(solverBoard, node.moves);
    const count = board.collect(LIVE | ATTACKS, attacker);
    for (let index = 0; index < count; index++) {
      const cell = board.found[index];
      const isThree = (board.patterns(cell, attacker) & THREE_OR_BETTER) !== 0;
      if (isThree || (board.flags(cell, attacker) & ATTACKS) !== 0) node.moves.add(cell);
    }
    if (this.isComplete) solverBoard.addEmpties(node.moves);
    return OPEN;
  }

  private listDefences(node: Node, turns: number): number {
    const { solverBoard, fours, zone } = this;
    if (isStuck(solverBoard)) return FAILS;
    const tacticalScore = solverBoard.board.tacticalScore();
    if (tacticalScore > 0 && tacticalScore !== UNDECIDED) return FAILS;
    if (this.listStops(node)) return OPEN;

    solverBoard.pass();
    const outcome = this.findFours(turns);
    if (outcome > 0) {
      zone.clear();
      this.traceThreat(outcome);
    }
    solverBoard.undo();
    if (outcome <= 0) return outcome;
    if (fours.searchQuickly(COUNTER_TURNS) > 0) return FAILS;
    zone.listIn(node);
    node.length = outcome;
    return OPEN;
  }

  private findFours(turns: number): number {
    return this.isComplete ? this.fours.search(turns) : this.fours.searchQuickly(Math.min(turns, FOUR_TURNS));
  }

  /** After `tacticalScore`: lists the moves of a side that must stop a win at once, and says whether it must. */
  private listStops(node: Node): boolean {
    const { solverBoard } = this;
    if (!isForced(solverBoard)) return false;
    addStops(solverBoard, node.moves);
    node.likely = node.moves.size;
    return true;
  }

  /** Takes the zone through a VCF that is known to be there. */
  private traceThreat(turns: number): void {
    const { solverBoard, fours, zone } = this;
    const { board } = solverBoard;
    const length = fours.search(turns);
    zone.noteAttack(fours.move);
    if (length === 1) return;
    solverBoard.play(fours.move);
    const stops = fours.stops();
    if (stops) zone.noteDefence(stops);
    for (let index = 0; stops && index < stops.size; index++) {
      if (!board.allows(stops.cells[index])) continue;
      solverBoard.play(stops.cells[index]);
      if (board.winner === NOBODY) this.traceThreat(length - 1);
      solverBoard.undo();
    }
    solverBoard.undo();
  }
}
