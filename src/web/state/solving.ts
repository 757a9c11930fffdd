import { computed, signal } from '@preact/signals';
import type { Solution, SolveProgress } from '../../engine/solve-types.js';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import type { Move } from '../../game/types.js';
import type { Proof } from '../../proof/proof.js';
import type { SolveMode } from '../../solver/types.js';
import type { Candidate } from './mode.js';
import { proofTree } from './proof-tree.js';
import type { Step } from './step.js';
import { Study } from './study.js';
import { Studying } from './studying.js';

/** A win for the side to move, what its opponent threatens, or the moves that stop that threat. */
export type Question = 'win' | 'threat' | 'defend';

export interface Finding {
  /** The position that was asked about. */
  readonly step: Step;
  readonly question: Question;
  readonly mode: SolveMode;
  /** Absent for a proof from a file. */
  readonly solution?: Solution;
  readonly proof?: Proof;
}

/** The Solve tab. A proof is a study of its own, which the board shows in place of the game. */
export class Solving extends Studying {
  readonly mode = signal<SolveMode>('vct');
  readonly timeMs = signal(10_000);
  /** Present while the solver runs. */
  readonly progress = signal<SolveProgress | undefined>(undefined);
  private readonly latest = signal<Finding | undefined>(undefined);

  private readonly proofStudy = computed((): Study | undefined => {
    const finding = this.finding.value;
    return finding?.proof && finding.question !== 'defend' ? new Study(proofTree(finding.proof)) : undefined;
  });

  readonly finding = computed((): Finding | undefined => {
    const latest = this.latest.value;
    return latest?.step === this.desk.study.here ? latest : undefined;
  });

  override get study(): Study {
    return this.proofStudy.value ?? this.desk.study;
  }

  get isInProof(): boolean {
    return this.proofStudy.value !== undefined;
  }

  get candidates(): Candidate[] {
    const { defences = [], undecided = [] } = this.finding.value?.solution ?? {};
    const isOpen = (turn: readonly Move[]): boolean =>
      undecided.some((other) => JSON.stringify(other) === JSON.stringify(turn));
    return defences.map((turn) => ({
      point: turn[0],
      text: isOpen(turn) ? '?' : '✓',
      isBest: !isOpen(turn),
    }));
  }

  /** At the start of a proof, its main line. */
  get preview(): Move[] {
    const { here, root, line } = this.study;
    return this.isInProof && here === root ? (line.value.at(-1) ?? root).game.moves : [];
  }

  override take(move: Move): void {
    const { here, root } = this.study;
    if (!this.isInProof || here.childWith(move)) {
      super.take(move);
      return;
    }
    const isDefence = here.game.toMove !== root.game.toMove;
    const cause = isDefence ? 'that move does not stop the threat' : 'the proof does not play there';
    throw new InputError(here.game.whyIllegal(move) ?? `${cause}; pick a listed move, or leave the proof`);
  }

  start(question: Question): void {
    const step = this.desk.study.here;
    const mode = this.mode.value;
    this.leaveProof();
    this.desk.thinker.start(async (engine, signal) => {
      const onProgress = (progress: SolveProgress | undefined): void => {
        this.progress.value = progress;
      };
      onProgress({ nodes: 0, timeMs: 0 });
      const asked = { threat: question === 'threat', defend: question === 'defend', proof: true };
      const options = { ...asked, mode, timeMs: this.timeMs.value, signal, onProgress };
      const solution = await engine.solve(step.game, options).finally(() => onProgress(undefined));
      this.latest.value = { step, question, mode, solution, proof: solution.proof };
    });
  }

  open(proof: Proof): void {
    const study = Study.of(Game.replay(proof.position));
    this.desk.sit({ study }, 'solve');
    this.latest.value = { step: study.here, question: 'win', mode: 'vct', proof };
  }

  leaveProof(): void {
    this.latest.value = undefined;
  }
}
