import { batch, computed, signal } from '@preact/signals';
import { describeAnswer } from '../../engine/solving/solve-text.js';
import {
  DEFAULT_SOLVE_MODE,
  DEFAULT_SOLVE_MS,
  type Solution,
  type SolveOptions,
  type SolveProgress,
  splitDefences,
} from '../../engine/solving/solve-types.js';
import { linkOf } from '../../formats/link.js';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { colourName } from '../../game/sides.js';
import type { Move } from '../../game/types.js';
import { solveJob } from '../../library/jobs.js';
import { readProof, writeProof } from '../../proof/json.js';
import type { Proof } from '../../proof/proof.js';
import { GameTree } from '../../record/tree.js';
import type { SolveMode } from '../../solver/types.js';
import type { Suggestion } from './mode.js';
import { amended, type KeptProof, openGame } from './open-game.js';
import { proofTree } from './proof-tree.js';
import { Studying } from './studying.js';

/** A win for the side to move, what its opponent threatens, or the moves that stop that threat. */
export type SolveGoal = 'win' | 'threat' | 'defend';

export interface SolveOutcome {
  /** The position that was asked about. */
  readonly game: Game;
  readonly asked: SolveOptions;
  readonly solution: Solution;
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

  /** The game's proof, while the board has the position that it is about. */
  readonly kept = computed((): KeptProof | undefined => {
    const { proof } = this.state.current.value;
    return proof && proof.link === linkOf(this.state.game) ? proof : undefined;
  });

  readonly proof = computed((): Proof | undefined => this.kept.value && readProof(this.kept.value.text));
  private readonly proofStart = computed(
    () => this.proof.value && GameTree.open(proofTree(this.proof.value)),
  );

  readonly finding = computed((): SolveOutcome | undefined => {
    const latest = this.latest.value;
    return latest?.game === this.state.game ? latest : undefined;
  });

  override get tree(): GameTree {
    const [start, walked] = [this.proofStart.value, this.walked.value];
    if (!start) return this.state.tree;
    return walked?.root === start.root ? walked : start;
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
    const [mode, gameId] = [this.mode.value, this.state.gameId.value];
    const depth = mode === 'any' ? this.depth.value : undefined;
    const asked = { mode, depth, threat: question === 'threat', defend: question === 'defend', proof: true };
    this.latest.value = undefined;
    thinker.start(async (ask) => {
      const onProgress = (progress: SolveProgress | undefined): void => {
        this.progress.value = progress;
      };
      onProgress({ nodes: 0, timeMs: 0 });
      const options = { ...asked, timeMs: this.timeMs.value, onProgress };
      const solution = await ask(solveJob(), game, options).finally(() => onProgress(undefined));
      if (gameId === this.state.gameId.value) this.found({ game, asked, solution });
    }, preferences.value.threads);
  }

  open(proof: Proof, name: string): void {
    const game = Game.replay(proof.position);
    const verdict = `${colourName(game.rule, game.toMove)} wins by force: the referee has checked this proof.`;
    const opened = openGame(GameTree.of(game), { name });
    this.state.open({ ...opened, proof: { link: linkOf(game), verdict, text: writeProof(proof) } }, 'solve');
  }

  leaveProof(): void {
    batch(() => {
      this.latest.value = undefined;
      this.keep(undefined);
    });
  }

  private found(finding: SolveOutcome): void {
    const { game, asked, solution } = finding;
    const proof = asked.defend ? undefined : solution.proof;
    batch(() => {
      this.latest.value = finding;
      if (proof)
        this.keep({ link: linkOf(game), verdict: describeOutcome(finding), text: writeProof(proof) });
    });
  }

  private keep(proof: KeptProof | undefined): void {
    const { current } = this.state;
    current.value = amended(current.value, { proof });
  }
}

export function describeOutcome({ game, asked, solution }: SolveOutcome): string {
  const { result, moves, defences, undecided = [] } = solution;
  const answer = describeAnswer(game, asked, result);
  if (result !== 'win') return `${answer}.`;
  const win = `${answer}, in ${moves.length} ${moves.length === 1 ? 'stone' : 'stones'}.`;
  if (!defences) return win;
  const doubt = undecided.length > 0 ? ` Time ran out on ${undecided.length} of them, marked ?.` : '';
  return defences.length === 0 ? `${win} Nothing stops it.` : `${win} Defences: ${defences.length}.${doubt}`;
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
