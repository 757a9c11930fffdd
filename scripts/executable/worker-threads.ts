/** What piscina gets for `node:worker_threads` in an executable: its worker comes from inside, not from disk. */

import { getAsset } from 'node:sea';
import { Worker as FileWorker, type WorkerOptions } from 'node:worker_threads';

export { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';

export class Worker extends FileWorker {
  constructor(_file: string, options: WorkerOptions) {
    super(getAsset('worker.cjs', 'utf8'), { ...options, eval: true });
  }
}
