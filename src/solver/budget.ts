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
    this.isSpent ||= this.nodes >= this.limit || (this.shouldStop?.(this.nodes) ?? false);
    if (this.isSpent || this.nodes >= this.ceiling) throw SPENT;
    this.nextCheck = Math.min(this.nodes + NODES_BETWEEN_CHECKS, this.ceiling, this.limit);
  }
}
