import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { Game } from '../../src/game/game.js';
import { PENTE, RULES } from '../../src/game/rules.js';
import { LEAST_MEMORY_MB } from '../../src/protocol/memory.js';
import { fromMoves } from '../support/diagram.js';
import { boardOf, inProcessBrain, MOVE, pointsOf } from './manager.js';

const move = expect.stringMatching(MOVE);
const error = (cause: string) => expect.stringMatching(new RegExp(`^ERROR .*${cause}`));

/** Our 3,3 to 6,3, closed on the left, and scattered stones of theirs. */
const OUR_FOUR = '3,3,1 / 2,3,2 / 4,3,1 / 10,10,2 / 5,3,1 / 12,10,2 / 6,3,1 / 10,12,2';

describe('commands', () => {
  test('ABOUT may come first, and INFO has no reply', async () => {
    expect(
      await inProcessBrain().send('INFO timeout_turn 50 / INFO evaluate 1,1 / INFO colour red / ABOUT'),
    ).toEqual([expect.stringMatching(/^name="Tessera", version="[\d.]+", author=".+", country=".+"$/)]);
  });

  test('lines may end in CRLF, come in pieces, be empty or be in lower case', async () => {
    const { session, send } = inProcessBrain();
    for (const piece of ['\r\nsta', 'rt 15\r', '\n\r\n  bo', 'ard\r\n7, 7, 2\n8,6,1\r\n6,8,2\r\ndo'])
      session.receive(piece);
    expect(await send('ne')).toEqual(['OK', move]);
  });

  test('x runs along the width of a rectangle', async () => {
    expect(await inProcessBrain().send('RECTSTART 20,7 / TURN 6,19 / TURN 19,6 / RESTART / BEGIN')).toEqual([
      'OK',
      error('off the 20x7 board'),
      move,
      'OK',
      '10,3',
    ]);
  });

  test('a BOARD may list its stones in any order', async () => {
    const stones = OUR_FOUR.split(' / ').sort().join(' / ');
    expect(await inProcessBrain().send(`START 15 / BOARD / ${stones} / DONE`)).toEqual(['OK', '7,3']);
  });

  test('TAKEBACK lifts a stone of either side, and PLAY puts one of ours', async () => {
    const script = `START 15 / BOARD / ${OUR_FOUR} / DONE / TAKEBACK 7,3 / TAKEBACK 2,3 / PLAY 0,14 / TURN 7,3`;
    expect(await inProcessBrain().send(script)).toEqual(['OK', '7,3', 'OK', 'OK', '0,14', '2,3']);
  });

  test('a four is blocked although its owner once passed up the win, by BOARD and by TURN', async () => {
    const game = fromMoves('freestyle', 'b3 c3 h8 d3 m12 e3 k5 f3 n2 a15');
    const { send } = inProcessBrain();
    expect(await send(`START 15 / ${boardOf(game)}`)).toEqual(['OK', '6,12']);
    await send('RESTART');
    const pairs = game.moves.map(({ x, y }) => `${x},${y}`);
    for (let index = 0; index < 8; index += 2) {
      const [, reply] = await send(`PLAY ${pairs[index]} / TURN ${pairs[index + 1]}`);
      await send(`TAKEBACK ${reply}`);
    }
    expect(await send(`PLAY ${pairs[8]} / TURN ${pairs[9]}`)).toEqual([pairs[8], '6,12']);
  });

  test('margins reach the search, and an empty list takes them back', async () => {
    async function nodesAfter(info) {
      const lines = await inProcessBrain().send(
        `START 15 / INFO messages 1 / INFO book 0 / INFO max_depth 6 / ${info} / TURN 7,7`,
      );
      return Number(/(\d+) nodes/.exec(lines[1])[1]);
    }
    const wide = 'INFO margins futilityMargin=300, policyGapBase=2000, moveCountBase=160, reductionPerGap=0';
    expect(await nodesAfter(wide)).toBeGreaterThan(3 * (await nodesAfter(`${wide} / INFO margins`)));
  });

  test('messages gives a line of analysis before the move', async () => {
    expect(await inProcessBrain().send('START 15 / INFO messages 1 / INFO max_depth 2 / TURN 7,7')).toEqual([
      'OK',
      expect.stringMatching(/^MESSAGE depth 2, \d+ nodes, \d+ ms, score [-+]?\d+: [a-o]\d+/),
      move,
    ]);
  });

  test('the book is played from only between INFO book 1 and INFO book 0', async () => {
    const { send } = inProcessBrain({ book: () => [{ x: 0, y: 0 }] });
    expect(await send('START 15 / BEGIN')).toEqual(['OK', '7,7']);
    expect(await send('RESTART / INFO book 1 / BEGIN')).toEqual(['OK', '0,0']);
    expect(await send('RESTART / INFO book 0 / BEGIN')).toEqual(['OK', '7,7']);
  });
});

