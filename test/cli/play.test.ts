import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { LiveGame } from '../../src/play/live-game.js';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { fromMoves } from '../support/diagram.js';

/** With this seed the lot falls to Player 1. */
const QUICK = ['--nodes', '300', '--seed', '1'];

/** Types these lines, and gives the transcript. */
async function atTheTable(args: string[], lines: string[], cwd?: string) {
  const input = lines.map((line) => `${line}\n`).join('');
  const { code, stdout, stderr } = await tessera(['play', ...args], { input, cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

const twoPeople = (rule: string, ...args: string[]) => ['--rule', rule, '--side', 'both', ...QUICK, ...args];

/** Answers each prompt with what `reply` makes of all that was printed since the last. */
async function converse(args: string[], reply: (said: string) => string) {
  const { child, output, finished } = startTessera(['play', ...args]);
  let heard = 0;
  child.stdout.on('data', () => {
    if (!output.stdout.endsWith('> ')) return;
    child.stdin.write(`${reply(output.stdout.slice(heard))}\n`);
    heard = output.stdout.length;
  });
  expect(await finished).toMatchObject({ code: 0, stderr: '' });
  return output.stdout;
}

const followingHints = (said: string) =>
  said.includes('Review this') ? 'no' : (/Hint: (.*)/.exec(said)?.[1] ?? 'hint');

const lastMoves = (transcript: string) => [...transcript.matchAll(/^Moves: (.*)$/gm)].at(-1)?.[1];

function expectInOrder(transcript: string, sayings: string[]) {
  let rest = transcript;
  for (const saying of sayings) {
    expect(rest).toContain(saying);
    rest = rest.slice(rest.indexOf(saying) + saying.length);
  }
}

const GOMOKU_WIN = 'h8 a1 i8 a3 j8 a5 k8 a7 l8'.split(' ');

describe('two people', () => {
  test('play a whole Swap2 game, with stones added', async () => {
    const lines = ['h8 a1', 'i8', 'j9', 'add', 'a3 j8', 'black', 'a5', 'k8', 'a7', 'l8', 'no'];
    expectInOrder(await atTheTable(twoPeople('standard+swap2'), lines), [
      'Lots are drawn: Player 1 opens.',
      'Player 1, place 3 opening stones',
      'Player 2, choose black or white or add',
      'a colour must be chosen',
      'Player 2 places a3 j8.',
      'Black has an open three: h8 i8 j8',
      'Player 1, choose black or white (',
      'Colours: Player 1 Black, Player 2 White',
      'Black has an open four',
      'Black wins with five in a row. Player 1 wins the game.',
      'Moves: h8 a1 i8 a3 j8 a5 k8 a7 l8',
    ]);
  });

  test('play a Ninuki match to 21, in which totals follow the player and a tie plays on', async () => {
    // Black makes five and takes a pair, for 6. White is left with a solid four, for 1.
    const moves = 'l10 m10 a1 j9 a2 j8 a3 j7 a4 j6'.split(' ');
    const roundWith = (choice: string) => ['j10 k10 a5', choice, ...moves, 'no'];
    const choices = ['white', 'white', 'black', 'black', 'white', 'white', 'black'];
    expectInOrder(await atTheTable(twoPeople('ninuki+points'), choices.flatMap(roundWith)), [
      'Round 1 of a match to 21: Player 1 0, Player 2 0',
      'Player 1 opens.',
      'Player 1 plays m10, which takes off l10 k10.',
      'Stones taken (10 win): Black 2, White 0',
      'Points: Player 1 6, Player 2 1',
      'Player 2 opens.',
      'Stones taken (10 win): Black 0, White 0',
      'Totals: Player 1 7, Player 2 7',
      'Totals: Player 1 8, Player 2 13',
      'Totals: Player 1 14, Player 2 14',
      'Totals: Player 1 20, Player 2 15',
      'Totals: Player 1 21, Player 2 21',
      'Round 7 of a match to 21',
      'Totals: Player 1 22, Player 2 27',
      'Player 2 wins the match.',
    ]);
  });

  test('a refused move names the rule that it breaks, and the game goes on', async () => {
    const lines = ['k10', 'J10', 'j10', 'k11 k12', 'z1', 'dance', 'pass', '', 'k11', 'l10', 'm10'];
    expectInOrder(await atTheTable(twoPeople('pente-tournament'), lines), [
      'the first stone must be on the centre, j10 (if your columns skip i, use --coords go)',
      'the point is taken',
      'that is more than one turn',
      'off the 19x19 board',
      '"dance" is neither a point nor a command',
      'does not allow a pass',
      'the second stone must be at least 3 from the centre',
      'Moves: j10 k11 m10\n',
    ]);
  });

  test("Renju's forbidden points are shown and refused, and two passes draw", async () => {
    const transcript = await atTheTable(
      ['f8 a1 g8 a3 h6 a5 h7 a7', ...twoPeople('renju')],
      ['h8', 'pass', 'pass'],
    );
    expectInOrder(transcript, ['Forbidden: h8', 'h8 is forbidden: Black may make no double three', 'Draw']);
  });

  test('a Connect6 turn goes on one line or two', async () => {
    const transcript = await atTheTable(twoPeople('connect6'), ['j10', 'a1 a2', 'b1', 'b2 b3', 'b2']);
    expectInOrder(transcript, ['Player 2 plays a1 a2.', 'one stone', 'more than one turn', 'a1 a2 b1 b2\n']);
  });

  test('undo restores a capture, and a new game clears the count', async () => {
    const lines = ['undo', 'N10', 'undo', 'board', 'n10', 'new'];
    expectInOrder(await atTheTable(['K10 L10 A1 M10', ...twoPeople('pente', '--coords', 'go')], lines), [
      'there is nothing to take back',
      'White 2, Black 0',
      'White 0, Black 0',
      'Moves: k10 l10 a1 m10\n',
      'White 2, Black 0',
      'White 0, Black 0',
    ]);
  });

  test('a player may resign, but not a round played for points', async () => {
    expect(await atTheTable(twoPeople('gomoku'), ['h8', 'resign'])).toContain(
      'Player 2 resigns. Player 1 wins',
    );
    expect(await atTheTable(twoPeople('ninuki+points'), ['resign'])).toContain('nobody resigns');
  });

  test('a player who says nothing loses on time, for good', async () => {
    const { child, output, finished } = startTessera(['play', ...twoPeople('gomoku', '--turn-time', '50ms')]);
    while (!output.stdout.includes('Review this')) await once(child.stdout, 'data');
    child.stdin.end('undo\n');
    expectInOrder((await finished).stdout, [
      'Player 1 runs out of time. Player 2 wins',
      'cannot be taken back',
    ]);
  });

  test('a finished game can be reviewed', async () => {
    expect(await atTheTable(twoPeople('gomoku'), [...GOMOKU_WIN, 'yes'])).toMatch(/Win rate[\s\S]*blunder/);
  });
});

describe('saving', () => {
  test('a resumed game has its dialogue, clocks, totals and history', async () => {
    const folder = temporaryFolder();
    const flags = twoPeople('ninuki+points', '--score', '12,9', '--game-time', '10m', '--increment', '1h');
    await atTheTable([...flags, '--save', 'match.json'], ['j10 k10 m10', 'add a1'], folder);

    expectInOrder(await atTheTable(['--resume', 'match.json'], ['b1', 'undo', 'undo', 'undo'], folder), [
      'Player 1 12, Player 2 9',
      'Clocks: Player 1 ',
      'Player 2, place 1 opening stone, Black next',
      'Player 1, choose black or white (White moves next) [7',
      'Player 2, choose black or white or add',
    ]);
  });

  test('a move that is taken back leaves the turn clock where it stood', async () => {
    const folder = temporaryFolder();
    const control = { turnMs: 3_600_000 };
    const live = LiveGame.start(fromMoves('gomoku', ''), { seats: ['person', 'person'], control });
    writeFileSync(join(folder, 'slow.json'), JSON.stringify(live.spend(2_430_000)));
    const transcript = await atTheTable(['--resume', 'slow.json'], ['h8', 'undo'], folder);
    expectInOrder(transcript, ['Black to move [19:', 'White to move [60:00', 'Black to move [19:']);
  });

  test('save writes moves that other commands read, and replaces no other file', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'notes.txt'), 'mine');
    const lines = ['j10', 'save my game.sgf', 'save notes.txt', 'save absent/game.json', 'k10', 'save'];
    const transcript = await atTheTable(twoPeople('pente'), lines, folder);

    expectInOrder(transcript, ['Saved', 'notes.txt already exists', 'no such file or folder', 'Saved']);
    expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');
    expect((await tesseraJson(['judge', 'my game.sgf'], { cwd: folder })).stones).toEqual({
      first: 1,
      second: 1,
    });
  });

  test('a new game does not cost the one that was saved', async () => {
    const cwd = temporaryFolder();
    const input = 'h8\ni9\nnew\nh8\n';
    const { stderr } = await tessera(['play', '--side', 'both', '--save', 'game.pos'], { cwd, input });

    expect(stderr).toBe('note: the game that game.pos held is now in game-1.pos\n');
    const files = readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]);
    expect(Object.fromEntries(files)).toEqual({ 'game-1.pos': 'h8i9\n', 'game.pos': 'h8\n' });
  });

  test('a name gets the format that it says, or a refusal', async () => {
    const cwd = temporaryFolder();
    const lines = ['h8', 'save n.pgn', 'save n.PNG', 'resign', 'save n.psq', 'save n.sgf'];
    expectInOrder(await atTheTable(twoPeople('gomoku'), lines, cwd), [
      'reads .pgn files, but does not write them',
      'tessera show draws them',
      'That format has no place for',
    ]);
    expect(readdirSync(cwd).sort()).toEqual(['n.psq', 'n.sgf']);
    expect(readFileSync(join(cwd, 'n.sgf'), 'utf8')).toContain('RE[B+R]');
  });

  test('a Soosyrv game is resumed between two offers, and its record keeps those that came off', async () => {
    const cwd = temporaryFolder();
    const before = ['h8 h9 i8', 'stay i9 9', 'stay i9 3', 'swap', 'g8', 'j8'];
    expectInOrder(await atTheTable(twoPeople('renju+soosyrv-8', '--save', 'game.json'), before, cwd), [
      'Opening: Ugetsu (D6)',
      'must be from 1 to 8',
      'Player 2 declares 3 fifth stones.',
      'Colours: Player 1 White, Player 2 Black',
      'no two offers may be symmetrical, and it mirrors g8',
    ]);
    const after = ['hint', 'g7 g6', 'g7 a1', 'save game.sgf'];
    expectInOrder(await atTheTable(['game.json', '--nodes', '2000'], after, cwd), [
      'Offered: g8',
      'Player 2, offer 2 fifth stones',
      "Black's win rate: ",
      'Player 1, keep one of g8 g7 g6',
      'Moves: h8 h9 i8 i9 g7 a1',
    ]);
    expect(readRecord(readFileSync(join(cwd, 'game.sgf'))).info).toMatchObject({
      swaps: [false, true],
      offerCount: 3,
      offers: [
        { x: 6, y: 7 },
        { x: 6, y: 9 },
      ],
    });
  });

  test.each([
    ['{"format":"tessera-play","version":2}', 'a saved game of version 2 needs a newer Tessera'],
    ['{"format":"tessera-play","version":1}', 'seats'],
    ['{"format":"tessera-pl', 'not valid JSON'],
    ['null', 'not a game that tessera play saved'],
  ])('the saved game %s is refused by name', async (text, cause) => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, 'old.json'), text);
    const { code, stderr } = await tessera(['play', 'old.json'], { cwd });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`old.json: ${cause}`) });
  });
});

