/** What the database can tell a search before it starts, and add to it when it ends. */

import { drawRateAt, scoreKindOf } from '../engine/analysis.js';
import { isAmong } from '../engine/fallback.js';
import type { AnalyseOptions, Analysis } from '../engine/types.js';
import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import { winRate } from '../search/score.js';
import type { Database } from './database.js';
import { PositionKey } from './key.js';
import {
  bestFirst,
  knowledgeOf,
  lineAt,
  ownLinesOf,
  plainLine,
  type ValuedLine,
  valuedLines,
} from './knowledge.js';
import { compareEvidence } from './value.js';

/** The kept lines of one position that a request allows. */
export class Recall {
  /** The best lines of the position's own search. */
  readonly ownLines: readonly ValuedLine[];
  private readonly childLines: readonly ValuedLine[];
  private readonly wanted: number;

  constructor(
    database: Database,
    private readonly game: Game,
    private readonly options: AnalyseOptions,
  ) {
    const { entry, childLines } = database.transaction((sql) => knowledgeOf(sql, game));
    const own = ownLinesOf(entry).filter((line) => this.allows(line));
    this.ownLines = options.distinct ? this.distinct(own) : own;
    this.childLines = childLines.filter((line) => !line.bound && this.allows(line));
    this.wanted = options.lines ?? 1;
  }

  /** The whole answer, if it is proven or as deep as the request asks. Under other limits a search may do better. */
  get answer(): Analysis | undefined {
    const { ownLines, wanted, options } = this;
    const base = ownLines.slice(0, wanted);
    const wins = this.childLines.filter(({ mate }) => mate !== null && mate > 0);
    const lines = base.length === wanted ? base : this.distinct(wins).slice(0, wanted);
    const suffices = ({ mate, depth }: ValuedLine): boolean =>
      mate !== null || depth >= (options.depth ?? Infinity);
    if (lines.length < wanted || !lines.every(suffices) || this.isDoubted) return undefined;
    return this.analysisOf(this.ranked(lines), { nodes: 0, timeMs: 0, drawRate: null });
  }

  /** The request without the moves that are proven to lose, and with a spare line if the best is in doubt. */
  get narrowed(): AnalyseOptions {
    const { game, options, wanted } = this;
    const refuted = this.childLines.filter(({ proven }) => proven === 'loss').map(({ moves }) => moves[0]);
    const exclude = [...(options.exclude ?? []), ...refuted];
    const isLeft = (point: Point): boolean => !isAmong(point, exclude);
    const narrows = refuted.length > 0 && (options.only ?? game.legalPoints()).some(isLeft);
    return { ...options, ...(narrows && { exclude }), lines: wanted + Number(this.isDoubted) };
  }

  /** A search's result, with kept lines wherever they are the better evidence. */
  improve(found: Analysis): Analysis {
    const { ownLines, wanted } = this;
    const lines = valuedLines(found.lines, found.depth);
    const isOwnBetter = ownLines.length >= wanted && compareEvidence(ownLines[0], lines[0]) > 0;
    return { ...found, ...this.analysisOf(this.ranked(isOwnBetter ? ownLines : lines), found) };
  }

  /** The lines, each with its child's value where that is as good, and any other child that is known better. */
  ranked(lines: readonly ValuedLine[]): ValuedLine[] {
    const updated = lines.map((line) => {
      const kept = lineAt(this.childLines, line.moves[0]);
      const isNews = kept && (compareEvidence(kept, line) > 0 || (kept.depth === line.depth && !line.proven));
      return isNews ? kept : line;
    });
    const depth = Math.max(...lines.map((line) => line.depth));
    const others = this.childLines.filter((line) => line.proven || line.depth > depth);
    const added = this.distinct([...updated, ...others]).filter((line) => !updated.includes(line));
    return [...updated, ...added].sort(bestFirst);
  }

  /** Whether later work has found the best kept move to be worse than was thought, with no other line to turn to. */
  private get isDoubted(): boolean {
    const [best, ...others] = this.ownLines;
    const later = best && !best.proven && others.length === 0 && lineAt(this.childLines, best.moves[0]);
    return !!later && later.depth > best.depth && later.score < best.score;
  }

  private allows({ moves }: ValuedLine): boolean {
    const { game, options } = this;
    const turn = moves.slice(0, game.stonesLeft);
    const isWholeTurn = (): boolean => turn.length === game.stonesLeft || !!game.play(turn[0]).result;
    return (
      game.allows(turn[0]) &&
      isWholeTurn() &&
      (!options.only || isAmong(turn[0], options.only)) &&
      !turn.some((stone) => isAmong(stone, options.exclude))
    );
  }

  /** The first of each set of mirror images. */
  private distinct(lines: readonly ValuedLine[]): ValuedLine[] {
    const hashes = lines.map(({ moves }) => PositionKey.of(this.game.play(moves[0])).hash);
    return lines.filter((_, index) => hashes.indexOf(hashes[index]) === index);
  }

  private analysisOf(
    ranked: readonly ValuedLine[],
    { nodes, timeMs, drawRate }: Pick<Analysis, 'nodes' | 'timeMs' | 'drawRate'>,
  ): Analysis {
    const [{ moves, score, mate, depth }] = ranked;
    const best = moves.slice(0, this.game.stonesLeft);
    const lines = ranked.slice(0, this.wanted).map(plainLine);
    return {
      best,
      scoreKind: scoreKindOf(mate, depth),
      winRate: winRate(score),
      drawRate: drawRateAt(score, drawRate),
      score,
      mate,
      depth,
      nodes,
      timeMs,
      lines,
    };
  }
}
