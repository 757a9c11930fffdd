import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { WRITABLE_FORMATS } from '../../src/formats/table.js';
import { writeRecord } from '../../src/formats/write.js';
import { InputError } from '../../src/game/errors.js';
import { pick, randomBelow, seededRandom } from '../../src/game/random.js';
import { EXAMPLES } from './examples.js';
import { gameIn, utf8 } from './support.js';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 400);

/** Pieces that mean something to one parser or another. */
const WORDS = [
  ...'()[];:\\",-#<>\n\0',
  ...'99999999999999999999 0 -1 pass AB[aa:cc] AE[hh] PL[W] SZ[7:59] XC[9:9] RU[pente] RU[connect6]'.split(
    ' ',
  ),
  ...'GM[113] ;B[] ;W[tt] <game> </move> constructor __proto__ ----- ●'.split(' '),
].map(utf8);

function damaged(random, original) {
  const bytes = [...original];
  for (let count = 1 + randomBelow(random, 3); count > 0; count--) {
    const [at, from] = [0, 1].map(() => randomBelow(random, bytes.length + 1));
    const length = 1 + randomBelow(random, 24);
    pick(random, [
      () => bytes.splice(at, 1, randomBelow(random, 256)),
      () => bytes.splice(at, 1, original[from % original.length]),
      () => bytes.splice(at, length),
      () => bytes.splice(at),
      () => bytes.splice(at, 0, ...bytes.slice(from, from + length)),
      () => bytes.splice(at, 0, ...pick(random, WORDS)),
      () => bytes.splice(at, 0, ...pick(random, EXAMPLES).bytes.slice(from, from + length)),
    ])();
  }
  return Uint8Array.from(bytes);
}

/** Whether the work succeeded. Anything but success or a one-line `InputError` fails the test. */
function succeeds(bytes, work) {
  try {
    work();
    return true;
  } catch (error) {
    const isClear = error instanceof InputError && !/undefined|NaN|\[object|\p{Cc}/u.test(error.message);
    if (isClear) return false;
    throw new Error(`${JSON.stringify(Buffer.from(bytes).toString('latin1'))}: ${error}`, { cause: error });
  }
}

test.each(EXAMPLES)('damaged $format gives a game or a clear error', ({ bytes: original }) => {
  const random = seededRandom(original.length);
  let games = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = damaged(random, original);
    if (!succeeds(bytes, () => gameIn(bytes))) continue;
    games++;
    succeeds(bytes, () => writeRecord(readRecord(bytes), pick(random, WRITABLE_FORMATS)));
  }
  expect(games).toBeGreaterThan(0);
  expect(games).toBeLessThan(ROUNDS);
});

test.each(EXAMPLES)('$format cut at any byte gives a game or a clear error', ({ bytes }) => {
  const cuts = Array.from(bytes, (_, length) => bytes.subarray(0, length));
  expect(cuts.filter((cut) => !succeeds(cut, () => gameIn(cut)))).not.toHaveLength(0);
});
