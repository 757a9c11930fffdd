import type { RecordNode } from '../../record/record.js';

/** A node whose children are numbers of earlier rows. */
export type NodeRow = Omit<RecordNode, 'children'> & { readonly children: readonly number[] };

/**
 * Trees as one flat list that only grows. An edit copies only the path to its node, so it adds a few rows
 * however large the tree is, and the versions kept for undo share the rest.
 */
export class NodeTable {
  private readonly numbers = new Map<RecordNode, number>();
  private readonly nodes: RecordNode[] = [];
  private taken = 0;

  static of(rows: Iterable<NodeRow>): NodeTable {
    const table = new NodeTable();
    for (const row of rows) table.append({ ...row, children: row.children.map((child) => table.at(child)) });
    table.taken = table.nodes.length;
    return table;
  }

  at(number: number): RecordNode {
    const node = this.nodes[number];
    if (!node) throw new RangeError(`node ${number} is missing`);
    return node;
  }

  /** Adds the nodes of the tree that the table lacks. It does not recurse, as a line can be very long. */
  add(root: RecordNode): number {
    const missing = this.numbers.has(root) ? [] : [root];
    for (const { children } of missing) {
      for (const child of children) if (!this.numbers.has(child)) missing.push(child);
    }
    for (const node of missing.reverse()) if (!this.numbers.has(node)) this.append(node);
    return this.numberOf(root);
  }

  /** The rows added since the last call, a page at a time, each with the number of its first row. */
  *takePages(pageSize: number): Generator<[first: number, rows: NodeRow[]]> {
    while (this.taken < this.nodes.length) {
      const first = this.taken;
      const page = this.nodes.slice(first, first + pageSize);
      this.taken += page.length;
      yield [first, page.map((node) => ({ ...node, children: node.children.map(this.numberOf, this) }))];
    }
  }

  private append(node: RecordNode): void {
    this.numbers.set(node, this.nodes.push(node) - 1);
  }

  private numberOf(node: RecordNode): number {
    return this.numbers.get(node) as number;
  }
}
