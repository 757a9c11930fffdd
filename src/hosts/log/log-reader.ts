import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '../../game/errors.js';
import { explainingFileErrors } from '../files.js';
import type { Framing } from './framing.js';

export interface LogFormat extends Framing {
  /** What messages call such a file, such as "self-play file". */
  readonly kind: string;
}

export interface LogRecord {
  /** The next read overwrites it. */
  readonly body: Buffer;
  /** Where it starts in the file, and where the next does. */
  readonly at: number;
  readonly end: number;
}

const FIRST_WINDOW_BYTES = 2 ** 14;

/** Reads a log without locking it, so it may be growing. A last record that is cut short is passed over. */
export class LogReader {
  private readonly descriptor: number;
  private buffer = Buffer.alloc(FIRST_WINDOW_BYTES);
  /** The part of the file that is in the buffer. */
  private window = { at: 0, length: 0 };

  constructor(
    readonly path: string,
    private readonly format: LogFormat,
  ) {
    this.descriptor = explainingFileErrors(`cannot read ${path}`, () => openSync(path, 'r'));
  }

  get isEmpty(): boolean {
    return fstatSync(this.descriptor).size === 0;
  }

  /** Shorter than the format says, if the file is. The next read overwrites it. */
  header(): Buffer {
    return this.readFrom(0).subarray(0, this.format.headerBytes);
  }

  *records(): Generator<LogRecord> {
    for (let record = this.recordAt(this.format.headerBytes); record; record = this.recordAt(record.end))
      yield record;
  }

  /** Undefined if the file ends before the record does. */
  recordAt(at: number): LogRecord | undefined {
    let found = this.format.unframe(this.heldFrom(at));
    while (found === 'torn') {
      const bytes = this.readFrom(at);
      found = this.format.unframe(bytes);
      if (found !== 'torn') break;
      if (bytes.length < this.buffer.length) return undefined;
      this.buffer = Buffer.alloc(2 * bytes.length);
    }
    if (found === 'damaged') throw this.damagedAt(at);
    return { body: found.body, at, end: at + found.length };
  }

  damagedAt(at: number): InputError {
    return new InputError(`${this.path}: the ${this.format.kind} is damaged at byte ${at}`);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private heldFrom(at: number): Buffer {
    const { buffer, window } = this;
    return buffer.subarray(at < window.at ? window.length : at - window.at, window.length);
  }

  private readFrom(at: number): Buffer {
    const { path, descriptor, buffer } = this;
    const length = explainingFileErrors(`cannot read ${path}`, () =>
      readSync(descriptor, buffer, 0, buffer.length, at),
    );
    this.window = { at, length };
    return buffer.subarray(0, length);
  }
}

export function readingLog<T>(path: string, format: LogFormat, read: (reader: LogReader) => T): T {
  const reader = new LogReader(path, format);
  try {
    return read(reader);
  } finally {
    reader.close();
  }
}
