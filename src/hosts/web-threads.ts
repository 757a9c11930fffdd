import type { JobMessage, JobOutcome, Thread, Threads } from '../engine/workers/threads.js';
import { InputError } from '../game/errors.js';

/** What a Web Worker says about the oldest of its unfinished jobs. */
export type WorkerMessage =
  { readonly progress: unknown } | { readonly outcome: JobOutcome } | { readonly fault: string };

interface Waiting {
  onProgress(progress: unknown): void;
  resolve(outcome: JobOutcome): void;
  reject(error: Error): void;
}

class WebThread implements Thread {
  private readonly worker: Worker;
  /** Jobs end in the order in which they were sent. */
  private readonly waiting: Waiting[] = [];
  private fault: Error | undefined;

  constructor(script: URL) {
    this.worker = new Worker(script, { type: 'module', name: 'tessera' });
    this.worker.onmessage = ({ data }: MessageEvent<WorkerMessage>): void => this.take(data);
    // A script that did not load gives no message. That is the host's fault, which a second try cannot mend.
    this.worker.onerror = ({ message }: ErrorEvent): void =>
      this.end(message ? new Error(message) : new InputError(`${script} did not load`));
  }

  run(job: JobMessage, onProgress: (progress: unknown) => void): Promise<JobOutcome> {
    return new Promise((resolve, reject) => {
      if (this.fault) throw this.fault;
      this.worker.postMessage(job);
      this.waiting.push({ onProgress, resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.end(new Error('the worker was closed'));
  }

  private take(reply: WorkerMessage): void {
    if ('progress' in reply) this.waiting[0]?.onProgress(reply.progress);
    else if ('outcome' in reply) this.waiting.shift()?.resolve(reply.outcome);
    else this.waiting.shift()?.reject(new Error(reply.fault));
  }

  private end(fault: Error): void {
    this.worker.terminate();
    this.fault = fault;
    for (const { reject } of this.waiting.splice(0)) reject(fault);
  }
}

/** The worker, the kernels and the weights are found from the address `base`, as links in a page are. */
export function webThreads(base: URL): Threads {
  return {
    sharesMemory: globalThis.crossOriginIsolated === true,
    start: () => new WebThread(new URL('worker.js', base)),
  };
}
