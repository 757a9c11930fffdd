import type { Board } from '../../board/board.js';
import type { Point, Snapshot } from '../../game/types.js';
import { Searcher } from '../../search/searcher.js';
import { Table } from '../../search/table.js';
import type { SearchRequest, SearchResult, TimeBudget } from '../../search/types.js';
import { bestLines } from '../best-lines.js';
import { now } from '../time.js';
import type { JobContext } from './context.js';

export interface TableOrder {
  /** The table that all threads share, or the size in bytes of a thread's own. Fixed for a thread's life. */
  readonly memory: SharedArrayBuffer | number;
  /** 0 for a new table. Each new number asks the thread to forget its earlier searches. */
  readonly era: number;
}

export interface SearchOrder {
  readonly request: SearchRequest;
  readonly table: TableOrder;
  readonly weightsFile?: string;
  /** When a game's clock started, by `now()`. The wait for the thread then comes out of the budget. */
  readonly startedAt?: number;
  readonly enoughNodes?: number;
}

interface Memory {
  readonly table: Table;
  readonly searcher: Searcher;
  readonly era: number;
}

const memories = new WeakMap<Board, Memory>();

export async function searchJob(
  order: SearchOrder,
  context: JobContext<SearchResult>,
): Promise<SearchResult> {
  const { board, assets, signals } = context;
  const { position, thread = 0 } = order.request;
  const weights = await assets.weights(position.rule, order.weightsFile);
  const searcher = searcherFor(board, order.table, thread);

  function onIteration(result: SearchResult): void {
    if (thread !== 0 || result.lines.length === 0) return;
    signals?.publish(turnOf(result.lines[0].moves, position));
    context.report(result);
  }

  function shouldStop(nodes: number): boolean {
    signals?.countNodes(thread, nodes);
    return signals?.stopped ?? false;
  }

  return bestLines(board, searcher, { ...order.request, time: budgetLeft(order) }, weights, {
    onIteration,
    shouldStop,
    isEnough: (_, nodes) => nodes >= (order.enoughNodes ?? Infinity),
  });
}

/** Does the slow things that come before a search, and leaves no trace in its result. */
export async function prepareJob(
  {
    position,
    table,
    weightsFile,
  }: Pick<SearchOrder, 'table' | 'weightsFile'> & Pick<SearchRequest, 'position'>,
  { board, assets }: JobContext,
): Promise<void> {
  await assets.weights(position.rule, weightsFile);
  searcherFor(board, table, 0);
  board.load(position);
}

function turnOf(line: readonly Point[], position: Snapshot): readonly Point[] {
  return line.slice(0, position.stonesLeft);
}

function searcherFor(board: Board, { memory, era }: TableOrder, thread: number): Searcher {
  const kept = memories.get(board);
  if (kept?.era === era) return kept.searcher;
  const table = kept?.table ?? new Table(typeof memory === 'number' ? new ArrayBuffer(memory) : memory);
  if (era > 0 && thread === 0) table.clear();
  const searcher = new Searcher(board, table);
  memories.set(board, { table, searcher, era });
  return searcher;
}

function budgetLeft({ request: { time }, startedAt }: SearchOrder): TimeBudget | undefined {
  if (!time || startedAt === undefined) return time;
  const limitMs = Math.max(1, time.limitMs - (now() - startedAt));
  return { targetMs: Math.min(time.targetMs, limitMs), limitMs };
}
