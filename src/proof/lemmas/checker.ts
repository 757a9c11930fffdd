import { allPoints, cellOf, isOnBoard, LINES } from '../../game/geometry.js';
import { endsOf, isWinning, rowThrough } from '../../game/rows.js';
import type { Point, Rule, Side, Size } from '../../game/types.js';
import { ROW } from '../rows-of-five.js';
import {
  type Answers,
  type Citation,
  type Fours,
  isCitation,
  type Lemma,
  MAX_PAIRS,
  type Sequel,
} from './lemma.js';
import { LemmaBoard } from './lemma-board.js';
import { LemmaRecords } from './records.js';
import {
  addCell,
  addSlackBits,
  hasCell,
  lessSlack,
  merge,
  NO_SLACK,
  type RowZone,
  slackBits,
  type ZoneLayout,
  zoneLayout,
} from './row-zone.js';

const LOWEST_BITS = 0x11111111;

/** Checks lemmas in their order, and works out the zone of each. A proof says nothing of zones, so it cannot lie. */
export class LemmaChecker {
  readonly board: LemmaBoard;
  readonly layout: ZoneLayout;
  readonly records: LemmaRecords;
  private readonly points: readonly Point[];
  /** Of the sequel last checked, and of the lemma in hand. */
  private readonly sequelZone: RowZone;
  private readonly lemmaZone: RowZone;
  private readonly isAnswered: Uint8Array;

  constructor(
    private readonly rule: Rule,
    private readonly size: Size,
    private readonly attacker: Side,
  ) {
    this.points = allPoints(size);
    this.board = new LemmaBoard(size, attacker);
    this.layout = zoneLayout(this.board.rows.count, this.points.length);
    this.records = new LemmaRecords(this.layout);
    this.sequelZone = new Int32Array(this.layout.length);
    this.lemmaZone = new Int32Array(this.layout.length);
    this.isAnswered = new Uint8Array(this.points.length);
  }

  /** Keeps a lemma if it holds, and otherwise says why not. */
  check(lemma: Lemma): string | null {
    const isPosition = this.board.load([...lemma.attacks, ...lemma.blocks], lemma.defences, lemma.pairs);
    return isPosition ? this.checkOnBoard(lemma) : 'a stone is off the board, or on another';
  }

  /** As `check`, for the position that the board has. */
  checkOnBoard({ otherwise, replies }: Answers): string | null {
    const { board, sequelZone, lemmaZone, isAnswered } = this;
    if (board.pairs.length > 2 * MAX_PAIRS) return `it has more than ${MAX_PAIRS} pairs`;
    if (board.defenderFours > 0) return 'the defender wins';
    const needed = this.repliesAgainst(otherwise);
    if (!needed) return 'it does not win after a pass';
    // A reply that is not listed is one more stone for that win to bear.
    lemmaZone.set(sequelZone);
    for (let word = 0; word < board.room.length; word++) lemmaZone[word] = lessSlack(lemmaZone[word]);
    merge(lemmaZone, board.room);

    isAnswered.fill(0);
    for (const { cell, sequel } of replies) {
      if (!board.isEmpty(cell)) return 'a reply is off the board, or on a stone';
      board.defend(cell);
      const wins = this.wins(sequel);
      board.takeBackTo(board.attacks.length, board.defences.length - 1);
      if (!wins) return 'it does not win after one of its replies';
      merge(lemmaZone, sequelZone);
      isAnswered[cell] = 1;
    }
    if (needed.some((cell) => isAnswered[cell] === 0)) return 'a defence has no answer';
    this.keep();
    return null;
  }

  /** The defender is to move: the replies that the win after a pass may not survive. Undefined: it is no win. */
  repliesAgainst(otherwise: Sequel): number[] | undefined {
    const { board, sequelZone, layout } = this;
    if (!this.wins(otherwise)) return undefined;
    const cells = sequelZone.slice(layout.empty, layout.ends);
    for (let word = 0; word < layout.empty; word++) {
      for (let full = sequelZone[word] & LOWEST_BITS; full !== 0; full &= full - 1) {
        const row = 8 * word + (lowestBit(full) >> 2);
        for (let at = row * ROW; at < (row + 1) * ROW; at++) addCell(cells, 0, board.rows.cells[at]);
      }
    }
    const replies: number[] = [];
    forEachCell(cells, 0, cells.length, (cell) => board.isEmpty(cell) && replies.push(cell));
    return replies;
  }

  /** The pairs of a lemma that the board lacks, as they lie there. */
  missingPairs(lemma: number, symmetry: number): number[] {
    const { board, records } = this;
    const { mirrors } = board.rows;
    const { cells } = mirrors[mirrors[symmetry].inverse];
    const [record, start] = [records.pageOf(lemma), records.startOf(lemma) + records.pairs];
    const missing: number[] = [];
    for (let at = start + 1; at < start + record[start]; at += 2) {
      const [one, other] = [cells[record[at]], cells[record[at + 1]]];
      if (!board.separates(one, other)) missing.push(one, other);
    }
    return missing;
  }

  /** The attacker is to move. If it wins, `sequelZone` is its zone. */
  wins(sequel: Sequel): boolean {
    const { board } = this;
    const [attacks, defences] = [board.attacks.length, board.defences.length];
    this.sequelZone.fill(0);
    const wins =
      (isCitation(sequel) ? this.playCitation(sequel) : this.playFours(sequel)) && this.bearsPairs();
    board.takeBackTo(attacks, defences);
    return wins;
  }

