import { closeSync, fstatSync, ftruncateSync, writeSync } from 'node:fs';
import { InputError } from '../../game/errors.js';
import { openLocked } from '../claim.js';
import { explainingFileErrors, writeFileAtomically } from '../files.js';
import { type LogFormat, readingLog } from './log-reader.js';

/**
 * A file that grows a record at a time, in one process at a time. A kill or a full disk can cut only the last
 * record short, and the next one takes its place. Opening a log changes nothing, so read it before adding to it.
 */
export class AppendLog {
  private descriptor: number;
  private isOpen = true;
  /** Where the last whole record ends. Undefined while a part of another may follow it. */
  private end?: number;

  /** A missing file is made, empty. */
  constructor(
    readonly path: string,
    private readonly format: LogFormat,
  ) {
    this.descriptor = openLocked(path);
    if (fstatSync(this.descriptor).isFile()) return;
    this.close();
    throw new InputError(`${path}: a ${format.kind} must be a plain file`);
  }

  get isEmpty(): boolean {
    return fstatSync(this.descriptor).size === 0;
  }

  append(body: string | Uint8Array): void {
    const record = this.format.frame(Buffer.from(body));
    const at = this.end ?? this.cutTornEnd();
    this.end = undefined;
    this.write(record, at);
    this.end = at + record.length;
  }

  /** Begins the file again. It holds either what it held or all of this, whatever happens on the way. */
  async restart(content: string | Uint8Array): Promise<void> {
    // Windows replaces no file that is open.
    this.close();
    try {
      await writeFileAtomically(this.path, content);
    } finally {
      this.descriptor = openLocked(this.path);
      this.isOpen = true;
      this.end = undefined;
    }
  }

  close(): void {
    if (this.isOpen) closeSync(this.descriptor);
    this.isOpen = false;
  }

  private cutTornEnd(): number {
    const { path, format } = this;
    let end = format.headerBytes;
    readingLog(path, format, (reader) => {
      for (const record of reader.records()) end = record.end;
    });
    explainingFileErrors(`cannot write ${path}`, () => ftruncateSync(this.descriptor, end));
    return end;
  }

  private write(bytes: Uint8Array, at: number): void {
    explainingFileErrors(`cannot write ${this.path}`, () => {
      for (let done = 0; done < bytes.length; )
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, at + done);
    });
  }
}
