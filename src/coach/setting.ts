/** Making puzzles of a review's mistakes. */

import { isSearched } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import type { Limits } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { isEngineName } from '../game/players.js';
import { SIDES } from '../game/sides.js';
import type { Side } from '../game/types.js';
import type { GameRecord } from '../record/record.js';
import { DEFAULT_REVIEW_MS } from '../review/examiner.js';
import { choiceOf, type MoveReview, type Review } from '../review/model.js';
import type { Explanation } from '../review/reasons/explanation.js';
import { legalStart } from '../review/reasons/shapes.js';
import { isSolution, type Puzzle } from './puzzle.js';

/** The limits are the search's. The solver has its own, in nodes, so that it settles the same on any machine. */
export interface CoachOptions extends Limits {
  readonly signal?: AbortSignal;
}

/** A flawed move, and the position in which it was played. */
export interface Slip {
  readonly game: Game;
  readonly move: MoveReview;
  readonly explanation: Explanation;
}

type Answers = Pick<Puzzle, 'kind' | 'solutions' | 'line' | 'leastWinRate'>;

/** To settle all of a position's answers. */
export const SETTLING_NODES = 1_000_000;
/** To look for the win that a search's choice may allow. */
export const VETTING_NODES = 20_000;

/** A turn that gives away less win rate than this is as good as the best. It is half of an inaccuracy. */
const AS_GOOD = 0.05;
/** More lines are searched only while the last one is still as good. */
const LINE_COUNTS = [6, 24];

/** The sides that the engine did not play, or both if it played both. */
export function peopleIn({ info }: GameRecord): readonly Side[] {
  const people = SIDES.filter((side) => !isEngineName(info.players?.[side] ?? ''));
  return people.length > 0 ? people : SIDES;
}

/** In playing order. A move that only gave away points is no puzzle, because a position has no standing. */
export function slipsIn({ game, moves }: Review, sides: readonly Side[] = SIDES): Slip[] {
  const positions: Game[] = [];
  for (let each = game.previous; each; each = each.previous) positions[each.moveCount] = each;
  return moves.flatMap((move) => {
    const { explanation, side, number } = move;
    const isSet = explanation && explanation.kind !== 'points' && sides.includes(side);
    return isSet ? [{ game: positions[number - 1], move, explanation }] : [];
  });
}

/** Undefined if a closer look finds the turn that was played as good as any, or after a stop. */
export async function setPuzzle(
  engine: Engine,
  slip: Slip,
  options: CoachOptions = {},
): Promise<Puzzle | undefined> {
  const { game, move, explanation } = slip;
  const missedWin = move.missedWin || explanation.kind === 'missed-win';
  const settle = missedWin ? winAnswers : explanation.isForced ? defenceAnswers : undefined;
  for (const answersTo of settle ? [settle, betterAnswers] : [betterAnswers]) {
    const answers = await answersTo(engine, game, options);
    if (options.signal?.aborted) return undefined;
    if (answers?.solutions.length && !isSolution(answers.solutions, move.turn))
      return { game, ...answers, played: move.turn, reasonKind: explanation.kind };
  }
  return undefined;
}

async function winAnswers(
  engine: Engine,
  game: Game,
  { signal }: CoachOptions,
): Promise<Answers | undefined> {
  const { turns, isSettled } = await engine.winningTurns(game, { nodes: SETTLING_NODES, signal });
  if (!isSettled || turns.length === 0) return undefined;
  const { moves: line } = await engine.solve(game, { mode: 'vct', nodes: SETTLING_NODES, signal });
  const startsLine = (turn: Puzzle['line']): number =>
    Number(isSolution([turn], line.slice(0, game.stonesLeft)));
  const solutions = turns.toSorted((a, b) => startsLine(b) - startsLine(a));
  return line.length > 0 ? { kind: 'win', solutions, line } : undefined;
}

async function defenceAnswers(
  engine: Engine,
  game: Game,
  { signal }: CoachOptions,
): Promise<Answers | undefined> {
  const asked = { mode: 'vct', defend: true, nodes: SETTLING_NODES, signal } as const;
  const { result, moves: line, defences = [], undecided = [] } = await engine.solve(game, asked);
  const isSettled = result === 'win' && undecided.length === 0 && line.length > 0;
  return isSettled ? { kind: 'defend', solutions: defences, line } : undefined;
}

async function betterAnswers(
  engine: Engine,
  game: Game,
  options: CoachOptions,
): Promise<Answers | undefined> {
  const limits = withSomeLimit(options, { timeMs: 2 * DEFAULT_REVIEW_MS });
  for (const count of LINE_COUNTS) {
    const analysis = await engine.analyse(game, { ...limits, lines: count });
    if (!isSearched(analysis)) return undefined;
    const choices = analysis.lines.map(choiceOf);
    const leastWinRate = choices[0].winRate - AS_GOOD;
    const good = choices.filter(({ winRate }) => winRate >= leastWinRate);
    if (good.length === count && count !== LINE_COUNTS.at(-1)) continue;

    const lines = [];
    for (const { line } of good) {
      if (!(await isRefuted(engine, game, line.slice(0, game.stonesLeft), options))) lines.push(line);
    }
    return {
      kind: 'improve',
      solutions: lines.map((line) => line.slice(0, game.stonesLeft)),
      line: legalStart(game, lines[0] ?? []),
      ...(good.length === count && { leastWinRate }),
    };
  }
  return undefined;
}

/** The search can overlook a long win, so the solver has its say before a turn counts as good. */
export async function isRefuted(
  engine: Engine,
  game: Game,
  turn: Puzzle['line'],
  { signal }: CoachOptions,
): Promise<boolean> {
  const after = game.playAll(turn);
  if (after.result) return after.result.winner !== null && after.result.winner !== game.toMove;
  return (await engine.solve(after, { mode: 'vct', nodes: VETTING_NODES, signal })).result === 'win';
}
