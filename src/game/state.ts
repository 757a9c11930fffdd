/** One moment of a game, and how a move leads to the next. */

import { canBeBroken, stonesTakenBy, trappedPartners } from './captures.js';
import { InputError } from './errors.js';
import { isOnBoard, LINES, step } from './geometry.js';
import { Grid } from './grid.js';
import { type Coords, formatPoint, offBoard } from './notation.js';
import { openingMovesIn } from './opening.js';
import { makesWinningRow, type Row, winningRowsOf, winningRowsThrough } from './rows.js';
import { renjuBan } from './shapes.js';
import { opponent, SIDES } from './sides.js';
import type { BySide, Captures, Point, Result, Rule, Setup, Side, Size } from './types.js';

export interface State {
  readonly grid: Grid;
  readonly toMove: Side;
  readonly stonesLeft: number;
  readonly captured: BySide<number>;
  /** Moves so far, as the opening rule counts them. */
  readonly played: number;
  /** The stones that the last move took off the board. */
  readonly removed: readonly Point[];
  /** Boat: the side that just moved has a five, which this move must break. */
  readonly fiveToBreak: boolean;
  readonly result: Result | null;
}

export const EMPTY_SETUP: Setup = {
  first: [],
  second: [],
  toMove: 'first',
  captured: { first: 0, second: 0 },
};

export function stateFrom(rule: Rule, size: Size, setup: Setup, coords?: Coords): State {
  const { toMove, captured } = setup;
  checkCaptured(rule, captured);
  const grid = new Grid(size);
  for (const side of SIDES) {
    for (const point of setup[side]) {
      const fault = !isOnBoard(point, size)
        ? offBoard(size)
        : grid.at(point) !== 'empty' && 'the point is taken';
      if (fault) throw new InputError(`setup, ${formatPoint(point, size, coords)}: ${fault}`);
      grid.put(point, side);
    }
  }
  const stonesLeft = setup.stonesLeft ?? (setup.first.length === setup.second.length ? 1 : 2);
  const state: State = {
    grid,
    toMove,
    stonesLeft: Math.min(stonesLeft, rule.stonesPerTurn),
    captured,
    played: openingMovesIn(setup, size),
    removed: [],
    fiveToBreak: false,
    result: null,
  };
  // If both sides have a row, that of the side to move has stood longer.
  if (winningRowsOf(grid, rule, toMove).length > 0) return { ...state, result: winByRow(rule, toMove) };
  return { ...state, ...verdict(rule, grid, captured, winningRowsOf(grid, rule, opponent(toMove))) };
}

function checkCaptured(rule: Rule, captured: BySide<number>): void {
  for (const count of [captured.first, captured.second]) {
    if (!Number.isInteger(count) || count < 0)
      throw new InputError(`${count} is not a count of captured stones`);
    if (count > 0 && !rule.captures)
      throw new InputError(`stones are given as captured, but ${rule.name} has no captures`);
    if (rule.captures && count > mostCaptured(rule.captures))
      throw new InputError(`${count} stones cannot have been captured: ${rule.captures.goal} end the game`);
  }
}

/** One short of the goal, and then a capture in every direction. Where stones vanish, a tie plays on. */
function mostCaptured({ goal, lengths, intoCapture }: Captures): number {
  const inOneMove = 2 * LINES.length * Math.max(...lengths);
  return (goal - 1 + inOneMove) * (intoCapture === 'vanishes' ? 2 : 1);
}

export function afterPass(state: State, followsPass: boolean): State {
  const result: Result | null = followsPass ? { winner: null, reason: 'passes' } : null;
  return { ...state, toMove: opponent(state.toMove), played: state.played + 1, removed: [], result };
}

/** Plays a stone on an empty point, without asking whether the move is legal. */
export function afterStone(rule: Rule, state: State, point: Point): State {
  const side = state.toMove;
  const enemy = opponent(side);
  const { captures } = rule;
  const taken = captures ? stonesTakenBy(state.grid, captures, point, side) : [];
  const partners = captures?.intoCapture === 'vanishes' ? trappedPartners(state.grid, point, side) : [];
  const vanished = partners.length > 0 ? [point, ...partners] : [];
  const removed = [...taken, ...vanished];

  const grid = state.grid.copy();
  grid.put(point, side);
  for (const stone of removed) grid.put(stone, 'empty');
  const captured = { ...state.captured };
  captured[side] += taken.length;
  captured[enemy] += vanished.length;

  const rows = vanished.length > 0 ? [] : winningRowsThrough(grid, rule, point, side);
  let { result, fiveToBreak } = verdict(rule, grid, captured, rows);
  if (renjuBan(state.grid, rule, point, side)) result = { winner: enemy, reason: 'forbidden' };
  else if (state.fiveToBreak && winningRowsOf(grid, rule, enemy).length > 0) result = winByRow(rule, enemy);
  else if (!result && uncoversFive(rule, grid, taken, enemy)) result = winByRow(rule, enemy);

  const turnEnds = state.stonesLeft === 1;
  return {
    grid,
    toMove: turnEnds ? enemy : side,
    stonesLeft: turnEnds ? rule.stonesPerTurn : state.stonesLeft - 1,
    captured,
    played: state.played + 1,
    removed,
    fiveToBreak: fiveToBreak && !result,
    result,
  };
}

/** What the counts and the `rows` of the side that just moved come to. */
function verdict(
  rule: Rule,
  grid: Grid,
  captured: BySide<number>,
  rows: readonly Row[],
): Pick<State, 'result' | 'fiveToBreak'> {
  const { captures } = rule;
  const safe = rows.find((row) => !(captures?.breakableFive && canBeBroken(grid, captures, row)));
  if (safe) return { result: winByRow(rule, safe.side), fiveToBreak: false };

  const leader = captured.first > captured.second ? 'first' : 'second';
  if (captures && captured[leader] >= captures.goal && captured.first !== captured.second) {
    return { result: { winner: leader, reason: 'captures' }, fiveToBreak: false };
  }
  return { result: null, fiveToBreak: rows.length > 0 };
}

/** Whether taking these stones cut one of their owner's overlines down to a winning five. */
function uncoversFive(rule: Rule, grid: Grid, taken: readonly Point[], owner: Side): boolean {
  const isInFive = (point: Point): boolean =>
    grid.at(point) === owner && makesWinningRow(grid, rule, point, owner);
  return taken.some((gap) =>
    LINES.some((line) => isInFive(step(gap, line, 1)) || isInFive(step(gap, line, -1))),
  );
}

function winByRow(rule: Rule, winner: Side): Result {
  return { winner, reason: rule.rowLength === 6 ? 'six' : 'five' };
}
