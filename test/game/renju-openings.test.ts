import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findOpening, NAMED_OPENINGS, openingName, stonesOfOpening } from '../../src/game/named-openings.js';
import { formatMoves, parsePoint } from '../../src/game/notation.js';
import { clashingOffer, distinctPoints } from '../../src/game/offers.js';
import { Round } from '../../src/game/round.js';
import { parseRule } from '../../src/game/rules.js';
import { packagePath } from '../../src/hosts/paths.js';
import { fromMoves, names } from '../support/diagram.js';

const ALL = ['renju+rif', 'renju+yamaguchi', 'renju+soosyrv-8', 'renju+taraguchi-10'];
const TEN = 'a1 b1 c1 d1 e1 f1 g1 h1 i1 j1';

const actionsOf = (text: string) => text.split(' ').map((word) => (/^\d/.test(word) ? Number(word) : word));
const roundAfter = (rule: string, actions: string, given = '', size = 15) =>
  Round.start(fromMoves(rule, given, size), 0).actAll(actions ? actionsOf(actions) : []);

/** Who did what, as `0 place, 1 choose`, with repeats left out. */
function dialogue(round: Round) {
  const tasks = round.history.map(({ task }) => `${task.player} ${task.kind}`);
  return tasks.filter((task, index) => task !== tasks[index - 1]).join(', ');
}

describe('the names of the rules', () => {
  test.each([
    ['Renju + RIF', 'renju+rif'],
    ['renju+Soosõrv 8', 'renju+soosyrv-8'],
    ['renju+soosorv-4', 'renju+soosyrv-4'],
    ['renju+soosyrv', 'renju+soosyrv-8'],
    ['renju+taraguchi10', 'renju+taraguchi-10'],
    ['renju+taraguchi', 'renju+taraguchi-5'],
  ])('%s is %s', (text, name) => expect(parseRule(text)).toEqual({ ...parseRule(name), name }));

  test.each([
    ['gomoku+rif', '+rif makes no sense in gomoku: it is an opening rule of renju'],
    ['renju+soosyrv-0', '1 to 50 offers'],
    ['renju+taraguchi-51', '1 to 50 offers'],
    ['renju+rif-2', 'unknown option'],
    ['renju+soosyrv-8+soosyrv-4', 'a game has one opening rule'],
    ['renju+yamaguchi+swap2', 'a game has one opening rule'],
  ])('%s is refused', (text, message) => expect(() => parseRule(text)).toThrow(message));
});

describe.each(ALL)('the central squares of %s', (rule) => {
  test('hold the first three stones', () => {
    const counts = ['', 'h8', 'h8 i9'].map((moves) => fromMoves(rule, moves).legalPoints().length);
    expect(counts).toEqual([1, 8, 23]);
    expect(() => fromMoves(rule, 'h8 h10')).toThrow('the second stone must be within the central 3x3 square');
    expect(() => fromMoves(rule, 'h8 i9 k8')).toThrow(
      'the third stone must be within the central 5x5 square',
    );
    expect(() => fromMoves(rule, 'h8 pass')).toThrow('3x3');
  });

  test('hold the fourth in Taraguchi alone, and never the fifth of a record', () => {
    const free = fromMoves(rule, 'h8 i9 j10').legalPoints().length;
    expect(free).toBe(rule.includes('taraguchi') ? 46 : 222);
    expect(fromMoves(rule, 'h8 i9 j10 k11 a1').moveCount).toBe(5);
  });
});

