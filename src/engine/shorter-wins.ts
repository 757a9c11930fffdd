/** The search stops at a win, which need not be the quickest. The solver then looks for a quicker one. */

import type { Board } from '../board/board.js';
import { Game } from '../game/game.js';
import { allPoints } from '../game/geometry.js';
import type { Point, Snapshot } from '../game/types.js';
import { WIN } from '../kernels/patterns.js';
import { mainLineOf } from '../proof/lines.js';
import { selfSymmetries } from '../search/mirrors.js';
import { LIKELY } from '../search/score.js';
import type { Line, SearchRequest } from '../search/types.js';
import type { Solver } from '../solver/solver.js';
import { isAmong } from './fallback.js';

export interface Allowance {
  readonly nodes: number;
  readonly timeMs: number;
}

export class WinShortener {
  nodes = 0;
  private readonly game: Game;

  /** `shouldStop` is told the nodes that the solver has taken in all. */
  constructor(
    private readonly board: Board,
    private readonly solver: Solver,
    private readonly request: SearchRequest,
    private readonly shouldStop: (nodes: number) => boolean,
  ) {
    this.game = gameOf(request.position);
  }

  /** Each winning line in turn gets its share of what is left. `onBetter` is told of every gain. */
  shorten(
    found: readonly Line[],
    allowance: Allowance,
    onBetter: (lines: readonly Line[]) => void,
  ): readonly Line[] {
    const [nodeLimit, deadline] = [this.nodes + allowance.nodes, performance.now() + allowance.timeMs];
    let lines = found;
    for (let index = 0; lines[index]?.score >= LIKELY; index++) {
      const passed = lines
        .slice(0, index)
        .flatMap((line) => this.imagesOf(line).map(({ moves }) => moves[0]));
      if (isAmong(lines[index].moves[0], passed)) continue;
      const sharers = lines.slice(index).filter(({ score }) => score >= LIKELY).length;
      const lineNodes = this.nodes + (nodeLimit - this.nodes) / sharers;
      const lineEnd = performance.now() + (deadline - performance.now()) / sharers;
      for (;;) {
        const left = { nodes: lineNodes - this.nodes, timeMs: lineEnd - performance.now() };
        const better = this.winWithin((lines[index].mate ?? Infinity) - 1, left, passed);
        if (!better) break;
        lines = this.withLine(lines, better);
        onBetter(lines);
      }
    }
    return lines;
  }

  /** A win of at most so many stones, on none of the points `passed`. */
  winWithin(stones: number, { nodes, timeMs }: Allowance, passed: readonly Point[] = []): Line | undefined {
    const { position, only } = this.request;
    const { rule, stonesLeft } = position;
    const exclude = [...(this.request.exclude ?? []), ...passed];
    const stonesPerRound = 2 * rule.stonesPerTurn;
    const depth = Math.floor((stones - stonesLeft) / stonesPerRound) + 1;
    const hasPairs = rule.stonesPerTurn > 1;
    if (depth < 1 || nodes < 1 || timeMs <= 0 || (hasPairs && (only || exclude.length > 0))) return undefined;

    const deadline = performance.now() + timeMs;
    const solved = this.solver.solve({
      position,
      mode: hasPairs ? 'vct' : 'any',
      depth: depth === Infinity ? undefined : depth,
      only,
      exclude,
      nodes: Math.floor(nodes),
      detail: 'line',
      takesFirstWin: true,
      shouldStop: (more) => this.shouldStop(this.nodes + more) || performance.now() >= deadline,
    });
    this.nodes += solved.nodes;
    if (!solved.attack || !solved.turns) return undefined;
    const mate = stonesLeft + stonesPerRound * (solved.turns - 1);
    return { moves: mainLineOf(this.game, solved.attack), score: WIN - mate, mate };
  }

  private withLine(lines: readonly Line[], line: Line): Line[] {
    const { only, exclude, distinct, lines: wanted = 1 } = this.request;
    const images = this.imagesOf(line);
    const firsts = images.map(({ moves }) => moves[0]);
    const allowed = images.filter(
      ({ moves: [first] }) => (!only || isAmong(first, only)) && !isAmong(first, exclude),
    );
    const others = lines.filter(({ moves }) => !isAmong(moves[0], firsts));
    return [...(distinct ? [line] : allowed), ...others].sort((a, b) => b.score - a.score).slice(0, wanted);
  }

  /** The line, then its mirror images that start on other points. */
  private imagesOf(line: Line): Line[] {
    const { board } = this;
    const images = selfSymmetries(board).map((map) =>
      line.moves.map((point) => board.pointOf(map[board.cellOf(point)])),
    );
    const byStart = new Map<number, Line>();
    for (const moves of [line.moves, ...images]) {
      if (!byStart.has(board.cellOf(moves[0]))) byStart.set(board.cellOf(moves[0]), { ...line, moves });
    }
    return [...byStart.values()];
  }
}

function gameOf({ rule, size, cells, toMove, stonesLeft, captured }: Snapshot): Game {
  const stones = (content: number): Point[] => allPoints(size).filter((_, cell) => cells[cell] === content);
  return Game.start(rule, size, { first: stones(1), second: stones(2), toMove, stonesLeft, captured });
}
