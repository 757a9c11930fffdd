import { expect, test } from 'vitest';
import { tesseraJson } from '../support/cli.js';

/** The nodes of `tessera bench --depth 8`. A change to the search or the weights must update it, and no other may. */
const SIGNATURE = 91_122;

test('the search visits the nodes of its signature', async () => {
  expect((await tesseraJson(['bench', '--depth', '8'])).nodes).toBe(SIGNATURE);
});
