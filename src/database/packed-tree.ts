import type { Move } from '../game/types.js';
import type { Notes, RecordNode } from '../record/record.js';
import { codeOf, pointOf } from './hash.js';

export const ROOT = 0;

/** The root is nobody's child or sibling. */
const NONE = ROOT;
const PASS = -1;
const [MOVE, FIRST_CHILD, NEXT_SIBLING, FIELDS] = [0, 1, 2, 3];

/** A tree of moves, each with the hash of its position, in 20 bytes a node. A node is its number. */
export class PackedTree {
  readonly notes = new Map<number, Notes>();
  private size = 1;
  private hashes = new Float64Array(1);
  private fields = new Int32Array(FIELDS);

  constructor(rootHash: number) {
    this.hashes[ROOT] = rootHash;
  }

  hashOf(node: number): number {
    return this.hashes[node];
  }

  moveOf(node: number): Move {
    const code = this.fields[FIELDS * node + MOVE];
    return code === PASS ? 'pass' : pointOf(code);
  }

  childrenOf(node: number): number[] {
    const { fields } = this;
    const children: number[] = [];
    for (let at = FIELDS * node + FIRST_CHILD; fields[at] !== NONE; at = FIELDS * fields[at] + NEXT_SIBLING)
      children.push(fields[at]);
    return children;
  }

  /** The child with this move, which is added last if it is new. */
  childWith(parent: number, move: Move, hash: number): number {
    if (this.size === this.hashes.length) this.grow();
    const { fields } = this;
    const code = move === 'pass' ? PASS : codeOf(move);
    let at = FIELDS * parent + FIRST_CHILD;
    for (; fields[at] !== NONE; at = FIELDS * fields[at] + NEXT_SIBLING)
      if (fields[FIELDS * fields[at] + MOVE] === code) return fields[at];
    const child = this.size++;
    fields[at] = child;
    fields[FIELDS * child + MOVE] = code;
    this.hashes[child] = hash;
    return child;
  }

  /** Its children are made when they are asked for, so a writer holds only the line that it is on. */
  recordNode(node: number = ROOT): RecordNode {
    const children = (): RecordNode[] => this.childrenOf(node).map((child) => this.recordNode(child));
    return {
      move: node === ROOT ? undefined : this.moveOf(node),
      ...this.notes.get(node),
      get children() {
        return children();
      },
    };
  }

  private grow(): void {
    const { hashes, fields } = this;
    this.hashes = new Float64Array(2 * hashes.length);
    this.hashes.set(hashes);
    this.fields = new Int32Array(2 * fields.length);
    this.fields.set(fields);
  }
}
