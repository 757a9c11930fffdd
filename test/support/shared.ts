import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';

/** A path in the labelled test data, which lies beside the checkout and is not part of it. */
export function sharedPath(path: string): string {
  return fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
}

/** Like `test`, but skipped with a reason where the labelled data is absent, except under CI. Read the data inside the body. */
export const sharedTest = test.extend<{ sharedData: undefined }>({
  sharedData: [
    async ({ skip }, use) => {
      skip(
        !process.env.CI && !existsSync(sharedPath('games')),
        'the labelled test data is not beside the checkout',
      );
      await use(undefined);
    },
    { auto: true },
  ],
});

/** The objects of a JSON-lines file, such as `games/renju.jsonl`. */
export function sharedLines(path: string) {
  const lines = readFileSync(sharedPath(path), 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}
