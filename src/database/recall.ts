/** What our own kept facts can tell a search before it starts, and add to it when it ends. */

import { analysisOf } from '../engine/analysis.js';
import { isAmong } from '../engine/fallback.js';
import type { AnalyseOptions, Analysis, Limits, Recollection } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { clashingOffer } from '../game/offers.js';
import type { Point } from '../game/types.js';
import type { SearchResult } from '../search/types.js';
import { evidenceOf } from './conclusions.js';
import type { Database } from './database.js';
import { type Evidence, firstStones, lineAt } from './evidence.js';
import { type Fact, linesOf, meetsLimits, OFFERS } from './facts.js';
import { PositionKey } from './key.js';
import { scopeOf } from './scope.js';
import { bestFirst, compareEvidence, plainLine, type ValuedLine } from './value.js';

/** The kept lines of one position that a request allows. */
export class Recall implements Recollection {
  private readonly evidence: Evidence;
  private readonly scope: string | undefined;
  /** The facts that weighed every move of the request, the deepest first. */
  private readonly covering: readonly Fact[];
  private readonly loss: ValuedLine | undefined;
  private readonly wanted: number;

  constructor(
    database: Database,
    private readonly game: Game,
    private readonly options: AnalyseOptions,
  ) {
    this.evidence = database.read((sql) => evidenceOf(sql, game));
    this.scope = scopeOf(game, options.only);
    this.covering = this.evidence.covering(this.scope);
    this.loss = this.evidence.provenLoss;
    this.wanted = options.lines ?? 1;
  }

  /** The best lines at their latest values, if a search has been made that these limits would not outdo. */
  settledLines(limits: Limits): ValuedLine[] | undefined {
    const { evidence, options, wanted } = this;
    for (const fact of this.scope === undefined ? [] : this.covering) {
      if (!meetsLimits(fact, limits) || (fact.effort?.breadth ?? 0) < wanted) continue;
      const lines = this.choice(evidence.rivalsOf(fact).filter((line) => this.allows(line)));
      const own = linesOf(fact).slice(0, wanted);
      const isStanding = ({ moves: [stone], outcome }: ValuedLine): boolean =>
        (!!outcome || !evidence.isRefuted(stone)) && !isAmong(stone, options.exclude);
      if (lines.length >= own.length && own.every(isStanding)) return lines;
    }
    return undefined;
  }

  /** A proof is no reason not to look, as there may be a shorter one. */
  answerWithin(limits: Limits): Analysis | undefined {
    const lines = this.settledLines(limits);
    const isOpen = lines?.length === this.wanted && lines.every(({ outcome }) => !outcome);
    return isOpen && !this.loss && !this.isDoubted
      ? this.analysisOf(lines, {
          nodes: 0,
          timeMs: 0,
          drawRate: this.covering.find(({ effort }) => effort)?.drawRate,
        })
      : undefined;
  }

  get isProven(): boolean {
    return !!this.evidence.conclusion?.outcome;
  }

  isRefuted(stone: Point): boolean {
    return this.evidence.isRefuted(stone);
  }

  /** The request without the moves that are proven to lose, and with a spare line if the best is in doubt. */
  get narrowed(): AnalyseOptions {
    const { game, options, evidence, wanted } = this;
    const refuted = firstStones(evidence.lines.filter(({ outcome }) => outcome === 'loss'));
    const exclude = [...(options.exclude ?? []), ...refuted];
    const isLeft = (point: Point): boolean => !isAmong(point, exclude) && game.allows(point);
    const narrows = refuted.length > 0 && !this.loss && (options.only ?? game.legalPoints()).some(isLeft);
    return { ...options, ...(narrows && { exclude }), lines: wanted + Number(this.isDoubted) };
  }

