import type { SearchHooks, SearchRequest } from './types.js';

const POLL_NODES = 512;

/** Counts a search's nodes and says when it must end. */
export class Limiter {
  nodes = 0;
  stopped = false;

  private nextPoll = 0;
  private startedAt = 0;
  private maxNodes = 0;
  private limitMs = 0;
  private hooks: SearchHooks = {};

  start({ nodes = Infinity, time }: Pick<SearchRequest, 'nodes' | 'time'>, hooks: SearchHooks): void {
    this.nodes = 0;
    this.stopped = false;
    this.nextPoll = 0;
    this.startedAt = performance.now();
    this.maxNodes = nodes;
    this.limitMs = time?.limitMs ?? Infinity;
    this.hooks = hooks;
  }

  get elapsedMs(): number {
    return performance.now() - this.startedAt;
  }

  count(nodes: number): void {
    this.nodes += nodes;
    if (this.nodes >= this.nextPoll) this.poll();
  }

  private poll(): void {
    const { pollNodes = POLL_NODES } = this.hooks;
    // Cold code is slow, so the first polls come sooner.
    this.nextPoll = Math.min(this.nodes + Math.min(pollNodes, 32 + this.nodes), this.maxNodes);
    const isAskedToStop = this.hooks.shouldStop?.(this.nodes) ?? false;
    this.stopped ||= isAskedToStop || this.nodes >= this.maxNodes || this.elapsedMs >= this.limitMs;
  }
}
