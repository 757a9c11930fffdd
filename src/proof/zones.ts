/**
 * Where a win can bear further stones of the defender's. This is what lets one line answer most replies
 * without being played against each of them.
 */

import { allPoints, cellOf, DIRECTIONS, type Direction, isOnBoard, step } from '../game/geometry.js';
import { type Content, Grid } from '../game/grid.js';
import { isOpeningOver } from '../game/opening.js';
import { forkAt, renjuBan } from '../game/shapes.js';
import type { State } from '../game/state.js';
import type { Point, Rule, Side, Size } from '../game/types.js';
import { perSize } from './per-size.js';
import { cellsOfRows, ROW } from './rows-of-five.js';

/**
 * A level for each point. The win still stands after the defender is given any set of stones of which, for
 * every k, at most k lie on points of level k or less. So level 0 must stay empty, and one stone anywhere
 * else changes nothing.
 */
export type Zone = Uint8Array;

/** Four stones make no row anywhere. */
const TOP_LEVEL = ROW - 1;
const BOTH_FORKS = { doubleThree: true, doubleFour: true };

const pointsOf = perSize(allPoints);

/** The zones of one side's wins. Each method that is given a zone tightens it in place. */
export class Zones {
  private readonly rows: Uint16Array;
  /** What a cell's content adds to a row's count of the defender's stones. The attacker's spoil the row. */
  private readonly weights: readonly number[];
  private readonly points: readonly Point[];
  private readonly withoutBans: Rule;

  constructor(
    private readonly rule: Rule,
    private readonly size: Size,
    attacker: Side,
  ) {
    this.points = pointsOf(size);
    this.rows = cellsOfRows(size);
    this.weights = attacker === 'first' ? [0, -ROW, 1] : [0, 1, -ROW];
    this.withoutBans = { ...rule, renjuBans: false };
  }

  /** The reasoning holds only where stones stay put, one a turn, and any empty point may be played. */
  applyTo({ played, grid }: State): boolean {
    const { captures, illegalForks, stonesPerTurn, opening } = this.rule;
    if (captures || illegalForks.doubleThree || illegalForks.doubleFour || stonesPerTurn > 1) return false;
    return isOpeningOver(played, opening, grid);
  }

  /** For a win of which nothing is known beyond its own position. */
  everywhere(): Zone {
    return new Uint8Array(this.points.length);
  }

  /** For a game that the attacker's stone on `point` has just won. */
  ofWin({ grid, toMove }: State, point: Point): Zone {
    const zone = this.everywhere().fill(TOP_LEVEL);
    zone[cellOf(this.size, point)] = 0;
    if (!this.rule.closedFiveFails) return zone;
    for (const way of DIRECTIONS) {
      const end = step(point, way, grid.runFrom(point, way, 1, toMove) + 1);
      if (isOnBoard(end, this.size)) zone[cellOf(this.size, end)] = 0;
    }
    return zone;
  }

  /** The attacker, who is to move, plays on `point`. */
  keepPlayable(zone: Zone, { grid, toMove }: State, point: Point): void {
    zone[cellOf(this.size, point)] = 0;
    if (!this.rule.renjuBans || toMove !== 'first') return;
    // White's stones add no three or four to Black's, but they can turn a false three into a true one.
    const looksBanned = grid.supposing(point, toMove, () =>
      forkAt(grid, this.withoutBans, point, toMove, BOTH_FORKS),
    );
    if (looksBanned) this.keepRuling(zone, grid, point);
  }

  /** Renju: the referee's word on whether `point` is banned stands if nothing that it looked at changes. */
  keepRuling(zone: Zone, grid: Grid, point: Point): void {
    const watched = new WatchedGrid(grid, (seen) => {
      if (isOnBoard(seen, this.size)) zone[cellOf(this.size, seen)] = 0;
    });
    renjuBan(watched, this.rule, point, 'first');
  }

  /**
   * The defender is to move, and `afterPass` is the zone of the line that follows a pass. Gives the defences
   * that this line may not survive, and the zone that covers all the others.
   */
  share({ grid }: State, afterPass: Zone): { defences: Point[]; zone: Zone } {
    const zone = afterPass.slice();
    this.keepFromFive(zone, grid);
    const defences: Point[] = [];
    for (let cell = 0; cell < zone.length; cell++) {
      if (zone[cell] > 0) zone[cell]--;
      else if (grid.cells[cell] === 0) defences.push(this.points[cell]);
    }
    return { defences, zone };
  }

  /** Both wins must stand. */
  merge(zone: Zone, other: Zone): void {
    for (let cell = 0; cell < zone.length; cell++) if (other[cell] < zone[cell]) zone[cell] = other[cell];
  }

  private keepFromFive(zone: Zone, { cells }: Grid): void {
    const { rows, weights } = this;
    for (let start = 0; start < rows.length; start += ROW) {
      let stones = 0;
      for (let at = start; at < start + ROW; at++) stones += weights[cells[rows[at]]];
      if (stones <= 0) continue;
      const level = Math.max(TOP_LEVEL - stones, 0);
      for (let at = start; at < start + ROW; at++) if (level < zone[rows[at]]) zone[rows[at]] = level;
    }
  }
}

/** A grid that tells which points are read. */
class WatchedGrid extends Grid {
  constructor(
    grid: Grid,
    private readonly onRead: (point: Point) => void,
  ) {
    super(grid.size, grid.cells);
  }

  override at(point: Point): Content {
    this.onRead(point);
    return super.at(point);
  }

  override along(from: Point, direction: Direction, count: number): Content {
    return this.at(step(from, direction, count));
  }
}
