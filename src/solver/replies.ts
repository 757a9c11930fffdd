import { Grid } from '../game/grid.js';
import { SIDES } from '../game/sides.js';
import { afterPass, type State } from '../game/state.js';
import { NO_CELL } from '../kernels/layout.js';
import { UNDECIDED } from '../kernels/patterns.js';
import type { Attack } from '../proof/proof.js';
import { isGap, Verifier } from '../proof/verifier.js';
import { isForced, isStuck } from './forcing.js';
import type { Guide } from './guide.js';
import { CUT, FAILS } from './outcome.js';
import type { Answered, ProofBuilder } from './proof-builder.js';
import { NOBODY, type SolverBoard } from './solver-board.js';
import { Node, type ThreatSpace } from './space.js';
import { isWin, type WinOrNot, type Wins } from './wins.js';

/** The time that the referee takes to play a move, in nodes. */
const NODES_PER_VERIFIED_MOVE = 4;
/** An attack fails at once if the defender has a VCF this short. */
const COUNTER_TURNS = 4;

/** How an attack goes on after a move. */
export interface Continuation {
  /**
   * What becomes of a move that threatens no VCF. It is `refused`, or tried if it wins `afterPass`, or tried
   * `always`, since where there is no pass the defender may lose by having to move.
   */
  readonly quiet: 'refused' | 'afterPass' | 'always';
  /** The attacker is to move, after `defence`. That is NO_CELL for a pass, which is asked first. */
  answer(defence: number, turns: number): WinOrNot;
}

/** What beats most defences, and the cells of those that it may not beat. */
interface Pressure {
  readonly threats: readonly Attack[];
  readonly otherwise?: Attack;
  readonly turns: number;
  readonly defences: readonly number[];
}

/** Meets every reply to a move of the attacker's, and writes the win down as it goes. */
export class Replies {
  private readonly node = new Node();
  private verifier: Verifier | undefined;

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly space: ThreatSpace,
    private readonly wins: Wins,
    private readonly builder: ProofBuilder,
    private readonly guide: Guide,
  ) {}

  /** The attacker plays on `cell`, as the first of so many turns. */
  beat(cell: number, turns: number, continuation: Continuation): WinOrNot {
    const { solverBoard } = this;
    solverBoard.play(cell);
    const result = this.isRefuted() ? FAILS : this.answerAll(cell, turns - 1, continuation);
    solverBoard.undo();
    if (isWin(result)) this.wins.keep(result);
    return result;
  }

  /** The defender plays on `cell`, or passes. Undefined: that loses on the spot. */
  after(cell: number, turns: number, { answer }: Pick<Continuation, 'answer'>): WinOrNot | undefined {
    const { solverBoard } = this;
    const { board, attacker } = solverBoard;
    solverBoard.play(cell);
    const { winner } = board;
    const result = winner === NOBODY ? answer(cell, turns) : winner === attacker ? undefined : FAILS;
    solverBoard.undo();
    return result;
  }

  /** The defender is to move, and has drawn or has a plain win. */
  isRefuted(): boolean {
    const { solverBoard } = this;
    const tacticalScore = solverBoard.board.tacticalScore();
    return (tacticalScore >= 0 && tacticalScore !== UNDECIDED) || isStuck(solverBoard);
  }

  private answerAll(cell: number, turns: number, continuation: Continuation): WinOrNot {
    const pressure = this.pressureOf(turns, continuation);
    if (typeof pressure === 'number') return pressure;
    const { board } = this.solverBoard;
    const answered: (Answered & { turns: number })[] = [];
    for (const defence of this.guide.ranked(pressure.defences.filter((each) => board.allows(each)))) {
      const result = this.after(defence, turns, continuation);
      if (typeof result === 'number') return result;
      if (result) answered.push({ cells: [defence], answer: result.attack, turns: result.turns });
    }
    answered.sort((a, b) => b.turns - a.turns);
    return {
      attack: this.builder.attack([cell], pressure.threats, answered, pressure.otherwise),
      turns: 1 + Math.max(pressure.turns, answered[0]?.turns ?? 0),
    };
  }

  private pressureOf(turns: number, continuation: Continuation): Pressure | number {
    const { solverBoard, wins, node } = this;
    let length = 1;
    if (!isForced(solverBoard)) {
      if (wins.lengthOfFours(COUNTER_TURNS) > 0) return FAILS;
      solverBoard.pass();
      length = wins.lengthOfFours(turns);
      solverBoard.undo();
    }
    if (length <= 0) return continuation.quiet === 'refused' ? CUT : this.quietPressure(turns, continuation);
    node.moves.clear();
    const threats = this.space.threats(node, length);
    return { threats, turns: length, defences: node.moves.toArray() };
  }

  private quietPressure(turns: number, continuation: Continuation): Pressure | number {
    const { solverBoard } = this;
    const { rule } = solverBoard.board;
    const state = this.refereeState();
    this.verifier ??= new Verifier(rule, solverBoard.size, SIDES[solverBoard.attacker]);
    const everyDefence = { threats: [], turns: 0, defences: solverBoard.empties() };
    const passed = this.after(NO_CELL, turns, continuation) ?? FAILS;
    if (!isWin(passed)) return continuation.quiet === 'always' && !rule.passes ? everyDefence : passed;
    const defences = this.verifier.zones.applyTo(state)
      ? this.defencesAgainst(passed.attack, state, this.verifier)
      : everyDefence.defences;
    return { threats: [], otherwise: passed.attack, turns: passed.turns, defences };
  }

  /** The verifier has to be satisfied about the other replies, so it is the one to say which these are. */
  private defencesAgainst(shared: Attack, state: State, verifier: Verifier): number[] {
    const { board, budget } = this.solverBoard;
    const movesBefore = verifier.movesPlayed;
    const zone = verifier.check(afterPass(state, false), shared);
    if (isGap(zone)) throw new Error(`the solver wrote a line that does not win: ${zone.cause}`);
    budget.countNodes(NODES_PER_VERIFIED_MOVE * (verifier.movesPlayed - movesBefore));
    return verifier.zones.share(state, zone).defences.map((point) => board.cellOf(point));
  }

  private refereeState(): State {
    const { board, size } = this.solverBoard;
    return {
      grid: new Grid(size, board.cells.slice(0, board.area)),
      toMove: SIDES[board.side],
      stonesLeft: 1,
      captured: { first: board.captured(0), second: board.captured(1) },
      played: Infinity,
      removed: [],
      fiveToBreak: false,
      result: null,
    };
  }
}
