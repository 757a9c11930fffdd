import { readFileSync } from 'node:fs';
import { gzipSync, zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { packagePath } from '../../src/hosts/paths.js';
import { gamesIn, latin1, utf8 } from './support.js';

const PROSE = utf8('Five in a row is a game for two. '.repeat(20));

test.each([
  ['a picture', readFileSync(packagePath('docs', 'board.png'))],
  ['a wink', 'thanks (; see you)'],
  ['a wink alone', '(; see you)'],
  ['a short wink', 'thanks (;)'],
  ['a wink before a footnote', 'thanks (; see [1])'],
  ['a program', 'for (; items[0]; ) items.pop();'],
  ['a manual with tables', 'Flags\n| a | b |\n|---|---|\n| c | d |\nFiles\n| a | b |\n|---|---|\n'],
  ["an engine's log", `MESSAGE depth 9\nh8 i9\n${'MESSAGE speed 785\n'.repeat(20)}`],
  ['a log with a row of numbers', `started\n15 15\n${'client connected\n'.repeat(20)}`],
  ['a line that only starts like a move', 'v2: faster, smaller and better'],
  ['a PGN for a rating program', '[White "A"]\n[Black "B"]\n[Result "0-1"]\n\n1. d4 d5 0-1\n'],
  ['gzip', gzipSync(PROSE)],
  ['zlib', zlibSync(PROSE)],
  ['a word in UTF-16', latin1('x\0x\0y\0')],
])('%s is refused as no game', (_, content) => {
  expect(() => readRecord(content)).toThrow(/^not a game file[ -~…]*$/);
});

test('noise is refused as no game, whatever signature it holds', () => {
  const random = seededRandom(1);
  for (const signature of ['(;B[hh])', '\nh8 i9\n', '\n1,1\n', '<database>', '\n[Game "Pente"]\n']) {
    const noise = Buffer.from(Array.from({ length: 1000 }, () => randomBelow(random, 256)));
    noise.write(signature, 500);
    expect(() => readRecord(noise), signature).toThrow('not a game file: it is binary');
  }
});

test('a game is found in a letter that winks', () => {
  expect(gamesIn('thanks (; here it is)\n(;B[hh];W[ig])\nsee you (;')).toEqual(['h8 i9']);
});