describe('against the engine', () => {
  test.each(['first', 'second'])('a whole Swap2 game, with the person %s', async (side) => {
    const transcript = await converse(
      ['--rule', 'standard+swap2', '--side', side, '--level', '1', ...QUICK],
      followingHints,
    );
    expect(transcript).toMatch(
      side === 'first' ? /^You place \w+ \w+ \w+\./m : /^Tessera places \w+ \w+ \w+\./m,
    );
    expect(transcript).toContain('You win the game.');
    const { winner } = await tesseraJson(['judge', lastMoves(transcript), '--rule', 'standard+swap2']);
    expect(transcript).toContain(`Colours: You ${winner === 'first' ? 'Black' : 'White'}`);
  });

  test.each([
    ['renju+soosyrv-8', 'first'],
    ['renju+taraguchi-10', 'second'],
  ])('a whole game of %s by its hints, with the person %s', async (rule, side) => {
    const transcript = await converse(
      ['--rule', rule, '--side', side, '--level', '1', ...QUICK],
      followingHints,
    );
    expectInOrder(transcript, ['Opening: ', 'Colours: You ', 'Review this game?']);
  });

  test('a whole Ninuki match to 21', async () => {
    const transcript = await converse(['--rule', 'ninuki+points', '--level', '1', ...QUICK], followingHints);
    const points = [...transcript.matchAll(/^Points: You (\d+), Tessera (\d+)/gm)];
    const [yours, theirs] = [1, 2].map((group) =>
      points.reduce((sum, round) => sum + Number(round[group]), 0),
    );
    expect(yours).toBeGreaterThanOrEqual(21);
    expect(transcript).toContain(`Totals: You ${yours}, Tessera ${theirs}\nYou win the match.`);
  });

  test('the rule is gomoku by default, and undo takes back the reply too', async () => {
    const transcript = await atTheTable(['--side', 'black', ...QUICK], ['h8', 'a1', 'undo']);
    expect(transcript).toContain('Rule: gomoku (assumed');
    expect(lastMoves(transcript)).toMatch(/^h8 \w+$/);
  });

  test('from a position, the person has the move unless --side says otherwise', async () => {
    const four = 'b3 c3 h8 d3 m12 e3 k5 f3 n2 a15';
    expect(await atTheTable([four, ...QUICK], ['hint'])).toContain('Hint: g3');
    expect(await atTheTable([four, '--side', 'white', ...QUICK], [])).toContain('Tessera plays g3.');
  });

  test('the engine finishes an opening that the position began', async () => {
    const transcript = await atTheTable(['j10', '--rule', 'd-pente', '--side', 'second', ...QUICK], []);
    expectInOrder(transcript, ['Tessera places', 'You, choose white or black']);
  });

  test('games vary unless seeded', async () => {
    const watch = async (...args: string[]) =>
      lastMoves(await atTheTable(['--side', 'none', '--size', '6', '--nodes', '300', ...args], []));
    expect(await watch('--seed', '7')).toBe(await watch('--seed', '7'));
    expect(await watch()).not.toBe(await watch());
  });

  test('Ctrl-C ends a long think, and prints the moves', async () => {
    const { child, finished } = startTessera([
      'play',
      'h8 i9 a1 o15',
      '--side',
      'white',
      '--level',
      '6',
      '--time',
      '1h',
    ]);
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await finished).toMatchObject({ code: 0, stdout: expect.stringContaining('Moves: h8 i9 a1 o15') });
  });
});

test.each([
  [['--level', '7'], 2, 'from 1 to 6'],
  [['--score', '3,4'], 2, 'ninuki+points'],
  [['--increment', '5s'], 2, '--game-time'],
  [['--resume', 'game.json', '--turn-time', '5s'], 2, '--turn-time cannot change a saved game'],
  [GOMOKU_WIN, 1, '--move N'],
])('play %j is refused', async (args, code, message) => {
  expect(await tessera(['play', ...args])).toMatchObject({ code, stderr: expect.stringContaining(message) });
});
