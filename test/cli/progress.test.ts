import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { note } from '../../src/cli/common/output.js';
import { progressBar, showStatus } from '../../src/cli/common/progress.js';

function watchedOutput(isTTY: boolean) {
  const [written, before] = [[], process.stderr.isTTY];
  process.stderr.isTTY = isTTY;
  vi.useFakeTimers({ toFake: ['performance'] });
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => written.push(text) > 0);
  onTestFinished(() => {
    process.stderr.isTTY = before;
    vi.useRealTimers();
    vi.restoreAllMocks();
  });
  return written;
}

test('a bar tells the time left by the pace of this run, and stays away once stopped', () => {
  const written = watchedOutput(true);
  const bar = progressBar('Games', 100);
  bar.update(40);
  vi.advanceTimersByTime(30_000);
  bar.update(50, '+3 -2');
  expect(stripVTControlCharacters(written.at(-1))).toBe(
    'Games ████████████░░░░░░░░░░░░ 50/100, 3 min left +3 -2\n',
  );
  bar.stop();
  vi.advanceTimersByTime(1000);
  bar.update(60);
  expect(stripVTControlCharacters(written.at(-1))).toBe('');
});

test('a note is not drawn over', () => {
  const written = watchedOutput(true);
  showStatus('one');
  note('kept');
  showStatus('two');
  expect(written.slice(-2).join('')).toMatch(/^note: kept\n[^A]*two\n/);
});

test('a file or a pipe gets no progress', () => {
  const written = watchedOutput(false);
  showStatus('one');
  progressBar('Games', 2).stop();
  expect(written).toEqual([]);
});
