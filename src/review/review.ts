import { isSearched } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { isAmong } from '../engine/fallback.js';
import type { Limits, ReviewOptions } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { stonesOfSteps } from '../game/opening-rules.js';
import type { Move, Point } from '../game/types.js';
import type { GameTree } from '../record/tree.js';
import { type Comparison, gradeMoves, isBetter, loses, NOTICEABLE_LOSS, wins } from './grading.js';
import type { Choice, Review, Worth } from './model.js';
import { resultOfLine, withResult } from './result.js';

export const DEFAULT_REVIEW_MS = 500;

/** The solver's part of a move's time, and its limit when the search has no time or node limit. */
const SOLVER_SHARE = 0.2;
const SOLVER_NODES = 20_000;

/** For a limit so tight that no depth was finished: a move is never passed as sound unseen. */
const SHALLOWEST_SEARCH: Limits = { depth: 1 };

/** How many defences are tried against a forced win before the position counts as hopeless. */
const DEFENCES_TRIED = 3;

/**
 * Works back from the end of the game. Each search leaves out the move that was played, whose worth is
 * already known from the position after it: so a win that the game itself shows is never overlooked.
 */
export async function reviewGame(engine: Engine, game: Game, options: ReviewOptions = {}): Promise<Review> {
  const { from = 1, signal, onProgress } = options;
  checkReviewable(game, from);
  const total = game.moveCount - from + 1;
  const examiner = new Examiner(engine, options);

  const comparisons: Comparison[] = [];
  let after = game;
  let standing = await examiner.worthOf(game);
  while (comparisons.length < total && after.previous && after.lastMove) {
    const { previous: before, lastMove: move } = after;
    const isGraded = !isOpeningStone(before, options.openingStones);
    const inHindsight = oneMoveEarlier(standing, before.toMove === after.toMove);
    const compared = isGraded ? await examiner.compare(before, move, inHindsight) : undefined;
    const { played = inHindsight, other } = compared ?? {};
    if (signal?.aborted) break;
    if (wins(played) && comparisons.length > 0 && before.toMove !== after.toMove) {
      comparisons[0] = withNoDefence(comparisons[0], played);
    }
    comparisons.unshift({ before, move, isGraded, played, other });
    onProgress?.({ done: comparisons.length, total });
    standing = other && isBetter(other, played) ? other : played;
    after = before;
  }
  const partial = comparisons.length < total;
  return { game, moves: gradeMoves(comparisons, partial), partial };
}

/** The moves that lead to the tree's place. Its record says which stones were the opening's, and who won. */
export async function reviewTree(engine: Engine, tree: GameTree, options?: ReviewOptions): Promise<Review> {
  const { record, here } = tree;
  const isFromStart = here.depth === here.game.moveCount;
  const review = await reviewGame(engine, here.game, {
    openingStones: isFromStart ? record.info.openingStones : 0,
    ...options,
  });
  return withResult(review, resultOfLine(tree));
}

export function checkReviewable({ moveCount }: Game, from = 1): void {
  if (moveCount === 0) throw new InputError('there is no move to review');
  if (from > moveCount) throw new InputError(`there is no move ${from}: the game has ${moveCount}`);
}

/** Puts a review's questions to the search and the solver. */
class Examiner {
  private readonly signal: AbortSignal | undefined;
  private readonly searchLimits: Limits;
  private readonly solverLimits: Limits;

  constructor(
    private readonly engine: Engine,
    { timeMs, depth, nodes, seed, signal }: ReviewOptions,
  ) {
    const time = timeMs ?? (depth === undefined && nodes === undefined ? DEFAULT_REVIEW_MS : undefined);
    this.signal = signal;
    this.searchLimits = { timeMs: time && time * (1 - SOLVER_SHARE), depth, nodes, seed };
    this.solverLimits =
      time === undefined ? { nodes: nodes ?? SOLVER_NODES } : { timeMs: time * SOLVER_SHARE, nodes };
  }

  /** For the side to move, or that would move next if the game had not ended. */
  async worthOf(game: Game): Promise<Worth> {
    if (game.result?.winner) return { winRate: Number(game.result.winner === game.toMove), mate: 0 };
    const best = game.result ? undefined : ((await this.forcedWin(game)) ?? (await this.search(game, [])));
    return best ?? { winRate: 0.5, mate: null };
  }

  async compare(game: Game, move: Move, played: Worth): Promise<Pick<Comparison, 'played' | 'other'>> {
    if (wins(played)) return { played };
    const exclude = move === 'pass' ? [] : [move];
    const win = await this.forcedWin(game);
    if (win) return isAmong(win.line[0], exclude) ? { played: win } : { played, other: win };
    return {
      played,
      other: await (loses(played) ? this.defence(game, exclude) : this.search(game, exclude)),
    };
  }

  /** The search can overlook a long win, so the solver has its say before a move is offered as a defence. */
  private async defence(
    game: Game,
    exclude: readonly Point[],
    triesLeft: number = DEFENCES_TRIED,
  ): Promise<Choice | undefined> {
    const choice = await this.search(game, exclude);
    if (!choice || choice.mate !== null || choice.winRate < NOTICEABLE_LOSS) return choice;
    const turn = choice.line.slice(0, game.stonesLeft);
    if (!(await this.forcedWin(game.playAll(turn)))) return choice;
    const next = triesLeft > 1 ? await this.defence(game, [...exclude, turn[0]], triesLeft - 1) : undefined;
    // Not every move was refuted, so this is no proof of a loss.
    return next && !loses(next) ? next : { ...choice, winRate: 0 };
  }

  private async search(game: Game, exclude: readonly Point[]): Promise<Choice | undefined> {
    const { engine, signal } = this;
    const empty = game.grid().pointsWith('empty');
    if (signal?.aborted || !empty.some((point) => !isAmong(point, exclude) && game.allows(point))) return;
    for (const limits of [this.searchLimits, SHALLOWEST_SEARCH]) {
      const found = await engine.analyse(game, { ...limits, signal, exclude });
      if (!isSearched(found)) continue;
      const { winRate, mate, lines } = found;
      return { winRate: mate === null ? winRate : Number(mate > 0), mate, line: lines[0].moves };
    }
  }

  private async forcedWin(game: Game): Promise<Choice | undefined> {
    const { engine, signal } = this;
    if (game.result || signal?.aborted) return;
    const { result, moves } = await engine.solve(game, { ...this.solverLimits, mode: 'vct', signal });
    return result === 'win' && moves.length > 0 ? { winRate: 1, mate: moves.length, line: moves } : undefined;
  }
}

function isOpeningStone(before: Game, openingStones = 0): boolean {
  const proposed = before.setup ? 0 : stonesOfSteps(before.rule.opening.steps);
  return before.moveCount < Math.max(proposed, openingStones) || before.restrictions().length > 0;
}

function oneMoveEarlier({ winRate, mate }: Worth, isSameSide: boolean): Worth {
  const rate = isSameSide ? winRate : 1 - winRate;
  if (mate === null) return { winRate: rate, mate };
  const stones = Math.abs(mate) + 1;
  return rate > 0.5 ? { winRate: 1, mate: stones } : { winRate: 0, mate: -stones };
}

/** The reply to a move that is proven to win cannot have been a fault, whatever its own search thought. */
function withNoDefence(reply: Comparison, win: Worth): Comparison {
  const played = loses(reply.played) ? reply.played : { winRate: 0, mate: 1 - (win.mate ?? 0) };
  return { ...reply, played, other: undefined };
}
