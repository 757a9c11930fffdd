import { zipSync } from 'fflate';
import { latin1, utf8 } from './support.js';

const RENLIB_HEADER = `\xffRenLib\xff\x03\x04${'\xff'.repeat(10)}`;
const PGN = '[Game "Pente"]\n[Site "pente.org"]\n[Player 1 Name "one"]\n\n1. K10 J11 2.\nN10 1-0\n';

export const renLib = (nodes) => latin1(RENLIB_HEADER + nodes);

/** A small file in every format, typed from the format's description, with the moves that it holds. */
export const TEXT_EXAMPLES = {
  pos: ['h8i9j10\nh8g7\n', 'h8 i9 j10'],
  offsets: ['0,0, 1,-1, 2,-2\n0,0, -1,1\n', 'h8 i9 j10'],
  psq: ['Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n10,6\none.exe\ntwo.exe\n-1\n2,Renju\n', 'h8 i9 j10'],
  rec: ['one\ntwo\n7,12,10\n8,11,20\n9,10,30\n0\n', 'h8 i9 j10'],
  sav: ['15\n15\n3\n7 7\n6 8\n4 9\n', 'h8 i9 j11'],
  sgf: ['(;FF[4]GM[4]SZ[15]PB[one]\n;B[hh]C[a \\] b]\n(;W[ig]LB[aa:x];B[jf])\n(;W[gi]))\n', 'h8 i9 j10'],
  pgn: [PGN, 'j10 i11 m10'],
  ccgc: ['{[C5][one][two][][2024.05.01][cup];B(H,8);\nW(I,9);B(J,10)}\n', 'h8 i9 j10'],
  link: ['https://www.gomocalc.com/#/h8i9j10\nhttps://renjuportal.com/board?mvs=7776\n', 'h8 i9 j10'],
  rif: [
    `<?xml version="1.0"?>
<database>
<rules><rule id="1" category="1"/></rules>
<players><player id="1" name="One" surname="&amp; Co"/></players>
<games><game id="7" rule="1" black="1" bresult="1"><move>h8 i9 j10</move></game></games>
</database>
`,
    'h8 i9 j10',
  ],
  ascii: [
    `X=Black   O=White
   a b c d e
 5 . . . . . 5
 4 . . . O . 4
 3 . . X . . 3
 2 . X . . . 2
 1 . . . . . 1
   a b c d e
1. c3  2. d4  3. b2
`,
    'c3 d4 b2',
  ],
};

export const BINARY_EXAMPLES = {
  renlib: [renLib('\x00\x00\x78\x08note\0\0\x69\x80\x5a\x40\x87\x41\x00\x01A\0'), 'h8 i9 j10'],
  'binary pos': [latin1('\x03\x70\x62\x45'), 'h8 i9 j11'],
  zip: [zipSync({ 'read me': utf8('Thank you'), game: utf8(PGN) }, { mtime: '2020-01-01' }), 'j10 i11 m10'],
};

export const EXAMPLES = [
  ...Object.entries(TEXT_EXAMPLES).map(([format, [text, moves]]) => ({ format, bytes: utf8(text), moves })),
  ...Object.entries(BINARY_EXAMPLES).map(([format, [bytes, moves]]) => ({ format, bytes, moves })),
];