describe('rules', () => {
  /** 5,10 makes six of ours, and they threaten a five at 14,4. */
  const overline = boardOf(fromMoves('standard', 'c5 o15 d5 o14 e5 o13 g5 o12 h5 a1'));

  test('one process changes rule between games, with the rule sent after START', async () => {
    const { send } = inProcessBrain();
    for (const [rule, reply] of [
      [4, '14,4'],
      [0, '5,10'],
      [1, '14,4'],
      [8, '5,10'],
      [9, '14,4'],
    ]) {
      const replies = await send(`START 15 / INFO rule ${rule} / ${overline}`);
      expect(replies, `rule ${rule}`).toEqual(['OK', reply]);
    }
  });

  test('when the only block is forbidden, it plays another empty point', async () => {
    const game = fromMoves('renju', 'f8 i9 g8 j10 h6 k11 h7 a1 m13 l12');
    const [, reply] = await inProcessBrain().send(`START 15 / INFO rule 4 / ${boardOf(game)}`);
    expect(game.allows(pointsOf(reply)[0])).toBe(true);
  });

  test('it plays on when the manager lets a forbidden stone stand', async () => {
    const game = fromMoves('freestyle', 'f8 a1 g8 a3 h6 a5 h7 a7 h8');
    expect(await inProcessBrain().send(`START 15 / INFO rule 4 / ${boardOf(game)}`)).toEqual(['OK', move]);
  });

  test.each(RULES)('two brains play legal turns of $name', async (rule) => {
    const brains = [
      inProcessBrain({ settings: { nodes: 300 } }),
      inProcessBrain({ settings: { nodes: 300 } }),
    ];
    for (const { send } of brains) await send(`START ${rule.size.width} / INFO rule_name ${rule.name}`);
    let game = Game.start(rule);
    let command = 'BEGIN';
    for (let turn = 0; turn < 24 && !game.result; turn++) {
      const [reply] = await brains[turn % 2].send(command);
      expect(reply).toMatch(/^\d+,\d+( \d+,\d+)?$/);
      game = game.playAll(pointsOf(reply));
      if (!game.result) expect(game.toMove).toBe(turn % 2 ? 'first' : 'second');
      command = `TURN ${reply}`;
    }
    expect(game.result?.reason).not.toBe('forbidden');
  });

  test('a captured point can be played again, and a take-back restores the pair', async () => {
    const { send } = inProcessBrain({ book: () => [{ x: 0, y: 0 }] });
    await send(
      `START 19 / INFO book 1 / INFO rule_name pente / ${boardOf(fromMoves('pente', 'j10 k10 a1 l10 m10'))}`,
    );
    expect(await send('TAKEBACK 0,0 / PLAY 10,9 / TAKEBACK 10,9')).toEqual(['OK', '10,9', 'OK']);
    expect(await send('TAKEBACK 12,9 / TURN 10,9')).toEqual(['OK', error('the point is taken')]);
  });

  test('a turn of Connect6 has two stones', async () => {
    expect(
      await inProcessBrain().send(
        'START 19 / INFO rule_name connect6 / BEGIN / TURN 1,1 / TURN 1,1 1,2 1,3 / TURN 1,1 1,2',
      ),
    ).toEqual([
      'OK',
      '9,9',
      error('two stones'),
      error('two stones'),
      expect.stringMatching(/^\d+,\d+ \d+,\d+$/),
    ]);
  });

  test('a rule with no number survives INFO rule only when the user asked for it', async () => {
    const script = 'START 19 / INFO rule 0 / TURN 0,0';
    expect(await inProcessBrain({ settings: { rule: PENTE }, keepsRule: true }).send(script)).toEqual([
      'OK',
      error('centre'),
    ]);
    expect(await inProcessBrain({ settings: { rule: PENTE } }).send(script)).toEqual(['OK', move]);
  });
});

describe('swap openings', () => {
  const swap = async (start: string, stones: string) =>
    (await inProcessBrain().send(`${start} / SWAP2BOARD / ${stones.replaceAll(' ', ' / ')} / DONE`))[1];

  test.each([
    ['standard', 15, 3],
    ['ninuki', 19, 3],
    ['d-pente', 19, 4],
  ])('it proposes legal stones in %s', async (rule, size, count) => {
    const stones = pointsOf(await swap(`START ${size} / INFO rule_name ${rule}`, ''));
    expect(fromMoves(rule, '').playAll(stones).moveCount).toBe(count);
  });

  test('it takes Black when Black is far ahead', async () => {
    expect(await swap('START 15', '7,7 0,0 8,7')).toBe('SWAP');
    expect(await swap('START 15', '7,7 0,0 8,7 14,0 8,8')).toBe('SWAP');
  });

  test('it takes White and moves when White is far ahead, and the game goes on', async () => {
    const { send } = inProcessBrain();
    const [, reply] = await send('START 15 / SWAP2BOARD / 0,0 / 7,7 / 14,0 / 8,7 / 0,14 / DONE');
    expect(reply).toMatch(MOVE);
    expect(await send(`TURN ${reply} / TURN 14,14`)).toEqual([error('taken'), move]);
  });

  test('a side is not chosen after two stones', async () => {
    expect(await swap('START 15', '7,7 8,8')).toEqual(error('3 or 5 stones'));
  });
});

