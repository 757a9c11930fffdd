// Turns games into what the trainer fits. The features are codes and distances, which are the same under all
// eight symmetries of the board, so one example stands for its seven images.
import type { Board } from '../board/board.js';
import { isQuietCode } from '../eval/codes.js';
import { Game } from '../game/game.js';
import { parseRule } from '../game/rules.js';
import { CODES, FORCED, UNDECIDED } from '../kernels/patterns.js';
import { isDecided, winRate } from '../search/score.js';
import type { PlayedGame, Settings, Step } from './data-file.js';

export interface ValueExample {
  readonly side: number;
  /** The side to move's, then the opponent's: each code that it has, followed by how many points have it. */
  readonly own: Uint16Array;
  readonly enemy: Uint16Array;
  readonly ownGoal: number;
  readonly enemyGoal: number;
  readonly winRate: number;
}

export interface PolicyExample {
  readonly side: number;
  readonly situation: number;
  /** For each move: its two distance classes, then both sides' codes in each plane. The best move is first. */
  readonly moves: Uint16Array;
  readonly planes: number;
}

export interface Examples {
  readonly values: ValueExample[];
  readonly policies: PolicyExample[];
}

/** How much of a position's target comes from the targets after it, and not from its own search. */
const HINDSIGHT = 0.7;
const VCF_NODES = 60;
const VCF_PLIES = 24;
const POOL_WORDS = 2 ** 22;

export class ExampleMaker {
  private readonly counts = new Uint16Array(CODES);
  private pool = new Uint16Array(0);

  constructor(private readonly board: Board) {}

  add(examples: Examples, settings: Settings, { opening, steps }: PlayedGame): void {
    const { board } = this;
    board.load(Game.start(parseRule(settings.rule), settings.size).snapshot());
    for (const cell of opening) board.make(cell);
    const targets = targetsOf(steps, this.sidesOf(steps));
    steps.forEach((step, index) => {
      if (board.verdict() === UNDECIDED) this.addPosition(examples, step, targets[index]);
      board.make(step.played);
    });
  }

  private sidesOf(steps: readonly Step[]): number[] {
    const { board } = this;
    const sides = steps.map(({ played }) => {
      const { side } = board;
      board.make(played);
      return side;
    });
    for (let undone = 0; undone < steps.length; undone++) board.undo();
    return sides;
  }

  private addPosition(examples: Examples, { best, score }: Step, target: number): void {
    const { board } = this;
    const isAtRest = board.pressure !== FORCED && board.stonesLeft === board.rule.stonesPerTurn;
    // The search has no use for the value of a position in which it sees a VCF.
    const isOpen = isAtRest && board.kernels.findVcf(VCF_NODES, VCF_PLIES, 0) === 0;
    if (isOpen) examples.values.push(this.valueExample(target));
    board.verdict();
    const count = board.kernels.rankMoves();
    const cells = Array.from({ length: count }, (_, index) => board.listed(index));
    if (count < 2 || !cells.includes(best) || (isDecided(score) && score < 0)) return;
    examples.policies.push(
      this.policyExample([best, ...cells.filter((cell) => cell !== best && board.allows(cell))]),
    );
  }

  private valueExample(target: number): ValueExample {
    const { side, kernels } = this.board;
    const [ownGoal, enemyGoal] = [side, side ^ 1].map((each) => kernels.goalRow(each) - CODES);
    return {
      side,
      own: this.codeCounts(side),
      enemy: this.codeCounts(side ^ 1),
      ownGoal,
      enemyGoal,
      winRate: target,
    };
  }

  private get planes(): number {
    return this.board.rule.captures ? 2 : 1;
  }

  private codeCounts(side: number): Uint16Array {
    const { board, counts, planes } = this;
    const codes: number[] = [];
    for (let plane = 0; plane < planes; plane++) {
      for (let cell = 0; cell < board.area; cell++) {
        const code = board.code(cell, side, plane);
        if (!isQuietCode(code) && counts[code]++ === 0) codes.push(code);
      }
    }
    const words = this.take(2 * codes.length);
    codes.forEach((code, index) => {
      words[2 * index] = code;
      words[2 * index + 1] = counts[code];
      counts[code] = 0;
    });
    return words;
  }

  private policyExample(cells: readonly number[]): PolicyExample {
    const { board, planes } = this;
    const { side, kernels } = board;
    const moves = this.take(cells.length * (2 + 2 * planes));
    let at = 0;
    for (const cell of cells) {
      moves[at++] = kernels.distanceClass(cell, 0);
      moves[at++] = kernels.distanceClass(cell, 1);
      for (let plane = 0; plane < planes; plane++) {
        moves[at++] = board.code(cell, side, plane);
        moves[at++] = board.code(cell, side ^ 1, plane);
      }
    }
    return { side, situation: kernels.situation(), moves, planes };
  }

  /** Millions of small buffers would be slow, so examples are cut from large ones. */
  private take(length: number): Uint16Array {
    if (this.pool.length < length) this.pool = new Uint16Array(POOL_WORDS);
    const words = this.pool.subarray(0, length);
    this.pool = this.pool.subarray(length);
    return words;
  }
}

/** Each step's win rate, blended with what followed it for as long as the best moves were played. */
export function targetsOf(steps: readonly Step[], sides: readonly number[]): number[] {
  const targets = steps.map(({ score }) => winRate(score));
  for (let index = steps.length - 2; index >= 0; index--) {
    const { played, best, score } = steps[index];
    if (played !== best || isDecided(score)) continue;
    const later = sides[index + 1] === sides[index] ? targets[index + 1] : 1 - targets[index + 1];
    targets[index] += (later - targets[index]) * HINDSIGHT;
  }
  return targets;
}
