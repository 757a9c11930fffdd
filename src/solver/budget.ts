const NODES_BETWEEN_CHECKS = 1024;

/** Thrown through the search, so that no unfinished node can be taken for a finished one. */
const SPENT = Symbol('the budget is spent');

/** Counts nodes, and breaks off work that passes its limit or is stopped. */
export class Budget {
  nodes = 0;
  /** The caller's own limit or stop has ended the search, and not just one piece of it. */
  private isSpent = false;
  private nesting = 0;
  private limit = Infinity;
  private ceiling = Infinity;
  private nextCheck = 0;
  private shouldStop: ((nodes: number) => boolean) | undefined;

  start(nodes = Infinity, shouldStop?: (nodes: number) => boolean): void {
    this.nodes = 0;
    this.limitTo(nodes, shouldStop);
  }

  /** For writing down a win that has been found. */
  lift(): void {
    this.limitTo(Infinity, undefined);
  }

  countNode(): void {
    if (this.nodes >= this.nextCheck) this.check();
    this.nodes++;
  }

  /** For work that was counted elsewhere, and may have run a little past the room that there was. */
  countNodes(nodes: number): void {
    this.nodes = Math.min(this.nodes + nodes, this.limit);
    if (this.isSpent || this.nodes >= this.nextCheck) this.check();
  }

  /** The nodes that the work in hand may still take. */
  get room(): number {
    return Math.min(this.ceiling, this.limit) - this.nodes;
  }

  /** Whether the caller has asked for a stop, by the time that so many more nodes have been searched. */
  isStoppedAfter(nodes: number): boolean {
    this.isSpent ||= this.shouldStop?.(this.nodes + nodes) ?? false;
    return this.isSpent;
  }

  /** What `work` gives, or undefined if it needs more than so many nodes. Calls can nest. */
  within<T>(nodes: number, work: () => T): T | undefined {
    const outer = this.ceiling;
    this.ceiling = Math.min(outer, this.nodes + nodes);
    this.nextCheck = 0;
    this.nesting++;
    try {
      return work();
    } catch (error) {
      const endsOuterWork = this.nesting > 1 && (this.isSpent || this.nodes >= outer);
      if (error !== SPENT || endsOuterWork) throw error;
      return undefined;
    } finally {
      this.ceiling = outer;
      this.nesting--;
    }
  }

  private limitTo(nodes: number, shouldStop: Budget['shouldStop']): void {
    this.limit = nodes;
    this.shouldStop = shouldStop;
    this.isSpent = false;
    this.nextCheck = 0;
  }

  private check(): void {
    this.isSpent ||= this.nodes >= this.limit || this.isStoppedAfter(0);
    if (this.isSpent || this.nodes >= this.ceiling) throw SPENT;
    this.nextCheck = Math.min(this.nodes + NODES_BETWEEN_CHECKS, this.ceiling, this.limit);
  }
}