describe('who does what', () => {
  test.each([
    ['rif', 'h8 i9 j10 second a1 g7 g8 g8', '0 place, 1 choose, 1 place, 0 offer, 1 keep, 1 move', 0],
    ['rif', 'h8 i9 j10 first a1 g7 g8 g8', '0 place, 1 choose, 0 place, 1 offer, 0 keep, 0 move', 1],
    [
      'yamaguchi',
      'h8 i9 j10 1 second a1 g8 g8',
      '0 place, 0 declare, 1 choose, 1 place, 0 offer, 1 keep, 1 move',
      0,
    ],
    [
      'yamaguchi',
      'h8 i9 j10 3 first a1 g6 g7 g8 g8',
      '0 place, 0 declare, 1 choose, 0 place, 1 offer, 0 keep, 0 move',
      1,
    ],
    [
      'soosyrv-8',
      'h8 i9 j10 second a1 1 first g8 g8',
      '0 place, 1 choose, 1 place, 1 declare, 0 choose, 0 offer, 1 keep, 1 move',
      0,
    ],
    [
      'soosyrv-8',
      'h8 i9 j10 second a1 2 second g7 g8 g8',
      '0 place, 1 choose, 1 place, 1 declare, 0 choose, 1 offer, 0 keep, 0 move',
      1,
    ],
    [
      'soosyrv-8',
      'h8 i9 j10 first a1 1 first g8 g8',
      '0 place, 1 choose, 0 place, 0 declare, 1 choose, 1 offer, 0 keep, 0 move',
      1,
    ],
    [
      'soosyrv-8',
      'h8 i9 j10 first a1 1 second g8 g8',
      '0 place, 1 choose, 0 place, 0 declare, 1 choose, 0 offer, 1 keep, 1 move',
      0,
    ],
  ])('%s: %s', (rule, actions, expected, black) => {
    const round = roundAfter(`renju+${rule}`, actions);
    expect(dialogue(round)).toBe(expected);
    expect(formatMoves(round.game.moves, round.game.size)).toBe('h8 i9 j10 a1 g8');
    expect([round.playerOf('first'), round.openingStones]).toEqual([black, 5]);
    expect(round.history[0].replay(round.game.moves, round).actions).toEqual(round.actions);
  });

  const NO_SWAP = 'h8 second i9 first j10 second g9';
  const taraguchi = (actions: string) => roundAfter('renju+taraguchi-10', actions);

  test('Taraguchi has a swap after each of its first three stones', () => {
    expect(dialogue(taraguchi(NO_SWAP))).toBe(
      '0 place, 1 choose, 1 place, 0 choose, 0 place, 1 choose, 1 place, 0 choose',
    );
    expect(dialogue(taraguchi('h8 first i9 second j10 first g9'))).toBe(
      '0 place, 1 choose, 0 place, 1 choose, 0 place, 1 choose, 0 place, 1 choose',
    );
    expect(() => taraguchi('h8 first second')).toThrow('there is no colour to choose now');
    expect(() => taraguchi('h8 offer')).toThrow('no stones may be offered now');
  });

  test.each([
    ['first d4 second', '0 choose, 0 place, 1 choose, 1 move', 0],
    ['first d4 first', '0 choose, 0 place, 1 choose, 0 move', 1],
    ['second l12 second', '0 choose, 1 place, 0 choose, 0 move', 1],
    ['second l12 first', '0 choose, 1 place, 0 choose, 1 move', 0],
    [`offer ${TEN} c1`, '0 choose, 0 offer, 1 keep, 1 move', 0],
  ])("after Taraguchi's fourth stone: %s", (actions, expected, black) => {
    expect(taraguchi(NO_SWAP).task.choices).toEqual(['first', 'second', 'offer']);
    const round = taraguchi(`${NO_SWAP} ${actions}`);
    expect(dialogue(round).endsWith(`1 place, ${expected}`)).toBe(true);
    expect([round.playerOf('first'), round.game.moveCount, round.openingStones]).toEqual([black, 5, 5]);
    expect(round.history[0].replay(round.game.moves, round).actions).toEqual(round.actions);
  });

  test("Taraguchi's single fifth stone stays in the 9x9 square, and nobody offers after a swap", () => {
    expect(() => taraguchi(`${NO_SWAP} first c4`)).toThrow(
      'move 5, c4: the fifth stone must be within the central 9x9 square',
    );
    expect(taraguchi(`${NO_SWAP} second`).restrictions()).toEqual([expect.stringContaining('9x9')]);
    expect(() => taraguchi(`${NO_SWAP} second offer`)).toThrow('no colour to choose');
  });

  test.each([
    ['soosyrv-8', 'h8 i9', 'place'],
    ['soosyrv-8', 'h8 i9 j10', 'choose'],
    ['soosyrv-8', 'h8 i9 j10 g9', 'declare'],
    ['soosyrv-8', 'h8 i9 j10 g9 a1', 'move'],
    ['rif', 'h8 i9 j10 g9', 'offer'],
    ['yamaguchi', 'h8 i9 j10 g9', 'declare'],
    ['yamaguchi', 'h8 i9 j10 g9 a1', 'move'],
    ['taraguchi-10', 'h8 i9 j10 g9 d4', 'choose'],
    ['taraguchi-10', 'h8 i9 j10 g9 a1 a2', 'move'],
  ])('%s from the position %s goes on with %s', (rule, given, kind) => {
    expect(roundAfter(`renju+${rule}`, '', given).task.kind).toBe(kind);
  });
});

