/** What follows for a position from its own facts and from the values of the positions after it. No claim enters. */

import { isAmong } from '../engine/fallback.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { losesAtOnce, suddenThreats } from '../game/sudden-wins.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import { EVERY_MOVE, type Fact, linesOf } from './facts.js';
import { bestFirst, compareEvidence, decidedValue, type ValuedLine } from './value.js';

export class Evidence {
  /** For each move that has a value, the line with the best evidence. Best first. */
  readonly lines: readonly ValuedLine[];

  /** `childLines` go through the positions after this one, which also know what was found since. */
  constructor(
    private readonly game: Game,
    readonly facts: readonly Fact[],
    childLines: readonly ValuedLine[],
  ) {
    const ownLines = facts.flatMap(linesOf).filter(({ moves: [stone] }) => stone && game.allows(stone));
    const lines: ValuedLine[] = [];
    for (const line of [...ownLines, ...childLines]) {
      const index = lines.findIndex(({ moves }) => samePoint(moves[0], line.moves[0]));
      if (index < 0) lines.push(line);
      else if (compareEvidence(line, lines[index]) > (childLines.includes(line) ? -1 : 0))
        lines[index] = line;
    }
    this.lines = lines.sort(bestFirst);
  }

  /** The position's value and best line. One winning move proves a win, and a refutation of every move a loss. */
  get conclusion(): ValuedLine | undefined {
    const ownWins = this.facts.map((fact) => linesOf(fact)[0]);
    const wins = [...this.lines, ...ownWins].filter(({ outcome }) => outcome === 'win');
    return wins.sort(bestFirst)[0] ?? this.provenLoss ?? this.bestScore;
  }

  /** The facts that account for every move of this scope, the deepest first. */
  covering(scope: string = EVERY_MOVE): Fact[] {
    const isValued = (point: Point): boolean => lineAt(this.lines, point)?.bound === null;
    return this.facts
      .filter((fact) => [EVERY_MOVE, scope].includes(fact.scope) && fact.excluded.every(isValued))
      .sort((a, b) => b.depth - a.depth);
  }

  /** The moves that this fact names, and any other that is known as deeply, at their latest values. */
  rivalsOf(fact: Fact): ValuedLine[] {
    const named = namedBy(fact);
    return this.lines.filter(
      ({ moves, depth, outcome }) => outcome === 'win' || depth >= fact.depth || isAmong(moves[0], named),
    );
  }

  isRefuted(point: Point | undefined): boolean {
    return !!point && lineAt(this.lines, point)?.outcome === 'loss';
  }

  private get bestScore(): ValuedLine | undefined {
    const covering = this.covering();
    if (covering.length === 0) return undefined;
    const isOpen = (point: Point | undefined): boolean => !this.isRefuted(point);
    const base = covering.find(({ lines, excluded }) => [...firstStones(lines), ...excluded].some(isOpen));
    if (!base) {
      const ceiling = linesOf(covering[0]).at(-1) as ValuedLine;
      return ceiling.outcome ? undefined : { ...ceiling, bound: 'upper', moves: [] };
    }
    const unnamed = linesOf(base).filter(({ moves }) => moves.length === 0);
    const [best] = [...this.rivalsOf(base), ...unnamed].sort(bestFirst);
    if (!best || best.outcome === 'loss') return undefined;
    const leftOut = base.excluded.filter(isOpen).map((point) => lineAt(this.lines, point)?.depth ?? 0);
    // That one move draws does not prove that none wins.
    return { ...best, outcome: null, depth: Math.min(base.depth, ...leftOut) };
  }

  /** With the longest defence, if every move is known to lose. */
  get provenLoss(): ValuedLine | undefined {
    const losses = this.covering().flatMap((fact) => {
      const named = namedBy(fact).map((point) => lineAt(this.lines, point));
      const all = [...named, linesOf(fact).at(-1)];
      return all.every((line): line is ValuedLine => line?.outcome === 'loss') ? all.sort(bestFirst)[0] : [];
    });
    return [...losses, ...this.lossToThreats].sort(bestFirst).at(-1);
  }

  /** Every move that is not refuted leaves the opponent a win in one. */
  private get lossToThreats(): ValuedLine[] {
    const { game } = this;
    const longest = this.lines.find(({ outcome }) => outcome === 'loss');
    if (!longest || game.stonesLeft > 1 || game.restrictions().length > 0) return [];
    const threats = suddenThreats(game);
    if (threats.length === 0 && game.rule.passes) return [];
    const loses = (point: Point): boolean =>
      this.isRefuted(point) || !game.allows(point) || losesAtOnce(game, [point], threats);
    if (!game.grid().pointsWith('empty').every(loses)) return [];
    const stones = Math.max(1 + game.rule.stonesPerTurn, -(longest.mate as number));
    return [{ ...decidedValue(longest.source, 'loss', stones, longest.depth), moves: longest.moves }];
  }
}

export function lineAt<L extends Line>(lines: readonly L[], point: Point): L | undefined {
  return lines.find(({ moves }) => samePoint(moves[0], point));
}

export function firstStones(lines: readonly Line[]): Point[] {
  return lines.map(({ moves }) => moves[0]);
}

function namedBy({ lines, excluded }: Fact): Point[] {
  return [...firstStones(lines).filter(Boolean), ...excluded];
}
