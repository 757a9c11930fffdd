import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn, movesIn } from './support.js';

const TWO_GAMES = '(;B[hh]C[good](;W[ig];B[jf])(;W[gi]))\n(;B[aa];W[bb])';

describe('convert', () => {
  test('it prints the first game, and says what it left out', async () => {
    expect(await tessera(['convert', '-', '--to', 'pos'], { input: TWO_GAMES })).toEqual({
      code: 0,
      stdout: 'h8i9j10\n',
      stderr:
        'note: this is game 1 of 2; --game N picks another\nnote: pos leaves out comments, variations\n',
    });
  });

  test('--game and --move pick a position, and --all takes every game', async () => {
    const input = TWO_GAMES;
    const picked = await tesseraJson(['convert', '-', '--to', 'pos', '--game', '2', '--move', '1'], {
      input,
    });
    expect(picked).toEqual({ format: 'pos', games: 1, text: 'a15\n' });
    const all = await tessera(['convert', '-', '--to', 'sgf', '--all'], { input });
    expect(gamesIn(all.stdout)).toEqual(['h8 i9 j10', 'a15 b14']);
  });

  test('a finished game is written with its result', async () => {
    expect((await tessera(['convert', 'a1a2b1b2c1c2d1d2e1', '--to', 'sgf'])).stdout).toContain('RE[B+]');
  });

  test('the ending of --out names the format', async () => {
    const cwd = temporaryFolder();
    await tessera(['convert', 'h8', 'i9', '--out', 'game.LIB'], { cwd });
    const bytes = readFileSync(join(cwd, 'game.LIB'));
    expect(bytes.toString('latin1', 1, 7)).toBe('RenLib');
    expect(movesIn(bytes)).toBe('h8 i9');
  });

  test('a bad game is named with its file and place, and the old output stays', async () => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, 'in.sgf'), `${TWO_GAMES}(;B[hh];W[hh])`);
    writeFileSync(join(cwd, 'out.sgf'), 'old');
    expect(
      await tessera(['convert', 'in.sgf', '--all', '--out', 'out.sgf', '--force'], { cwd }),
    ).toMatchObject({
      code: 1,
      stderr: 'error: in.sgf: game 3: move 2, h8: the point is taken\n',
    });
    expect(readFileSync(join(cwd, 'out.sgf'), 'utf8')).toBe('old');
    expect(readdirSync(cwd)).toEqual(['in.sgf', 'out.sgf']);
  });

  test('--variation picks a line, --encoding a code page, and a bad property gets a note', async () => {
    const input = Buffer.from('(;PL[X];B[hh](;W[ig])(;W[gi]C[\xb6\xc2]))', 'latin1');
    const run = await tessera(['convert', '-', '--to', 'sgf', '--variation', '2', '--encoding', 'big5'], {
      input,
    });
    expect(run.stdout).toContain(';B[hh]\n(;W[gi]C[黑])\n(;W[ig])');
    expect(run.stderr).toBe('note: "PL[X]" is passed over: a colour is B or W\n');
  });

  test('a link is no file name, and --stones takes its points in no order', async () => {
    const { text } = await tesseraJson([
      'convert',
      'https://www.gomocalc.com/#/h8h9',
      '--stones',
      '--to',
      'sgf',
    ]);
    expect(text).toContain('AB[hh]AW[hg]PL[B]');
  });

  test.skipIf(!existsSync('/dev/full'))('a full disk under standard output is named', () => {
    const full = openSync('/dev/full', 'w');
    const args = [packagePath('dist', 'tessera.js'), 'convert', 'h8', '--to', 'sgf'];
    const { status, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', full, 'pipe'] });
    closeSync(full);
    expect([status, String(stderr)]).toEqual([1, 'error: cannot write the output: the disk is full\n']);
  });

  test.each([
    [['h8', '--out', 'game.pgn'], 1, 'does not write them'],
    [['h8'], 2, 'give --to'],
    [['h8', '--to', 'psq', '--all'], 2, 'psq holds one game'],
    [['absent.sgf', '--to', 'pos'], 1, 'cannot read absent.sgf: no such file'],
    [['h8', '--out', 'absent/game.sgf'], 1, 'cannot write absent/game.sgf: no such file'],
  ])('%j ends with code %i', async (args, code, message) => {
    const run = await tessera(['convert', ...args], { cwd: temporaryFolder() });
    expect(run).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });
});

