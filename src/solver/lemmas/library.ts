import { seededRandom } from '../../game/random.js';
import type { LemmaChecker } from '../../proof/lemmas/checker.js';
import { type Citation, isCitation, type Lemma, MAX_PAIRS, type Sequel } from '../../proof/lemmas/lemma.js';
import { hasCell, slackBits } from '../../proof/lemmas/row-zone.js';
import { Chains, END } from './chains.js';
import { pairThree } from './pairing.js';

/** A stone on a cell that the lemma needs counts as so many rows without slack. */
export const TAKEN_CELL = 64;
const UNLIKE = 2 ** 20;

/** A lemma for the same stones of the attacker's, and how far the position is from its zone. */
export interface Neighbour extends Omit<Citation, 'pairs'> {
  /** 0 if it holds, unless for its pairs. */
  readonly faults: number;
  /** The lemmas in it, were none shared. */
  readonly size: number;
}

/**
 * Finds lemmas for the position on the checker's board. They are filed by the attacker's stones, in any mirror
 * image, and without the blocks of fours, which seldom change what wins.
 */
export class Library {
  /** By the stones before the lemma's last attack, and after it. */
  private readonly before = new Chains();
  private readonly after = new Chains();
  private readonly lastAttacks: number[] = [];
  private readonly sizes: number[] = [];
  private readonly cellKeys: Int32Array;
  private readonly keys: Int32Array;
  private readonly extras: Uint8Array;
  private readonly touched: number[] = [];
  /** One of those that `overfullRows` has just counted. */
  private overfullRow = 0;

  constructor(private readonly checker: LemmaChecker) {
    const { rows, grid } = checker.board;
    const random = seededRandom(1);
    this.cellKeys = Int32Array.from(grid.cells, () => random() * 2 ** 30);
    this.keys = new Int32Array(rows.mirrors.length);
    this.extras = new Uint8Array(rows.count);
  }

  /** Files the lemma that the checker has just kept. */
  add({ attacks, otherwise, replies }: Lemma): void {
    const earlier = Math.max(0, attacks.length - 1);
    for (const [chains, count] of [
      [this.before, earlier],
      [this.after, attacks.length],
    ] as const) {
      const key = this.keyOf(attacks, count);
      chains.add(key, this.keys.indexOf(key));
    }
    this.lastAttacks.push(attacks[earlier] ?? 0);
    this.sizes.push(
      replies.reduce((sum, { sequel }) => sum + this.sizeOf(sequel), 1 + this.sizeOf(otherwise)),
    );
  }

  sizeOf(sequel: Sequel): number {
    return isCitation(sequel) ? this.sizes[sequel.lemma] : 0;
  }

  /**
   * The smallest lemma that holds after some move, or else the nearest to holding, among the `most` that were
   * last of use. `attacks` are the attacker's stones but for blocks. With a `cell`, that is the move, and
   * `attacks` has it unless it is a block.
   */
  nearest(attacks: readonly number[], most: number, cell?: number): Neighbour | undefined {
    const { keys } = this;
    const { mirrors } = this.checker.board.rows;
    const chains = cell === undefined ? this.before : this.after;
    const key = this.keyOf(attacks, attacks.length);
    let best: Neighbour | undefined;
    let [left, beforeBest] = [most, END];
    for (
      let previous = END, lemma = chains.first(key);
      lemma !== END && left > 0;
      lemma = chains.next(lemma)
    ) {
      for (let turn = chains.keyOf(lemma) === key ? keys.indexOf(key) : -1; turn >= 0; ) {
        const symmetry = mirrors[turn].followedBy[mirrors[chains.tagOf(lemma)].inverse];
        const move = cell ?? mirrors[mirrors[symmetry].inverse].cells[this.lastAttacks[lemma]];
        const size = this.sizes[lemma];
        const limit = best ? best.faults - Number(size >= best.size) : UNLIKE - 1;
        const faults = limit < 0 ? UNLIKE : this.faultsOf(lemma, symmetry, move, limit);
        if (faults <= limit) [best, beforeBest] = [{ cell: move, lemma, symmetry, faults, size }, previous];
        turn = keys.indexOf(key, turn + 1);
      }
      previous = lemma;
      left -= best?.faults === 0 ? 4 : 1;
    }
    if (best) chains.moveToFront(best.lemma, beforeBest);
    return best;
  }

