import type { RedisOptions } from 'bullmq';
import { z } from 'zod';
import { InputError } from '../../game/errors.js';

export const QUEUE_NAME = 'tessera';
export const JOB_VERSION = 1;

const ANSWER_MS = 5000;
/** What a worker's commands take up in the server while they are read. */
const WORKING_BYTES = 2 ** 18;

/** BullMQ is an optional dependency, so only those who name a queue load it. */
export async function loadBullMq(): Promise<typeof import('bullmq')> {
  try {
    return await import('bullmq');
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.endsWith('MODULE_NOT_FOUND')) throw error;
    throw new InputError('a queue needs the optional package bullmq: run "npm install bullmq@5"');
  }
}

/** The address without its password, for messages. */
export function queueLabel(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !/^rediss?:$/.test(parsed.protocol)) {
    throw new InputError('a queue is named by an address such as redis://127.0.0.1:6379');
  }
  if (!/^\/?\d*$/.test(parsed.pathname))
    throw new InputError("a queue's database is a number, as in redis://127.0.0.1:6379/1");
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

export function databaseOf(url: string): number {
  const { pathname, searchParams } = new URL(url);
  return Number(pathname.slice(1) || searchParams.get('db'));
}

/** A connection that fails when the server is gone or silent. By default it would retry for ever. */
export function impatientConnection(url: string): RedisOptions {
  return { url, connectTimeout: ANSWER_MS, commandTimeout: ANSWER_MS, retryStrategy: (): null => null };
}

/** From the server's `INFO`. At its limit it refuses writes or drops keys, and either leaves jobs undone. */
export function isOutOfMemory(info: string): boolean {
  const bytesOf = (field: string): number => Number(RegExp(`^${field}:(\\d+)`, 'm').exec(info)?.[1]);
  return bytesOf('maxmemory') > 0 && bytesOf('used_memory') + WORKING_BYTES > bytesOf('maxmemory');
}

/** Checks what came through the queue, which anyone with its address can write to. */
export function received<Value>(schema: z.ZodType<Value>, value: unknown, what: string): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new InputError(`${what} is malformed: ${z.prettifyError(parsed.error).replaceAll('\n', ' ')}`);
}
