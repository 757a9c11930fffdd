import { createInterface } from 'node:readline';
import { Deadline } from '../../engine/time.js';
import { printable } from '../../formats/printable.js';

/** Reads a person's lines, from a terminal or a pipe. Lines typed ahead wait their turn. */
export class Keyboard {
  private readonly reader = createInterface({ input: process.stdin, output: process.stdout });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  /** Outlives a question that ran out of time, so that no line is lost. */
  private next: Promise<IteratorResult<string>> | undefined;
  private isClosed = false;

  constructor(private readonly interrupt: AbortSignal) {
    // In a terminal, readline takes Ctrl-C for a key.
    this.reader.on('SIGINT', () => process.emit('SIGINT'));
    this.reader.on('close', () => {
      this.isClosed = true;
    });
  }

  /** The next line; an empty one when the time is up; undefined at the end of input or on Ctrl-C. */
  async ask(prompt: string, withinMs: number = Infinity): Promise<string | undefined> {
    this.show(prompt);
    this.next ??= this.lines.next();
    const deadline = new Deadline(Number.isFinite(withinMs) ? withinMs : undefined, this.interrupt);
    const answer = await deadline.race(this.next);
    deadline.release();
    if (!answer || answer.done) {
      process.stdout.write('\n');
      return answer || this.interrupt.aborted ? undefined : '';
    }
    this.next = undefined;
    const line = printable(answer.value).trim();
    // A pipe echoes nothing, and a transcript should read like a game.
    if (!process.stdin.isTTY) process.stdout.write(`${line}\n`);
    return line;
  }

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }

  private show(prompt: string): void {
    if (this.isClosed) {
      process.stdout.write(prompt);
    } else {
      this.reader.setPrompt(prompt);
      this.reader.prompt(true);
    }
  }
}
