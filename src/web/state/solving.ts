import { batch, computed, signal } from '@preact/signals';
import {
  DEFAULT_SOLVE_MODE,
  DEFAULT_SOLVE_MS,
  type Solution,
  type SolveOptions,
  type SolveProgress,
  splitDefences,
} from '../../engine/solving/solve-types.js';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import type { Move } from '../../game/types.js';
import type { Proof } from '../../proof/proof.js';
import { GameTree } from '../../record/tree.js';
import type { SolveMode } from '../../solver/types.js';
import type { Suggestion } from './mode.js';
import { openGame } from './open-game.js';
import { proofTree } from './proof-tree.js';
import { Studying } from './studying.js';

/** A win for the side to move, what its opponent threatens, or the moves that stop that threat. */
export type SolveGoal = 'win' | 'threat' | 'defend';

export interface SolveOutcome {
  /** The position that was asked about. */
  readonly game: Game;
  /** These two are absent for a proof from a file. */
  readonly asked?: SolveOptions;
  readonly solution?: Solution;
  readonly proof?: Proof;
}

/** The Solve tab. A proof is a tree of its own, which the board shows in place of the game. */
export class Solving extends Studying {
  readonly mode = signal<SolveMode>(DEFAULT_SOLVE_MODE);
  readonly timeMs = signal(DEFAULT_SOLVE_MS);
  /** The most turns that a win may take. */
  readonly depth = signal<number | undefined>(undefined);
  /** Present while the solver runs. */
  readonly progress = signal<SolveProgress | undefined>(undefined);
  private readonly latest = signal<SolveOutcome | undefined>(undefined);
  private readonly walked = signal<GameTree | undefined>(undefined);

  readonly finding = computed((): SolveOutcome | undefined => {
    const latest = this.latest.value;
    return latest?.game === this.state.game ? latest : undefined;
  });

  override get tree(): GameTree {
    return (this.finding.value && this.walked.value) ?? this.state.tree;
  }

  get isInProof(): boolean {
    return this.tree !== this.state.tree;
  }

  get candidates(): Suggestion[] {
    const solution = this.finding.value?.solution;
    if (!solution) return [];
    const { proved, open } = splitDefences(solution);
    return [
      ...proved.map(([point]): Suggestion => ({ point, text: '✓', look: 'best' })),
      ...open.map(([point]) => ({ point, text: '?' })),
    ];
  }

  /** At the start of a proof, its main line. */
  get preview(): Move[] {
    const { here, root, line } = this.tree;
    return this.isInProof && here === root ? (line.at(-1) ?? root).game.moves : [];
  }

  override show(tree: GameTree): void {
    if (this.isInProof) this.walked.value = tree;
    else super.show(tree);
  }

  override take(moves: readonly Move[]): void {
    if (this.isInProof) this.show(moves.reduce(alongProof, this.tree));
    else super.take(moves);
  }

  start(question: SolveGoal): void {
    const { game, thinker, preferences } = this.state;
    const mode = this.mode.value;
    const depth = mode === 'any' ? this.depth.value : undefined;
    const asked = { mode, depth, threat: question === 'threat', defend: question === 'defend', proof: true };
    this.leaveProof();
    thinker.start(async (engine, signal) => {
      const onProgress = (progress: SolveProgress | undefined): void => {
        this.progress.value = progress;
      };
      onProgress({ nodes: 0, timeMs: 0 });
      const options = { ...asked, timeMs: this.timeMs.value, signal, onProgress };
      const solution = await engine.solve(game, options).finally(() => onProgress(undefined));
      this.found({ game, asked, solution, proof: asked.defend ? undefined : solution.proof });
    }, preferences.value.threads);
  }

  open(proof: Proof, name: string): void {
    const tree = GameTree.of(Game.replay(proof.position));
    this.state.open(openGame(tree, { name }), 'solve');
    this.found({ game: tree.here.game, proof });
  }

  leaveProof(): void {
    this.found(undefined);
  }

  private found(finding: SolveOutcome | undefined): void {
    batch(() => {
      this.latest.value = finding;
      this.walked.value = finding?.proof && GameTree.open(proofTree(finding.proof));
    });
  }
}

function alongProof(tree: GameTree, move: Move): GameTree {
  const { here, root } = tree;
  const next = tree.follow(move);
  if (next) return next;
  const isDefence = here.game.toMove !== root.game.toMove;
  const cause = isDefence
    ? 'the proof needs no line of its own for that move'
    : 'the proof does not play there';
  throw new InputError(here.game.whyIllegal(move) ?? `${cause}; pick a listed move, or leave the proof`);
}
