/** Reading ten times the file should take about ten times the time. Usage: tsx bench/reading.ts [KB] */

import { zipSync } from 'fflate';
import { eachGame } from '../src/formats/read.js';
import { InputError } from '../src/game/errors.js';

const RUNS = 3;
/** Well clear of both a linear reader's 10 and a quadratic one's 100. */
const WORST_RATIO = 25;
const RENLIB_HEADER = `\xffRenLib\xff\x03\x04${'\xff'.repeat(10)}`;
const PGN = '[Game "Pente"]\n\n1. K10 J11 2. N10 J13 3. L10 M10 1-0\n\n';

type Maker = (length: number) => Uint8Array;

/** A file whose middle repeats until it has the length asked for. */
function repeating(start: string, middle: string, end = ''): Maker {
  return (length) => Buffer.from(start + middle.repeat(length / middle.length) + end, 'latin1');
}

const FILES: Readonly<Record<string, Maker>> = {
  'pos, many lines': repeating('', 'h8i9j10k11g7\n'),
  'offsets, many lines': repeating('', '0,0, 1,-1, 2,3\n'),
  'SGF, many games': repeating('', '(;SZ[15];B[hh];W[ig];B[jf])\n'),
  'SGF, many variations': repeating('(;B[hh]', '(;W[ig];B[jf]C[note])', ')'),
  'SGF, one long GBK comment': repeating('(;B[hh]C[', '\xba\xda\xca\xa4 ', '])'),
  'SGF, many comments in two code pages': repeating('(;B[hh]', ';C[\xba\xda\xca\xa4\xba\xda];C[\xe4 ]', ')'),
  'SGF, many bad variations': repeating('(;B[hh](;W[ig])', '(;W[zz];B[jf])', ')'),
  'SGF, many winks': repeating('(;B[hh])', '(; Aa Bb '),
  'SGF, cut short': repeating('(;B[hh]', '(;W[ig])\n'),
  'RenLib, many variations': repeating(`${RENLIB_HEADER}\x78\0`, '\x69\x80\x5a\x48note\0\0', '\x01\x40'),
  'RIF, many games': repeating('<database>', '<game id="1"><move>h8 i9 j10</move></game>\n', '</database>'),
  'PGN, many games': repeating('', PGN),
  'SGF, many unclosed games': repeating('', '(;GM[4];B[hh]\n'),
  'SGF, unescaped brackets': repeating('(;B[hh]C[', 'a [1] b ] ', '])'),
  'SGF, many notes on one node': repeating('(;B[hh]', ';TR[aa]V[1]C[note]', ')'),
  'contest, many games': repeating('', '{[C5][a][b][][][];B(H,8);W(I,9)}\n'),
  'links, many lines': repeating('', 'https://www.gomocalc.com/#/h8i9j10\n'),
  'ZIP, many files': (length) =>
    zipSync(Object.fromEntries(Array.from({ length: length / 200 }, (_, name) => [name, Buffer.from(PGN)]))),
  'psq, many blank rows': repeating('Piskvorky 15x15, 11:11, 0\n8,8,0\n', ' \r\n', '9,9,0\n'),
  'rec, many blank rows': repeating('one\ntwo\n8,8,0\n', ' \r\n', '9,9,0\n'),
  'sav, many blank rows': repeating('15\n15\n1\n', ' \r\n', '7 7\n'),
  'diagram, many blank rows': repeating('. . . . .\n'.repeat(5), ' \r\n'),
  'no format': repeating('', 'a b ( [ " \n'),
};

function readAll(bytes: Uint8Array): string {
  try {
    let [read, bad] = [0, 0];
    for (const { record } of eachGame(bytes)) record ? read++ : bad++;
    return `${read} read, ${bad} bad`;
  } catch (error) {
    if (error instanceof InputError) return 'refused';
    throw error;
  }
}

function bestMs(bytes: Uint8Array): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = process.cpuUsage();
    readAll(bytes);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const length = 1024 * Number(process.argv[2] ?? 500);
const rows = Object.entries(FILES).map(([file, make]) => {
  const [small, large] = [make(length), make(10 * length)];
  const games = readAll(large);
  const [smallMs, largeMs] = [small, large].map(bestMs);
  const [ms, tenfoldMs, ratio] = [smallMs, largeMs, largeMs / smallMs].map((value) =>
    Number(value.toFixed(1)),
  );
  return { file, games, ms, tenfoldMs, ratio };
});
console.table(rows);
if (rows.some(({ ratio }) => ratio > WORST_RATIO)) process.exitCode = 1;