describe('counts and offers', () => {
  const soosyrv = (actions: string) => roundAfter('renju+soosyrv-8', actions, 'h8 h9 i8 i9');

  test.each([
    ['9', 'the count of fifth stones must be from 1 to 8'],
    ['0', 'from 1 to 8'],
    ['1.5', 'from 1 to 8'],
    ['g8', 'must be declared before the next stone'],
    ['2 2', 'there is no count to declare now'],
    ['2 g8', 'a colour must be chosen'],
    ['2 first g8 j8', 'move 5, j8: no two offers may be symmetrical, and it mirrors g8'],
    ['2 first g8 g8', 'it has been offered already'],
    ['2 first h9', 'the point is taken'],
    ['2 first pass', 'cannot be a pass'],
    ['2 first g8 g7 g6', 'one of the offers must be kept: g8 g7'],
    ['2 first g8 g7 first', 'there is no colour to choose now'],
  ])('%s is refused with its rule', (actions, message) => expect(() => soosyrv(actions)).toThrow(message));

  test.each([
    ['h8 h9 i8 i9', 'g8', 'g8 j8'],
    ['h8 h9 h7 h6', 'g8', 'g7 g8 i7 i8'],
    ['h8 i9 j10 g7', 'h9', 'h9 i8'],
    ['h8 h9 i9 i8', 'g8', 'g8 h7 i10 j9'],
    ['h8 i9 i8 h7', 'g8', 'g8 j8'],
    ['h8 i9 j10 g9', 'h9', 'h9'],
  ])('after %s, %s clashes with %s', (moves, offer, clashes) => {
    const game = fromMoves('renju', moves);
    const offers = [parsePoint(offer, game.size)];
    const found = game.legalPoints().filter((point) => clashingOffer(game, point, offers));
    expect(names(game, found).join(' ')).toBe(clashes);
  });

  test('on a board with too few distinct points, all of them are enough', () => {
    const round = roundAfter('renju+yamaguchi', 'c3 c4 c2 20 second c1', '', 5);
    const offers = distinctPoints(round.game);
    expect(offers.length).toBeLessThan(20);
    expect(round.actAll(offers).task.kind).toBe('keep');
  });
});

describe('the 26 openings', () => {
  test('every start within the squares has a name, and every name is used', () => {
    const starts = fromMoves('renju+rif', 'h8')
      .legalPoints()
      .map((second) => fromMoves('renju+rif', 'h8').play(second))
      .flatMap((game) => game.legalPoints().map((third) => game.play(third)));
    expect(new Set(starts.map(openingName))).toEqual(new Set(NAMED_OPENINGS.map(({ name }) => name)));
    expect(NAMED_OPENINGS).toHaveLength(26);
  });

  test('they are those of the shipped list', () => {
    const listed = NAMED_OPENINGS.map(({ name, code, stones }) => {
      const family = code[0] === 'D' ? 'Direct' : 'Indirect';
      return `# ${family} ${code.slice(1)}: ${name}\n${formatMoves(stones, { width: 15, height: 15 }).replaceAll(' ', '')}\n`;
    });
    expect(listed.join('')).toBe(readFileSync(packagePath('openings', 'renju-named.txt'), 'utf8'));
  });

  test.each([
    ['renju', 'h8 g8 g7 a1', 'Kagetsu'],
    ['freestyle', 'h8 g7 i7', 'Hogetsu'],
    ['renju', 'h8 h9', null],
    ['renju', 'g8 g9 h9', null],
    ['renju', 'h8 h9 h11', null],
    ['renju', 'h8 pass h9 i9', null],
    ['pente', 'j10 j11 k11', null],
  ])('in %s, %s is %s', (rule, moves, name) => expect(openingName(fromMoves(rule, moves))).toBe(name));

  test('a name gives its stones on any board', () => {
    const size = { width: 19, height: 19 };
    expect(formatMoves(stonesOfOpening(findOpening(' HŌGETSU'), size), size)).toBe('j10 k11 k9');
    expect(findOpening('d4')).toBeUndefined();
  });
});