describe('show', () => {
  test('it names the opening of a Renju game, and draws the marks of a record', async () => {
    const cwd = temporaryFolder();
    await tessera(['show', '(;RU[renju];B[hh];W[hg];B[ig]TR[aa])', '--out', 'board.svg'], { cwd });
    const svg = readFileSync(join(cwd, 'board.svg'), 'utf8');
    expect(svg).toContain('Opening: Kagetsu (D4)');
    expect(svg).toContain('>△</text>');
  });

  test('it marks forbidden points and a line of play, and names threats', async () => {
    const moves = 'f8 i9 g8 j10 h6 k11 h7 a1 m13 l12';
    const { stdout } = await tessera(['show', moves, '--rule', 'renju', '--line', 'a8']);
    expect(stdout).toContain('  8 X1  .  .  .  .  X  X  ×  .');
    expect(stdout).toContain('Black to move\nWhite has a four: i9 j10 k11 l12\nForbidden: h8\nLine: a8\n');
  });

  test.each([
    ['pente', 'k10 l10 a1 m10 n10', 'go'],
    ['connect6', 'j10 k10 a1 m10', 'standard'],
  ])('its plain %s board, pasted back, is the same position', async (rule, moves, coords) => {
    const shown = await tessera(['show', moves, '--rule', rule, '--coords', coords]);
    expect(shown.stdout).toContain(`Rule: ${rule}, 19x19`);
    expect(await tessera(['show', shown.stdout, '--coords', coords])).toEqual(shown);
  });

  test('it is coloured on request, unless NO_COLOR is set', async () => {
    const shown = (NO_COLOR) => tessera(['show', 'h8'], { env: { FORCE_COLOR: '1', NO_COLOR } });
    expect((await shown('')).stdout).toContain('\x1b[');
    expect((await shown('1')).stdout).not.toContain('\x1b');
  });

  test('an SVG numbers the stones, and names and labels stay text', async () => {
    const cwd = temporaryFolder();
    const input = '(;PB[<script>&\x07];B[hh];W[ig]LB[aa:<a>])';
    await tessera(['show', '-', '--out', 'board.svg'], { cwd, input });
    const svg = readFileSync(join(cwd, 'board.svg'), 'utf8');
    expect(svg).toMatch(/url\(#shell\).*>2<\/text>/);
    expect(svg).toContain('Black: &#60;script&#62;&#38; <');
    expect(svg).toContain('>&#60;a&#62;</text>');
    expect(svg).not.toContain('<script');
  });

  test("a PNG has the board's shape", async () => {
    const cwd = temporaryFolder();
    await tessera(['show', 'c3', '--size', '20x5', '--out', 'board.png'], { cwd });
    const png = readFileSync(join(cwd, 'board.png'));
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
    expect(png.readUInt32BE(16)).toBeGreaterThan(2 * png.readUInt32BE(20));
  });

  test('it keeps moves after the end, and refuses an illegal line', async () => {
    const { stdout } = await tessera(['show', 'a1a2b1b2c1c2d1d2e1e2', '--numbers']);
    expect(stdout).toContain('O8 O10');
    expect(stdout).toContain('Played after the end: 1 stone');
    const refused = await tessera(['show', 'h8', '--line', 'i9 h8']);
    expect(refused.stderr).toBe('error: --line: move 3, h8: the point is taken\n');
  });
});
