/** Progress goes to standard error, and only when that is a terminal. */

import { createLogUpdate } from 'log-update';

const BAR_LENGTH = 24;
const REDRAW_MS = 100;

const draw = createLogUpdate(process.stderr, { showCursor: true });
let isShown = false;

/** A few lines that each call draws afresh. `print` and `note` take them off the screen. */
export function showStatus(...lines: string[]): void {
  isShown = process.stderr.isTTY;
  if (isShown) draw(lines.join('\n'));
}

export function clearStatus(): void {
  if (isShown) draw.clear();
  isShown = false;
}

export interface ProgressBar {
  update(done: number, note?: string): void;
  /** Takes the bar off the screen for good. */
  stop(): void;
}

export function progressBar(label: string, total: number, doneBefore: number = 0): ProgressBar {
  /** The pace counts from the first update, which may include the work of earlier runs. */
  let first: { readonly done: number; readonly at: number } | undefined;
  let dueAt = 0;
  const show = (done: number, remark: string): void => {
    const filled = '█'.repeat(Math.round(BAR_LENGTH * Math.min(1, done / total)));
    showStatus(`${label} ${filled.padEnd(BAR_LENGTH, '░')} ${done}/${total}${remark}`.trimEnd());
  };
  show(doneBefore, '');
  return {
    update(done: number, note: string = ''): void {
      const now = performance.now();
      first ??= { done, at: now };
      if (now < dueAt) return;
      dueAt = now + REDRAW_MS;
      const leftMs = ((now - first.at) / (done - first.done)) * (total - done);
      show(done, `${done > first.done && done < total ? `, ${roughly(leftMs)} left` : ''} ${note}`);
    },
    stop(): void {
      dueAt = Infinity;
      clearStatus();
    },
  };
}

function roughly(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