  /** A citation of a neighbour, if it holds once the defender's threes that it has no room for are paired off. */
  cite({ cell, lemma, symmetry, faults }: Neighbour): Citation | undefined {
    if (faults >= TAKEN_CELL) return undefined;
    const { checker } = this;
    const { board } = checker;
    const [attacks, defences] = [board.attacks.length, board.defences.length];
    board.attack(cell);
    const own = checker.missingPairs(lemma, symmetry);
    for (let index = 0; index < own.length; index += 2) board.pair(own[index], own[index + 1]);
    let mayHold = true;
    while (faults > 0 && mayHold && this.overfullRows(lemma, symmetry, cell, 0) > 0)
      mayHold = board.pairs.length < 2 * MAX_PAIRS && pairThree(board, this.overfullRow);
    const citation = { cell, lemma, symmetry, pairs: [...board.pairs] };
    board.takeBackTo(attacks, defences);
    return mayHold && checker.wins(citation) ? citation : undefined;
  }

  /** The least of the keys of the first `count` stones in each mirror image, which it leaves in `keys`. */
  private keyOf(stones: readonly number[], count: number): number {
    const { keys, cellKeys } = this;
    const { mirrors } = this.checker.board.rows;
    let least = 2 ** 30;
    for (let mirror = 0; mirror < keys.length; mirror++) {
      const { cells } = mirrors[mirror];
      let key = 0;
      for (let index = 0; index < count; index++) key ^= cellKeys[cells[stones[index]]];
      keys[mirror] = key;
      least = Math.min(least, key);
    }
    return least;
  }

  /** Once they pass the `limit`, it stops counting. */
  private faultsOf(lemma: number, symmetry: number, move: number, limit: number): number {
    const { board, records, layout } = this.checker;
    const { cells, inverse } = board.rows.mirrors[symmetry];
    const back = board.rows.mirrors[inverse].cells;
    const record = records.pageOf(lemma);
    const start = records.startOf(lemma);
    if (!board.isEmpty(move)) return UNLIKE;
    let faults = 0;
    for (const stone of board.defences)
      if (hasCell(record, start + layout.empty, cells[stone])) faults += TAKEN_CELL;
    for (let at = start + records.pairs + record[start + records.pairs]; at > start + records.pairs; at--) {
      const partner = at + ((at - start - records.pairs) % 2 === 0 ? -1 : 1);
      const [one, other] = [back[record[at]], back[record[partner]]];
      if (board.isEmpty(other) && other !== move && !board.isEmpty(one) && !board.isAttackers(one))
        faults += TAKEN_CELL;
    }
    if (faults > limit) return faults;

    let missing = record[start + records.attackCount];
    for (let index = 0; index <= board.attacks.length; index++) {
      const image = cells[index < board.attacks.length ? board.attacks[index] : move];
      if (hasCell(record, start + records.attacks, image)) missing--;
      else if (hasCell(record, start + layout.empty, image) || hasCell(record, start + layout.ends, image))
        faults++;
    }
    return missing > 0 ? UNLIKE : faults + this.overfullRows(lemma, symmetry, move, limit - faults);
  }

  private overfullRows(lemma: number, symmetry: number, move: number, limit: number): number {
    const { extras, touched } = this;
    const { board, records } = this.checker;
    const { cells, rows: images } = board.rows.mirrors[symmetry];
    const record = records.pageOf(lemma);
    const start = records.startOf(lemma);
    let count = 0;
    for (let index = board.defences.length - 1; index >= 0 && count <= limit; index--) {
      const stone = board.defences[index];
      if (hasCell(record, start + records.defences, cells[stone])) continue;
      const rows = board.rows.through[stone];
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at];
        if (!board.isOpen(row)) continue;
        const isFull = ((slackBits(record, start, images[row]) >> Math.min(extras[row]++, 3)) & 1) !== 0;
        if (isFull && !board.rows.through[move].includes(row)) {
          count++;
          this.overfullRow = row;
        }
        touched.push(row);
      }
    }
    while (touched.length > 0) extras[touched.pop() as number] = 0;
    return count;
  }
}
