import { Grid } from '../../game/grid.js';
import { SIDES } from '../../game/sides.js';
import type { Side, Size } from '../../game/types.js';
import { type RowsOfFive, rowsOfFive } from '../rows-of-five.js';
import { NO_PAIRS, type Pairs } from './lemma.js';
import { addSlackBits, zoneLayout } from './row-zone.js';

/** What a stone adds to the tally of its rows. */
const DEFENCE = 1;
const ATTACK = 8;
/** By tally. The defender, who is to move, must not get a fourth stone for nothing in a row that is open to it. */
const ROOM = Uint8Array.from({ length: 6 * ATTACK }, (_, tally) =>
  tally >= ATTACK ? 0 : (15 << Math.max(0, 3 - tally)) & 15,
);
const IS_FOUR = Uint8Array.from(ROOM, (_, tally) => Number(tally > 3 && tally < ATTACK));

/** The referee's grid, with a count of the stones in every row of five. */
export class LemmaBoard {
  readonly grid: Grid;
  readonly rows: RowsOfFive;
  readonly attacks: number[] = [];
  readonly defences: number[] = [];
  /** Those of the `defences` that are paired, two by two. */
  readonly pairs: number[] = [];
  /** As in a row zone: the slack that each row has before the defender could finish it with one move. */
  readonly room: Int32Array;
  /** The rows that the defender could finish with one move, or has. */
  defenderFours = 0;
  private readonly tallies: Uint8Array;
  private readonly attackerContent: number;

  constructor(size: Size, attacker: Side) {
    this.grid = new Grid(size);
    this.rows = rowsOfFive(size);
    this.tallies = new Uint8Array(this.rows.count);
    this.room = new Int32Array(zoneLayout(this.rows.count, 0).empty);
    this.attackerContent = SIDES.indexOf(attacker) + 1;
    for (let row = 0; row < this.rows.count; row++) addSlackBits(this.room, row, ROOM[0]);
  }

  /** False for any number that is no cell. */
  isEmpty(cell: number): boolean {
    return this.grid.cells[cell] === 0;
  }

  isAttackers(cell: number): boolean {
    return this.grid.cells[cell] === this.attackerContent;
  }

  /** Whether the defender can still use a row. */
  isOpen(row: number): boolean {
    return this.tallies[row] < ATTACK;
  }

  /** The defender's stones in a row that is open. */
  defencesIn(row: number): number {
    return this.tallies[row];
  }

  /** Whether the rows that hold both cells are closed, here and in every position that has these pairs and attacks. */
  separates(one: number, other: number): boolean {
    const at = this.pairs.indexOf(one);
    return this.isAttackers(one) || this.isAttackers(other) || (at >= 0 && this.pairs[at ^ 1] === other);
  }

  /** Gives both cells to the defender, and closes their rows. False, and no change, unless both are empty. */
  pair(one: number, other: number): boolean {
    if (one === other || !this.isEmpty(one) || !this.isEmpty(other)) return false;
    this.defend(one);
    this.defend(other);
    this.pairs.push(one, other);
    this.changeShared(one, other, ATTACK);
    return true;
  }

  attack(cell: number): void {
    this.attacks.push(cell);
    this.change(cell, this.attackerContent, ATTACK);
  }

  defend(cell: number): void {
    this.defences.push(cell);
    this.change(cell, 3 - this.attackerContent, DEFENCE);
  }

  /** Lifts the latest stones, until each side has so many. */
  takeBackTo(attacks: number, defences: number): void {
    while (this.attacks.length > attacks) this.change(this.attacks.pop() as number, 0, -ATTACK);
    while (this.defences.length > defences) {
      const cell = this.defences.pop() as number;
      if (this.pairs.length > 0 && cell === this.pairs[this.pairs.length - 1])
        this.changeShared(this.pairs.pop() as number, this.pairs.pop() as number, -ATTACK);
      this.change(cell, 0, -DEFENCE);
    }
  }

  /** False if a stone is off the board or on another. */
  load(attacks: readonly number[], defences: readonly number[], pairs: Pairs = NO_PAIRS): boolean {
    this.takeBackTo(this.attacks.length, this.defences.length - this.pairs.length);
    this.takeBackTo(sharedStart(this.attacks, attacks), sharedStart(this.defences, defences));
    for (let index = this.attacks.length; index < attacks.length; index++) {
      if (!this.isEmpty(attacks[index])) return false;
      this.attack(attacks[index]);
    }
    for (let index = this.defences.length; index < defences.length; index++) {
      if (!this.isEmpty(defences[index])) return false;
      this.defend(defences[index]);
    }
    for (let index = 0; index < pairs.length; index += 2)
      if (!this.pair(pairs[index], pairs[index + 1])) return false;
    return true;
  }

  loadGrid({ cells }: Grid): void {
    this.takeBackTo(0, 0);
    for (const [cell, content] of cells.entries()) {
      if (content === this.attackerContent) this.attack(cell);
      else if (content !== 0) this.defend(cell);
    }
  }

  private change(cell: number, content: number, added: number): void {
    const rows = this.rows.through[cell];
    this.grid.cells[cell] = content;
    for (let index = 0; index < rows.length; index++) this.tally(rows[index], added);
  }

  private changeShared(one: number, other: number, added: number): void {
    const { through } = this.rows;
    for (const row of through[one]) if (through[other].includes(row)) this.tally(row, added);
  }

  private tally(row: number, added: number): void {
    const before = this.tallies[row];
    const after = before + added;
    this.tallies[row] = after;
    this.room[row >> 3] ^= (ROOM[before] ^ ROOM[after]) << ((row & 7) << 2);
    this.defenderFours += IS_FOUR[after] - IS_FOUR[before];
  }
}

function sharedStart(one: readonly number[], other: readonly number[]): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}
