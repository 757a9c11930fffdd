import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/formats/encoding.js';
import { readCollection, readRecord } from '../../src/formats/read.js';
import { parseSize } from '../../src/game/notation.js';
import { sharedLines, sharedTest } from '../support/shared.js';
import { EXAMPLES, TEXT_EXAMPLES } from './examples.js';
import { gameIn, movesIn, movesOf, sample, utf8 } from './support.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');

const WAYS_TO_SAVE = {
  LF: utf8,
  CRLF: (text) => utf8(text.replaceAll('\n', '\r\n')),
  CR: (text) => utf8(text.replaceAll('\n', '\r')),
  'no last line end': (text) => utf8(text.trimEnd()),
  'a BOM': (text) => utf8(`\ufeff${text}`),
  'UTF-16': (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'big-endian UTF-16': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 and no BOM': utf16,
  capitals: (text) => utf8(text.toUpperCase()),
  'small letters': (text) => utf8(text.toLowerCase()),
  'blank rows': (text) => utf8(`\n \n${text.replaceAll('\n', '\n\n')}\n`),
  'spaces around each line': (text) => utf8(text.replace(/^.+$/gm, '  $& \t')),
  'a title line': (text) => utf8(`Club games (round 2), 2024\n${text}`),
  'a title that starts with a number': (text) => utf8(`2024 final, game 3\n\n${text}`),
  'a title that starts like a move': (text) => utf8(`U18 championship\n${text}`),
  'a fence of backticks': (text) => utf8(`\`\`\`\n${text}\n\`\`\``),
  'a comment line': (text) => utf8(`# saved on Monday\n${text}`),
};

function expectSample({ file, size, moves }, bytes) {
  // Offsets alone hold no size.
  const options = file.includes('openings20') ? { size: parseSize(20) } : {};
  const record = readRecord(bytes, options);
  expect({ file, size: record.size, moves: movesOf(record) }).toEqual({
    file,
    size: parseSize(size),
    moves: moves.join(' '),
  });
  expect(gameIn(bytes, options).moveCount, file).toBe(moves.length);
}

test.each(EXAMPLES)('$format is known by its content', ({ format, bytes, moves }) => {
  expect(readCollection(bytes).format).toBe(format);
  expect(movesIn(bytes)).toBe(moves);
});

sharedTest('every real sample reads as labelled, and the referee accepts it', () => {
  const labels = sharedLines('samples/expected.jsonl');
  expect(labels.length).toBeGreaterThan(10);
  for (const label of labels) expectSample(label, sample(label.file));
});

sharedTest('a real sample opens under the rule that it names', () => {
  const outcome = (file) => {
    const { rule, result } = gameIn(sample(file));
    return `${rule.name} ${result?.winner}`;
  };
  expect(outcome('gomocup-2023-renju.psq')).toBe('renju first');
  expect(outcome('gomocup-2023-caro.psq')).toBe('caro second');
  expect(outcome('piskvork-20.psq')).toBe('freestyle second');
  expect(outcome('pente-org-captures.pgn')).toBe('pente-tournament second');
  expect(gameIn(sample('pente-org-captures.pgn')).captured).toEqual({ first: 6, second: 4 });
  expect(readRecord(sample('c-gomoku-cli.sgf')).rule.name).toBe('renju');
});

describe.each(Object.entries(WAYS_TO_SAVE))('saved again with %s', (_, save) => {
  test('every text format gives the same moves', () => {
    for (const [format, [text, moves]] of Object.entries(TEXT_EXAMPLES)) {
      expect(movesIn(save(text)), format).toBe(moves);
    }
  });

  sharedTest('every real text sample reads as labelled', () => {
    const labels = sharedLines('samples/expected.jsonl').filter(({ file }) => !/\.(lib|pos)$/.test(file));
    for (const label of labels) expectSample(label, save(decodeText(sample(label.file))));
  });
});
