import { createLogUpdate } from 'log-update';

/** A few lines on standard error that each call draws afresh, when that is a terminal. */
export class LiveLines {
  private readonly draw = createLogUpdate(process.stderr, { showCursor: true });

  show(lines: readonly string[]): void {
    if (process.stderr.isTTY) this.draw(lines.join('\n'));
  }

  clear(): void {
    if (process.stderr.isTTY) this.draw.clear();
  }
}