  /** A paired cell may become the attacker's, which must make no overline. */
  private bearsPairs(): boolean {
    return !this.board.pairs.some((cell) => hasCell(this.sequelZone, this.layout.ends, cell));
  }

  private playFours(cells: Fours): boolean {
    const { board, sequelZone } = this;
    for (let index = 0; index + 2 < cells.length; index += 2) {
      if (!this.take(cells[index])) return false;
      board.attack(cells[index]);
      if (board.defenderFours > 0 || !this.makesFive(cells[index + 1])) return false;
      merge(sequelZone, board.room);
      board.defend(cells[index + 1]);
    }
    return cells.length % 2 === 1 && this.makesFive(cells[cells.length - 1]);
  }

  private makesFive(cell: number): boolean {
    const { rule, size, attacker, board } = this;
    if (!this.take(cell)) return false;
    for (const line of LINES) {
      const row = rowThrough(board.grid, this.points[cell], line, attacker);
      if (!isWinning(board.grid, rule, row)) continue;
      for (const end of rule.overlineWins[attacker] ? [] : endsOf(row))
        if (isOnBoard(end, size)) addCell(this.sequelZone, this.layout.ends, cellOf(size, end));
      return true;
    }
    return false;
  }

  /** Whether a cell that the win needs is empty. */
  private take(cell: number): boolean {
    if (!this.board.isEmpty(cell)) return false;
    addCell(this.sequelZone, this.layout.empty, cell);
    return true;
  }

  private playCitation({ cell, lemma, symmetry, pairs }: Citation): boolean {
    const { board, records, layout, sequelZone } = this;
    if (!(lemma >= 0 && lemma < records.count) || !board.rows.mirrors[symmetry] || !board.isEmpty(cell))
      return false;
    const [record, start] = [records.pageOf(lemma), records.startOf(lemma)];
    const images = board.rows.mirrors[symmetry].cells;
    board.attack(cell);
    const pairedBefore = board.pairs.length;
    for (let index = 0; index < pairs.length; index += 2) {
      const [one, other] = [pairs[index], pairs[index + 1]];
      if (!board.separates(one, other) && !board.pair(one, other)) return false;
    }
    if (this.missingPairs(lemma, symmetry).length > 0) return false;
    this.copyZone(record, start, symmetry);

    let sharedAttacks = 0;
    for (const stone of board.attacks) {
      if (hasCell(record, start + records.attacks, images[stone])) sharedAttacks++;
      else if (hasCell(sequelZone, layout.empty, stone) || hasCell(sequelZone, layout.ends, stone))
        return false;
    }
    for (const stone of board.defences) {
      if (!hasCell(record, start + records.defences, images[stone]) && !this.bearDefence(stone)) return false;
    }
    for (let index = pairedBefore; index < board.pairs.length; index++)
      addCell(sequelZone, layout.empty, board.pairs[index]);
    addCell(sequelZone, layout.empty, cell);
    return sharedAttacks === record[start + records.attackCount];
  }

  /** A lemma's zone as it lies on the board, without the rows that the attacker has closed here. */
  private copyZone(record: Int32Array, start: number, symmetry: number): void {
    const { board, layout, sequelZone } = this;
    const { mirrors, count } = board.rows;
    if (symmetry === 0)
      for (let word = 0; word < layout.length; word++) sequelZone[word] = record[start + word];
    else {
      const { rows, inverse } = mirrors[symmetry];
      for (let row = 0; row < count; row++)
        addSlackBits(sequelZone, row, slackBits(record, start, rows[row]));
      for (const part of [layout.empty, layout.ends])
        forEachCell(record, start + part, layout.cellWords, (cell) =>
          addCell(sequelZone, part, mirrors[inverse].cells[cell]),
        );
    }
    for (let word = 0; word < layout.empty; word++)
      sequelZone[word] &= Math.imul((board.room[word] >>> 3) & LOWEST_BITS, NO_SLACK);
  }

  /** Takes a further stone of the defender's out of the zone's slack, if it has room for it. */
  private bearDefence(stone: number): boolean {
    const { sequelZone } = this;
    const rows = this.board.rows.through[stone];
    for (let index = 0; index < rows.length; index++) {
      const bits = slackBits(sequelZone, 0, rows[index]);
      if (bits === NO_SLACK) return false;
      addSlackBits(sequelZone, rows[index], lessSlack(bits));
    }
    return !hasCell(sequelZone, this.layout.empty, stone);
  }

  private keep(): void {
    const { board, records } = this;
    const lemma = records.add();
    const [record, start] = [records.pageOf(lemma), records.startOf(lemma)];
    record.set(this.lemmaZone, start);
    for (const stone of board.attacks) addCell(record, start + records.attacks, stone);
    for (const stone of board.defences) addCell(record, start + records.defences, stone);
    record[start + records.attackCount] = board.attacks.length;
    record[start + records.pairs] = board.pairs.length;
    record.set(board.pairs, start + records.pairs + 1);
  }
}

function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

function forEachCell(
  words: Int32Array,
  start: number,
  length: number,
  visit: (cell: number) => unknown,
): void {
  for (let word = 0; word < length; word++)
    for (let rest = words[start + word]; rest !== 0; rest &= rest - 1) visit(32 * word + lowestBit(rest));
}
