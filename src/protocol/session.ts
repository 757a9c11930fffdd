import split from 'split2';
import { now } from '../engine/time.js';
import { printable } from '../formats/printable.js';
import { InputError } from '../game/errors.js';
import type { Dialect, Say } from './dialect.js';

/** Far more than a command or a path needs. The rest of a longer line is dropped. */
const MAX_LINE_LENGTH = 10_000;
/** A line that outgrows this is dropped whole, and gets no reply. */
const BUFFERING = { maxLength: 2 ** 20, skipOverflow: true };

/** Yixin-Board's key for it, and Piskvork's. */
const MOVE_NOW = /^(yxstop|info\s+timeout_turn\s+0+(\.0*)?)$/i;

export interface SessionHost {
  /** The protocol that a manager with this first line speaks. */
  dialectFor(firstLine: string): Dialect;
  readonly say: Say;
  /** There is nothing more to say. */
  end(): void;
  /** The first input may have waited this long in the pipe, with our clock running. */
  readonly launchMs: number;
}

/** One conversation. Commands are obeyed in order, but a stop or a farewell acts even during a search. */
export class Session {
  private dialect: Dialect | undefined;
  private readonly lines = split(/[\r\n]/, BUFFERING);
  private queue: Promise<void> = Promise.resolve();
  /** Shared by every request since the last stop. */
  private stopper = new AbortController();
  private receivedAt = 0;
  private unfinished = '';
  private isOver = false;

  constructor(private readonly host: SessionHost) {
    this.lines.on('data', (line: string) => this.join(line));
    this.lines.on('end', () => this.finish());
  }

  /** Takes any piece of the input. */
  receive(piece: string | Uint8Array): void {
    this.receivedAt = now() - (this.dialect ? 0 : this.host.launchMs);
    this.lines.write(piece);
  }

  /** The input has ended: what was asked is answered at once. */
  close(): void {
    this.lines.end();
  }

  private finish(): void {
    if (this.isOver) return;
    this.stopper.abort();
    void this.queue.then(() => this.host.end());
  }

  private join(piece: string): void {
    const line = (this.unfinished + piece).slice(0, MAX_LINE_LENGTH);
    const goesOn = line.length < MAX_LINE_LENGTH && this.dialect?.goesOn?.(line.trimStart());
    this.unfinished = goesOn ? `${line}\n` : '';
    if (!goesOn) this.take(line.trim());
  }

  private take(line: string): void {
    if (line === '' || this.isOver) return;
    this.dialect ??= this.host.dialectFor(line);
    if (this.dialect.farewells.includes(line.toLowerCase())) {
      this.isOver = true;
      // The commands before it still get every answer that needs no search.
      setImmediate(() => {
        this.host.end();
        this.stopper.abort();
      });
      return;
    }
    if (MOVE_NOW.test(line)) {
      this.stopper.abort();
      this.stopper = new AbortController();
    }
    this.enqueue(this.dialect, line, this.receivedAt);
  }

  private enqueue(dialect: Dialect, line: string, receivedAt: number): void {
    const { signal } = this.stopper;
    this.queue = this.queue.then(async () => {
      try {
        await dialect.obey(line, { receivedAt, signal });
      } catch (error) {
        const cause = error instanceof InputError ? error.message : `internal fault: ${error}`;
        this.host.say(dialect.refusal(printable(cause)));
      }
    });
  }
}
