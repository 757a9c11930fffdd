import { Zip, ZipDeflate } from 'fflate';
import { expect, test } from 'vitest';
import { readCollection, readRecord } from '../../src/formats/read.js';
import { writeRecord } from '../../src/formats/write.js';
import { MAX_FILE_BYTES } from '../../src/record/limits.js';
import { mainLine } from '../../src/record/record.js';
import { renLib } from './examples.js';

const nested = (levels) => `${'(;B[tt]'.repeat(levels)}${')'.repeat(levels)}`;

test.each([
  ['SGF nesting', nested(10_001), '10,000 levels of nesting'],
  ['an SGF line', `(${';B[hh]'.repeat(10_001)})`, '10,000 moves in a line'],
  ['an SGF setup', `(;SZ[19]AB${'[aa:ss]'.repeat(300)})`, '100,000 setup stones'],
  ['a collection', '(;)'.repeat(1_000_001), '1,000,000 games'],
  ['XML nesting', `<database>${'<a>'.repeat(100)}</database>`, '100 levels of XML'],
  ['a pos string', 'h8'.repeat(10_001), '10,000 moves in a line'],
  ['a line of text', `h8\nh8${' '.repeat(100_000)}i9`, '100,000 characters'],
  ['a psq game', `Piskvorky 15x15\n${'8,8,0\n'.repeat(10_001)}`, '10,000 moves in a line'],
  ['a RenLib line', renLib('\x78\0'.repeat(10_001)), '10,000 moves in a line'],
  ['a file', new Uint8Array(MAX_FILE_BYTES + 1), 'limit of 256 MB'],
])('%s past its limit is refused by name', (_, content, limit) => {
  expect(() => readRecord(content)).toThrow(limit);
});

test.each(['sgf', 'renlib'])(
  'the deepest tree allowed is read, and written as %s, with no recursion',
  (format) => {
    const written = writeRecord(readRecord(nested(10_000)), format);
    expect(mainLine(readRecord(written))).toHaveLength(10_000);
  },
);

test('a small ZIP that unpacks past the limit is refused', () => {
  const pieces = [];
  const archive = new Zip((_, piece) => pieces.push(piece));
  const file = new ZipDeflate('zeroes');
  archive.add(file);
  file.push(new Uint8Array(2 ** 22), true);
  archive.end();
  const copies = Array(MAX_FILE_BYTES / 2 ** 22 + 1).fill(Buffer.concat(pieces.slice(0, -1)));
  expect(() => readCollection(Buffer.concat([...copies, pieces.at(-1)]))).toThrow('unpacks to more than');
});
