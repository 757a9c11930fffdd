/** Progress goes to standard error, and only when that is a terminal. */

import { SingleBar } from 'cli-progress';

const CLEAR_LINE = '\r\x1b[K';

/** One line that each call writes over. Clear it before printing anything else. */
export function showStatus(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearStatus(): void {
  showStatus('');
}

export interface ProgressBar {
  update(done: number, note?: string): void;
  /** Takes the bar off the screen. */
  stop(): void;
}

export function progressBar(label: string, total: number, done = 0): ProgressBar {
  const bar = new SingleBar({
    format: `${label} {bar} {value}/{total}, {eta_formatted} left {note}`,
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // These leave the terminal's modes and Ctrl-C alone.
    linewrap: true,
    gracefulExit: false,
  });
  bar.start(total, done, { note: '' });
  return { update: (value, note = '') => bar.update(value, { note }), stop: () => bar.stop() };
}
