import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCollection, readRecord } from '../../src/formats/read.js';
import { mainLine } from '../../src/record/record.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { renLib } from './examples.js';
import { latin1 } from './support.js';

const TEXTS = [
  ['gb18030', '\xba\xda\xc6\xe5\xcf\xc8\xd0\xd0\xd5\xbc\xd3\xc5', '黑棋先行占优'],
  ['big5', '\xb3o\xacO\xa4@\xad\xd3\xb1`\xa8\xa3\xaa\xba\xb6}\xa7\xbd', '這是一個常見的開局'],
  ['euc-kr', '\xc8\xe6\xc0\xcc \xc0\xaf\xb8\xae\xc7\xcf\xb4\xd9', '흑이 유리하다'],
  [
    'shift_jis',
    '\x82\xb1\x82\xea\x82\xcd\x97L\x96\xbc\x82\xc8\x92\xe8\x90\xce\x82\xc5\x82\xb7',
    'これは有名な定石です',
  ],
  ['windows-1251', '\xf7\xe5\xf0\xed\xfb\xe5 \xe2\xfb\xe8\xe3\xf0\xfb\xe2\xe0\xfe\xf2', 'черные выигрывают'],
  ['windows-1252', 'b\xe4sta f\xf6rsvar', 'bästa försvar'],
  ['utf-8', '\xe9\xbb\x91\xe6\xa3\x8b\xe5\x85\x88\xe8\xa1\x8c\xe5\x8d\xa0\xe4\xbc\x98', '黑棋先行占优'],
];

/** No code page of two bytes can hold it. */
const STRAY = '\xe4 \xc4 ';

const padded = (text) => text.padEnd((text.length | 1) + 1, '\0');

const FILES = {
  RenLib: (comments) =>
    renLib(comments.map((text, index) => `${'xyz'[index]}\x08${padded(`\b${text}`)}`).join('')),
  SGF: (comments) => latin1(`(${comments.map((text, index) => `;B[a${'abc'[index]}]C[${text}]`).join('')})`),
};

function read(bytes, options?) {
  const { games, warnings } = readCollection(bytes, options);
  const record = games[0]();
  return {
    comments: mainLine(record).map(({ comment }) => comment),
    warnings: [...warnings, ...(record.warnings ?? [])],
  };
}

describe.each(Object.entries(FILES))('%s', (_, fileOf) => {
  test.each(TEXTS)('in %s is read with no note', (_, bytes, text) => {
    expect(read(fileOf([bytes]))).toEqual({ comments: [text], warnings: [] });
  });

  test.each(TEXTS.filter(([label]) => !/windows|shift/.test(label)))(
    'in %s is not spoilt by a comment in another code page, and a note names the guess',
    (label, bytes, text) => {
      const { comments, warnings } = read(fileOf([bytes, STRAY, bytes]));
      expect(comments).toEqual([text, expect.stringMatching(/^(ä Ä|д Д) $/), text]);
      expect(warnings).toEqual([expect.stringMatching(new RegExp(`read as ${label}, and.*--encoding`))]);
    },
  );

  test('with too little text to tell gets a note, unless the user names the code page', () => {
    const file = fileOf(['\xc6\xbd\xba\xe2']);
    expect(read(file).warnings).toEqual([expect.stringContaining('--encoding')]);
    expect(read(file, { encoding: 'cp936' })).toEqual({ comments: ['平衡'], warnings: [] });
  });
});

sharedTest("a player's library with one stray comment is Chinese", () => {
  const [first] = mainLine(readRecord(readFileSync(sharedPath('cases/stray-comment.lib'))));
  expect(first.comment).toMatch(/^这是一个常见的开局/);
});
