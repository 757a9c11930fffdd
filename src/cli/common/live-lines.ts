/** A few lines on standard error that each call draws afresh, when that is a terminal. */
export class LiveLines {
  private height = 0;

  show(lines: readonly string[]): void {
    const { isTTY, columns, rows } = process.stderr;
    if (!isTTY) return;
    // A line that wraps or scrolls away could not be wiped.
    const fitted = lines.slice(0, (rows || 24) - 1).map((line) => `${line.slice(0, (columns || 80) - 1)}\n`);
    const wipe = this.height > 0 ? `\r\x1b[${this.height}A\x1b[J` : '';
    process.stderr.write(wipe + fitted.join(''));
    this.height = fitted.length;
  }

  clear(): void {
    this.show([]);
  }
}
