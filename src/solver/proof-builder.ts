import type { Attack, Reply } from '../proof/proof.js';
import { winningCells } from './forcing.js';
import type { FourSearch } from './fours.js';
import { NOBODY, type SolverBoard } from './solver-board.js';
import type { ThreatZone } from './threat-zone.js';

/** A defence, as cells, and the attack that beats it. */
export interface Answered {
  readonly cells: readonly number[];
  readonly answer: Attack;
}

/** Writes down attacks, so that two that are alike are one object. */
export class ProofBuilder {
  private readonly ids = new Map<Attack, number>();
  private readonly attacks: Attack[] = [];
  private readonly written = new Map<string, Attack>();

  constructor(
    private readonly solverBoard: SolverBoard,
    private readonly search: FourSearch,
  ) {}

  /** A defence that a threat or the shared line answers needs no reply, and gets none. */
  attack(
    cells: readonly number[],
    threats: readonly Attack[] = [],
    answered: readonly Answered[] = [],
    otherwise?: Attack,
  ): Attack {
    const { ids, written } = this;
    const needed = answered.filter(({ answer }) => answer !== otherwise && !threats.includes(answer));
    const key = [
      cells,
      threats.map((threat) => ids.get(threat)),
      otherwise && ids.get(otherwise),
      ...needed.map(({ cells, answer }) => `${cells}:${ids.get(answer)}`),
    ].join(' ');
    const known = written.get(key);
    if (known) return known;

    const pointsOf = (some: readonly number[]): Reply['stones'] =>
      some.map((cell) => this.solverBoard.board.pointOf(cell));
    const replies = needed.map(({ cells, answer }) => ({ stones: pointsOf(cells), answer }));
    const attack = { stones: pointsOf(cells), threats, replies, otherwise };
    ids.set(attack, this.attacks.push(attack) - 1);
    written.set(key, attack);
    return attack;
  }

  idOf(attack: Attack): number {
    return this.ids.get(attack) as number;
  }

  withId(id: number): Attack {
    return this.attacks[id];
  }

  /** A VCF that is known to be there, with the longest defence first. A `zone` is taken through it. */
  fours(turns: number, zone?: ThreatZone): Attack {
    const { solverBoard, search } = this;
    const { board } = solverBoard;
    const length = search.search(turns);
    const { move } = search;
    zone?.noteAttack(move);
    if (length === 1) return this.attack([move]);

    solverBoard.play(move);
    const threats = winningCells(solverBoard).map((cell) => this.attack([cell]));
    const stops = search.stops();
    if (stops) zone?.noteDefence(stops);
    const answered = (stops?.toArray() ?? []).flatMap((cell) => {
      if (!board.allows(cell)) return [];
      solverBoard.play(cell);
      const rest = board.winner === NOBODY ? search.search(length - 1) : 0;
      const answers = rest > 0 ? [{ cells: [cell], answer: this.fours(rest, zone), rest }] : [];
      solverBoard.undo();
      return answers;
    });
    solverBoard.undo();
    return this.attack(
      [move],
      threats,
      answered.sort((a, b) => b.rest - a.rest),
    );
  }
}
