/** One job on its way to a thread. Hosts carry it by structured clone and never look inside. */
export interface Task {
  readonly kind: string;
  readonly input: unknown;
  /** The memory of the task's `Signals`, where threads can share any. */
  readonly signals?: SharedArrayBuffer;
}

/** Bad input comes back as a value, because an error's class does not survive the crossing. */
export type Outcome = { readonly output: unknown } | { readonly refusal: string };

/** A worker that hands each task to one `JobRunner`, and keeps it from task to task. */
export interface Thread {
  /** Tasks run one at a time, in order. Rejects when the job throws, or the worker dies or is closed. */
  run(task: Task, onProgress: (progress: unknown) => void): Promise<Outcome>;
  /** Ends the worker, even a busy one. */
  close(): Promise<void>;
}

/** All that the engine asks of its host: piscina in Node, Web Workers in a page, or the caller's own thread. */
export interface Threads {
  /** Without `SharedArrayBuffer` one thread searches, and a stop ends its worker. */
  readonly sharesMemory: boolean;
  start(): Thread;
}