describe('bad input', () => {
  test.each([
    ['TURN 3,3', 'ERROR 3,3: the point is taken'],
    ['TURN 15,0', 'ERROR 15,0: the point is off the 15x15 board'],
    ['TURN -1,0', 'ERROR -1,0: the point is off the 15x15 board'],
    ['TURN 1', 'ERROR "1": expected x,y'],
    ['TURN 1,2,3', 'ERROR "1,2,3": expected x,y'],
    ['TURN 7,3 1,1', 'ERROR this turn has one stone'],
    ['TURN', 'ERROR "": expected x,y'],
    ['TAKEBACK 9,9', 'ERROR there is no stone on the point'],
    ['BEGIN', 'ERROR the game has begun already'],
    ['START 4', 'ERROR size 4x4: a board has 5 to 59 points a side'],
    ['START big', 'ERROR "big" is not the size of a board'],
    ['BOARD / 1,1,1 / 1,1,2 / DONE', 'ERROR 1,1: the point is listed twice'],
    ['BOARD / 1,1,1 / what / 99,1,2 / DONE', 'ERROR "what": expected x,y,f'],
    ['BOARD / 1,1,3 / DONE', 'ERROR continuous games are not supported'],
    ['BOARD / 0,0,2 / 1,0,2 / 2,0,2 / 3,0,2 / 4,0,2 / DONE', 'ERROR the game has ended'],
    ['INFO rule 2 / TURN 1,1', 'ERROR INFO rule: continuous games are not supported'],
    ['INFO timeout_turn soon / TURN 1,1', 'ERROR INFO timeout_turn: "soon" is not a number'],
    [
      'INFO max_memory 1000000 / TURN 1,1',
      `ERROR INFO max_memory: Tessera needs at least ${LEAST_MEMORY_MB} MB`,
    ],
    ['INFO margins razorWidth=3 / TURN 1,1', 'ERROR INFO margins: no margin is called "razorWidth"'],
    ['INFO weights none.tnn / TURN 7,3 / INFO weights', 'ERROR none.tnn: no such weights file'],
    ['constructor', 'UNKNOWN command constructor'],
    ['DONE', 'UNKNOWN command DONE'],
    ['end of year', 'UNKNOWN command end of year'],
  ])('%s is refused, and the position is unchanged', async (script, refusal) => {
    const { send } = inProcessBrain();
    await send(`START 15 / BOARD / ${OUR_FOUR} / DONE / TAKEBACK 7,3`);
    expect(await send(script)).toEqual([refusal]);
    expect(await send('TURN 1,1')).toEqual(['7,3']);
  });

  test('a command before START gets one ERROR', async () => {
    const early = error('send START first');
    expect(
      await inProcessBrain().send('BEGIN / TURN 1,1 / RESTART / BOARD / 1,1,2 / DONE / START 15'),
    ).toEqual([early, early, early, early, 'OK']);
  });

  test('a full board gets ERROR, and with one point left it plays there', async () => {
    const game = fromMoves('freestyle', 'a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5', 5);
    expect(
      await inProcessBrain().send(`START 5 / ${boardOf(game)} / START 5 / ${boardOf(game.previous)}`),
    ).toEqual(['OK', 'ERROR the board is full', 'OK', '4,0']);
  });

  test('a START gets through a block that lost its DONE', async () => {
    expect(await inProcessBrain().send('START 15 / BOARD / 1,1,2 / START 15 / BEGIN')).toEqual([
      'OK',
      'OK',
      '7,7',
    ]);
  });

  test('a value that was put right is not reported', async () => {
    expect(await inProcessBrain().send('INFO rule 2 / INFO rule 0 / START 15')).toEqual(['OK']);
  });

  test('an endless line or block gets one short reply', async () => {
    const replies = await inProcessBrain().send(
      `START 15 / ${'x'.repeat(1e6)} / BOARD / ${'1,1,1\n'.repeat(25_000)}DONE`,
    );
    expect(replies).toEqual(['OK', `UNKNOWN command ${'x'.repeat(30)}…`, error('more than 20000 lines')]);
  });
});

test('when every worker dies, one message gives the cause before the move', async () => {
  const run = () => Promise.reject(new Error('out of memory\n0,0'));
  const engine = new Engine({ sharesMemory: true, start: () => ({ run, close: async () => {} }) });
  expect(await inProcessBrain({ engine }).send(`START 15 / BOARD / ${OUR_FOUR} / DONE`)).toEqual([
    'OK',
    'MESSAGE the search failed, so this move may be weak: Error: out of memory',
    '7,3',
  ]);
});

test('at a level the brain searches only as deep as that level does', async () => {
  const brain = inProcessBrain({ settings: { level: 3, messages: true } });
  const depthAfter = async (info: string) =>
    Number(/depth (\d+)/.exec((await brain.send(`${info} / START 15 / TURN 3,7`)).join())[1]);
  expect(await depthAfter('INFO rule 0')).toBe(1);
  expect(await depthAfter('INFO level 6')).toBeGreaterThan(1);
});