  improve(found: Analysis): Analysis {
    const lines = linesOf({ ...found, source: 'search' });
    const { loss } = this;
    const improved = this.choice(loss ? this.whenLost(lines, loss) : this.withKeptLines(lines));
    const isBound = found.scoreKind === 'bound' && improved[0] === lines[0];
    return { ...found, ...this.analysisOf(improved, { ...found, isBound }) };
  }

  /** No move holds out for longer than the kept defence. */
  private whenLost(lines: readonly ValuedLine[], loss: ValuedLine): readonly ValuedLine[] {
    if (compareEvidence(lines[0], loss) >= 0) return lines;
    const bounded = lines.map((line) =>
      compareEvidence(line, loss) >= 0 ? line : { ...loss, moves: line.moves },
    );
    return loss.moves.length > 0 && this.allows(loss) ? [loss, ...bounded] : bounded;
  }

  private withKeptLines(lines: readonly ValuedLine[]): ValuedLine[] {
    const [{ depth: searched, outcome: verdict }] = lines;
    const kept = this.evidence.lines.filter((line) => this.allows(line));
    const ceiling = this.covering.flatMap((fact) =>
      fact.depth > searched ? linesOf(fact).slice(-1) : [],
    )[0];
    const updated = lines.map((line) => {
      const known = lineAt(kept, line.moves[0]);
      // The length of a loss also bounds those of the moves that are not listed.
      if (line.outcome !== 'loss' && known && compareEvidence(known, line) > 0) return known;
      const isOverrated = ceiling && !ceiling.outcome && !line.outcome && line.score > ceiling.score;
      return isOverrated ? { ...line, score: ceiling.score } : line;
    });
    // Where the search has proven every move lost, a score says nothing, however deep.
    const isNews = ({ outcome, depth }: ValuedLine): boolean =>
      !!outcome || (depth > searched && verdict !== 'loss');
    const others = kept.filter((line) => isNews(line) && !lineAt(updated, line.moves[0]));
    return [...updated, ...others].sort((a, b) => bestFirst(a, b) || b.depth - a.depth);
  }

  /** Whether later work has found the best kept move to be worse than was thought, with no other line to turn to. */
  private get isDoubted(): boolean {
    const [best, ...others] = this.covering.slice(0, 1).flatMap(linesOf);
    const later = best?.moves[0] && others.length === 0 && lineAt(this.evidence.lines, best.moves[0]);
    return !!later && !later.outcome && later.score < best.score;
  }

  private allows({ moves, bound }: ValuedLine): boolean {
    const { game, options } = this;
    const turn = moves.slice(0, game.stonesLeft);
    const isWholeTurn = (): boolean => turn.length === game.stonesLeft || !!game.play(turn[0]).result;
    return (
      !bound &&
      game.allows(turn[0]) &&
      isWholeTurn() &&
      (!options.only || isAmong(turn[0], options.only)) &&
      !turn.some((stone) => isAmong(stone, options.exclude))
    );
  }

  /** As many of these lines as are wanted, and none that repeats an earlier one. */
  private choice(lines: readonly ValuedLine[]): ValuedLine[] {
    const { game, options, scope } = this;
    const nameOf = ({ moves }: ValuedLine): string | number => {
      const turn = moves.slice(0, game.stonesLeft);
      if (options.distinct) return PositionKey.of(game.playAll(turn)).hash;
      return turn
        .map(({ x, y }) => `${x},${y}`)
        .sort()
        .join(' ');
    };
    const chosen = new Map<string | number, ValuedLine>();
    for (const line of lines) {
      if (chosen.size === this.wanted) break;
      const clashes =
        scope === OFFERS && clashingOffer(game, line.moves[0], firstStones([...chosen.values()]));
      if (!clashes && !chosen.has(nameOf(line))) chosen.set(nameOf(line), line);
    }
    return [...chosen.values()];
  }

  private analysisOf(lines: readonly ValuedLine[], rest: Omit<SearchResult, 'lines' | 'depth'>): Analysis {
    return analysisOf(this.game, { ...rest, lines: lines.map(plainLine), depth: lines[0].depth });
  }
}
