/** Puts a review's questions to the search and the solver. */

import { isSearched } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { isAmong } from '../engine/fallback.js';
import { scoringPoints } from '../engine/round-value.js';
import type { AnalyseOptions, Analysis, Limits, ReviewOptions } from '../engine/types.js';
import type { Game } from '../game/game.js';
import type { BySide, Move, Point } from '../game/types.js';
import { type Comparison, loses, NOTICEABLE_LOSS, wins } from './grading.js';
import { type Choice, choiceOf, type Worth } from './model.js';
import { countPoints } from './points.js';
import { explain } from './reasons/explain.js';
import type { Explanation, Mistake, Solve } from './reasons/explanation.js';

export const DEFAULT_REVIEW_MS = 500;

/** The solver's part of a turn's time, and its limit when the search has no time or node limit. */
const SOLVER_SHARE = 0.2;
const SOLVER_NODES = 20_000;

/** For a limit so tight that no depth was finished: a turn is never passed as sound unseen. */
const SHALLOWEST_SEARCH: Limits = { depth: 1 };

/** How many defences are tried against a forced win before the position counts as hopeless. */
const DEFENCES_TRIED = 3;

type Turn = readonly Point[];
type Findings = Pick<Comparison, 'played' | 'other' | 'richer'>;

export class Examiner {
  private readonly signal: AbortSignal | undefined;
  private readonly searchLimits: Limits;
  private readonly solverLimits: Limits;
  private readonly totalsBySide: BySide<number>;
  /** The reasons ask again about positions that the grading has solved. */
  private readonly solved = new WeakMap<Game, Awaited<ReturnType<Solve>>>();

  constructor(
    private readonly engine: Engine,
    { timeMs, depth, nodes, seed, signal, totalsBySide = { first: 0, second: 0 } }: ReviewOptions,
  ) {
    const time = timeMs ?? (depth === undefined && nodes === undefined ? DEFAULT_REVIEW_MS : undefined);
    this.signal = signal;
    this.totalsBySide = totalsBySide;
    this.searchLimits = { timeMs: time && time * (1 - SOLVER_SHARE), depth, nodes, seed };
    this.solverLimits =
      time === undefined ? { nodes: nodes ?? SOLVER_NODES } : { timeMs: time * SOLVER_SHARE, nodes };
  }

  /** For the side to move, or that would move next if the game had not ended. Undefined after a stop. */
  async worthOf(game: Game): Promise<Choice | undefined> {
    const { result, toMove } = game;
    if (result?.winner) return { winRate: Number(result.winner === toMove), mate: 0, line: [] };
    if (result) return { winRate: 0.5, mate: null, line: [] };
    // In Renju every point may be forbidden, and a pass then keeps the game as it is.
    if (game.legalPoints().length === 0) return { winRate: 0.5, mate: null, line: [] };
    return (await this.forcedWin(game)) ?? (await this.search(game, []));
  }

  /** `played` is the turn's worth in hindsight. */
  async compare(game: Game, moves: readonly Move[], played: Worth): Promise<Findings> {
    const turn = moves.filter((move) => move !== 'pass');
    const findings = await this.compareInRound(game, turn, played);
    const scoring = game.rule.points ? scoringPoints(game) : [];
    if (scoring.length === 0 || !game.allows(turn[0])) return findings;

    const only = [...turn, ...scoring.filter((point) => !isAmong(point, turn))];
    const lines = (await this.analyse(game, { only, lines: only.length }))?.lines ?? [];
    const { richer, winsMatch } = countPoints(game, turn[0], lines, this.totalsBySide);
    return winsMatch ? { played: findings.played } : { ...findings, richer };
  }

  explain(mistake: Mistake): Promise<Explanation> {
    return explain(mistake, (...question) => this.solve(...question));
  }

  private async compareInRound(game: Game, turn: Turn, played: Worth): Promise<Findings> {
    if (wins(played)) return { played };
    const win = await this.forcedWin(game);
    if (win && turn.length > 0 && startsWith(game, win.line, turn)) return { played: win };
    const passed = turn.length > 0 ? [turn] : [];
    const other = win ?? (await (loses(played) ? this.defence(game, passed) : this.search(game, passed)));
    return { played, other: other && { ...other, line: newStoneFirst(game, other.line, turn) } };
  }

  /** The search can overlook a long win, so the solver has its say before a turn is offered as a defence. */
  private async defence(
    game: Game,
    passed: readonly Turn[],
    triesLeft: number = DEFENCES_TRIED,
  ): Promise<Choice | undefined> {
    const choice = await this.search(game, passed);
    if (!choice || choice.mate !== null || choice.winRate < NOTICEABLE_LOSS) return choice;
    const turn = choice.line.slice(0, game.stonesLeft);
    if (!(await this.forcedWin(game.playAll(turn)))) return choice;
    const next = triesLeft > 1 ? await this.defence(game, [...passed, turn], triesLeft - 1) : undefined;
    // Not every turn was refuted, so this is no proof of a loss.
    return next && !loses(next) ? next : { ...choice, winRate: 0 };
  }

  /** The best turn but those `passed`. A search can leave out a stone, but a pair has to be sifted from its lines. */
  private async search(game: Game, passed: readonly Turn[]): Promise<Choice | undefined> {
    const exclude = passed.filter((turn) => turn.length === 1).flat();
    const pairs = passed.filter((turn) => turn.length > 1);
    const empty = game.grid().pointsWith('empty');
    if (!empty.some((point) => !isAmong(point, exclude) && game.allows(point))) return undefined;
    const analysis = await this.analyse(game, { exclude, lines: pairs.length + 1 });
    const line = analysis?.lines.find(({ moves }) => !pairs.some((pair) => startsWith(game, moves, pair)));
    return line && choiceOf(line);
  }

  private async analyse(game: Game, choice: AnalyseOptions): Promise<Analysis | undefined> {
    const { engine, signal } = this;
    for (const limits of [this.searchLimits, SHALLOWEST_SEARCH]) {
      const found = signal?.aborted
        ? undefined
        : await engine.analyse(game, { ...limits, ...choice, signal });
      if (isSearched(found)) return found;
    }
    return undefined;
  }

  private async forcedWin(game: Game): Promise<Choice | undefined> {
    if (game.result) return;
    const { result, moves } = await this.solve(game, 'vct');
    return result === 'win' && moves.length > 0 ? { winRate: 1, mate: moves.length, line: moves } : undefined;
  }

  private async solve(game: Game, mode: 'vcf' | 'vct', effort = 1): ReturnType<Solve> {
    const { engine, signal, solved } = this;
    const known = mode === 'vct' ? solved.get(game) : undefined;
    if (known && (known.result !== 'unknown' || effort === 1)) return known;
    if (signal?.aborted) return { result: 'unknown', moves: [] };
    const { timeMs, nodes } = this.solverLimits;
    const solution = await engine.solve(game, {
      timeMs: timeMs && timeMs * effort,
      nodes: nodes && nodes * effort,
      mode,
      signal,
    });
    if (mode === 'vct') solved.set(game, solution);
    return solution;
  }
}

/** Whether a line's first turn has these stones, in any order. */
function startsWith({ stonesLeft }: Game, line: readonly Point[], turn: Turn): boolean {
  return turn.every((stone) => isAmong(stone, line.slice(0, stonesLeft)));
}

/** Where a better pair keeps one of the stones played, it is named by the other. */
function newStoneFirst({ stonesLeft }: Game, line: readonly Point[], played: Turn): readonly Point[] {
  const [first, second, ...rest] = line;
  return stonesLeft > 1 && second && isAmong(first, played) ? [second, first, ...rest] : line;
}
