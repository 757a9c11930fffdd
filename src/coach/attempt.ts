/** One go at a puzzle. It never changes: each function gives the next state. */

import { isSearched } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import type { Finding } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { type Coords, formatMove } from '../game/notation.js';
import type { Move, Point } from '../game/types.js';
import { explain } from '../review/reasons/explain.js';
import type { Explanation, Solve } from '../review/reasons/explanation.js';
import { isSolution, type Puzzle, type Turn } from './puzzle.js';
import { type CoachOptions, isRefuted, SETTLING_NODES, VETTING_NODES } from './setting.js';

/** What came of the last answer. `unsettled` is a turn in a win that the solver could neither confirm nor refute. */
export type Outcome =
  | { readonly kind: 'solved' | 'unsettled'; readonly turn: Turn }
  | { readonly kind: 'resisted'; readonly turn: Turn; readonly defence: Turn }
  | { readonly kind: 'wrong'; readonly turn: Turn; readonly explanation: Explanation }
  | { readonly kind: 'shown' };

export interface Attempt {
  readonly puzzle: Puzzle;
  /** The puzzle's position, or a later one while a win is played out. */
  readonly game: Game;
  /** As the puzzle's, from `game`. */
  readonly line: readonly Point[];
  /** How many steps of the hint have been given in `game`. */
  readonly hints: number;
  readonly grade: Grade;
  readonly outcome?: Outcome;
}

/** `hinted` is solved with help. A hint that names the move counts as a miss. */
export type Grade = 'clean' | 'hinted' | 'missed';

export const HINT_STEPS = 3;

const REPLY_NODES = 20_000;

export function begin(puzzle: Puzzle): Attempt {
  return { puzzle, game: puzzle.game, line: puzzle.line, hints: 0, grade: 'clean' };
}

export function isOver({ outcome }: Attempt): boolean {
  return outcome?.kind === 'solved' || outcome?.kind === 'shown';
}

export function withHint(attempt: Attempt): Attempt {
  const hints = Math.min(attempt.hints + 1, HINT_STEPS);
  const grade = hints === HINT_STEPS || attempt.grade === 'missed' ? 'missed' : 'hinted';
  return { ...attempt, hints, grade, outcome: undefined };
}

export function withAnswerShown(attempt: Attempt): Attempt {
  return { ...attempt, grade: 'missed', outcome: { kind: 'shown' } };
}

/** The turn that a hint leads to. */
export function answerOf({ puzzle, game, line }: Attempt): Turn {
  return puzzle.kind === 'win' ? line.slice(0, game.stonesLeft) : puzzle.solutions[0];
}

/** The stones of a turn, or of its start. Throws an `InputError` with the rule that one breaks. */
export function checkedStones(game: Game, moves: readonly Move[], coords?: Coords): Turn {
  if (moves.length > game.stonesLeft) throw new InputError('that is more than one turn');
  let next = game;
  return moves.map((move) => {
    if (move === 'pass') throw new InputError('a puzzle is answered with a stone, not a pass');
    const ban = next.ban(move);
    const fault = next.whyIllegal(move) ?? (ban && `the point is forbidden, as Black may make no ${ban}`);
    if (fault) throw new InputError(`${formatMove(move, game.size, coords)}: ${fault}`, 'illegal-move');
    next = next.play(move);
    return move;
  });
}

export function isWholeTurn(game: Game, stones: Turn): boolean {
  return stones.length === game.stonesLeft || game.playAll(stones).result !== null;
}

/** Judges a whole turn. After a stop, the attempt is as it was. */
export async function answer(
  engine: Engine,
  attempt: Attempt,
  turn: Turn,
  options: CoachOptions = {},
): Promise<Attempt> {
  const isRight = await isRightTurn(engine, attempt, turn, options);
  const step = isRight ? goOn : isRight === false ? refute : undefined;
  const changes = (await step?.(engine, attempt, turn, options)) ?? { outcome: { kind: 'unsettled', turn } };
  return options.signal?.aborted ? attempt : { ...attempt, ...changes };
}

async function isRightTurn(
  engine: Engine,
  { puzzle, game }: Attempt,
  turn: Turn,
  options: CoachOptions,
): Promise<boolean | undefined> {
  if (game !== puzzle.game) {
    const asked = { turn, nodes: SETTLING_NODES, signal: options.signal };
    const { turns, isSettled } = await engine.winningTurns(game, asked);
    return turns.length > 0 || (isSettled ? false : undefined);
  }
  if (isSolution(puzzle.solutions, turn)) return true;
  if (puzzle.leastWinRate === undefined || (await isRefuted(engine, game, turn, options))) return false;
  const reply = await bestReply(engine, game.playAll(turn), options);
  return isSearched(reply) && 1 - reply.winRate >= puzzle.leastWinRate;
}

/** A win is played out against the defence that the search thinks best. */
async function goOn(
  engine: Engine,
  { puzzle, game }: Attempt,
  turn: Turn,
  options: CoachOptions,
): Promise<Partial<Attempt>> {
  const after = game.playAll(turn);
  const reply = puzzle.kind === 'win' ? await bestReply(engine, after, options) : undefined;
  const next = after.playAll(reply?.best ?? []);
  if (!reply || next.result) return { game: next, outcome: { kind: 'solved', turn } };
  const { moves } = await engine.solve(next, { mode: 'vct', nodes: SETTLING_NODES, signal: options.signal });
  // The turn is proved, so it stands even if the solver runs out on the way from here.
  if (moves.length === 0) return { game: after, outcome: { kind: 'solved', turn } };
  return { game: next, line: moves, hints: 0, outcome: { kind: 'resisted', turn, defence: reply.best } };
}

async function refute(
  engine: Engine,
  { puzzle, game }: Attempt,
  turn: Turn,
  options: CoachOptions,
): Promise<Partial<Attempt>> {
  const after = game.playAll(turn);
  // Every wrong defence is known to lose, and its refutation is worth the wait.
  const nodes = puzzle.kind === 'defend' ? SETTLING_NODES : VETTING_NODES;
  const solve: Solve = (position, mode) => engine.solve(position, { mode, nodes, signal: options.signal });
  const sequel = (await bestReply(engine, after, options))?.lines[0]?.moves ?? [];
  const explanation = await explain({ before: game, after, better: [], sequel }, solve);
  return { grade: 'missed', outcome: { kind: 'wrong', turn, explanation } };
}

async function bestReply(engine: Engine, game: Game, options: CoachOptions): Promise<Finding | undefined> {
  return game.result ? undefined : engine.analyse(game, withSomeLimit(options, { nodes: REPLY_NODES }));
}
