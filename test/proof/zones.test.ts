import { expect, test, vi } from 'vitest';
import { proofOfRecord, recordOfProof } from '../../src/formats/proof-record.js';
import { Game } from '../../src/game/game.js';
import { allPoints } from '../../src/game/geometry.js';
import { pick, type Random, randomBelow, seededRandom, shuffled } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { bySide, opponent, SIDES } from '../../src/game/sides.js';
import { readProof, writeProof } from '../../src/proof/json.js';
import { type Attack, hasQuietMove } from '../../src/proof/proof.js';
import { verifyAttack, verifyProof } from '../../src/proof/verify.js';
import { Zones } from '../../src/proof/zones.js';
import { withStone } from '../solver/positions.js';
import { newSolver } from '../solver/support.js';
import { fromDiagram, pointsOf, TWO_FORKS } from '../support/diagram.js';

const solve = newSolver();

const GAME = fromDiagram('freestyle', TWO_FORKS);
const QUIET_WIN = solve(GAME, 'any', { depth: 4, only: pointsOf(GAME, 'h8') }).attack as Attack;

const withWhite = (points: string) =>
  pointsOf(GAME, points).reduce((game, point) => withStone(game, point, 'second'), GAME);

test('one line answers the far replies to a quiet move, and each of the others is needed', () => {
  const { replies } = QUIET_WIN;
  expect(verifyAttack(GAME, QUIET_WIN).valid).toBe(true);
  expect(replies.length).toBeGreaterThan(0);
  expect(replies.length).toBeLessThan(30);
  const fork = QUIET_WIN.otherwise?.stones[0];
  const cut = {
    ...QUIET_WIN,
    replies: replies.filter(({ stones: [{ x, y }] }) => x !== fork?.x || y !== fork?.y),
  };
  expect(verifyAttack(GAME, cut).valid).toBe(false);
  expect(verifyAttack(GAME, { ...QUIET_WIN, otherwise: undefined }).valid).toBe(false);
});

test('a shared line fails if a far reply spoils it', () => {
  expect(verifyAttack(withWhite('l1'), QUIET_WIN).valid).toBe(true);
  // A third stone here makes a three, which outruns the double three of the shared line.
  expect(verifyAttack(withWhite('l1 m1'), QUIET_WIN)).toEqual({
    valid: false,
    reason: expect.stringMatching(/^h8 [i-o]1 /),
  });
});

test('a proof with a quiet move is written as version 2, and comes back from JSON and from SGF', () => {
  const proof = { position: GAME.position, root: QUIET_WIN };
  const text = writeProof(proof);
  expect(JSON.parse(text.split('\n')[0])).toMatchObject({ version: 2, parts: 1 });
  expect(writeProof(readProof(text.replaceAll('\n', '\r\n')))).toBe(text);
  expect(verifyProof(proofOfRecord(recordOfProof(proof))).valid).toBe(true);
});

/** Six stones for the side to move, near the middle of a small board, and two against them. */
function sparsePosition(random: Random, rule: string) {
  const size = { width: 8, height: 8 };
  const points = shuffled(
    random,
    allPoints(size).filter(({ x, y }) => Math.min(x, y) > 0 && Math.max(x, y) < 7),
  );
  const toMove = pick(random, SIDES);
  const stones = bySide((side) => (side === toMove ? points.slice(0, 6) : points.slice(6, 8)));
  return Game.start(parseRule(rule), size, { ...stones, toMove, captured: { first: 0, second: 0 } });
}

function holdsAgainstEveryReply(game: Game, attack: Attack) {
  const noZones = vi.spyOn(Zones.prototype, 'applyTo').mockReturnValue(false);
  const { valid } = verifyAttack(game, attack);
  noZones.mockRestore();
  return valid;
}

const FORKS_ON_A_SMALL_BOARD = `
  8  . . . . O O . . .
  7  . . . . . . . . .
  6  . . . . . . O . .
  5  . . . . . . O . .
  4  . O . . . . . . .
  3  . O . . . . . . .
  2  . . O O . . . . .
     a b c d e f g h i`;

test.each(['freestyle', 'standard', 'renju', 'caro'])(
  'in %s the zones give the verdict that playing every reply gives',
  (name) => {
    const random = seededRandom(1);
    const forks = fromDiagram(name, FORKS_ON_A_SMALL_BOARD, { size: 9, toMove: 'second' });
    const quiet = solve(forks, 'any', {
      depth: 6,
      nodes: 30_000,
      only: pointsOf(forks, 'i1'),
      takesFirstWin: true,
    });
    const wins = Array.from({ length: 30 }, () => sparsePosition(random, name))
      .filter(({ result }) => !result)
      .map((game) => ({ game, ...solve(game, 'vct', { depth: 4, nodes: 500, takesFirstWin: true }) }))
      .filter(({ turns = 0 }) => turns >= 3);
    // In Caro a double three is seldom enough.
    if (name !== 'caro') expect(hasQuietMove(quiet.attack)).toBe(true);

    const verdicts = new Set();
    for (const { game, attack } of [{ game: forks, ...quiet }, ...wins.slice(0, 5)]) {
      for (let round = 0; attack && round < 5; round++) {
        const extras = shuffled(random, game.legalPoints()).slice(0, round && 1 + randomBelow(random, 3));
        const changed = extras.reduce((each, point) => withStone(each, point, opponent(game.toMove)), game);
        const { valid } = verifyAttack(changed, attack);
        expect(valid).toBe(holdsAgainstEveryReply(changed, attack));
        verdicts.add(valid);
      }
    }
    expect(verdicts.size).toBe(2);
  },
);

test('in Renju the zone of a ban holds every stone that would lift it', () => {
  // White's four on l12 wins because h8 is a double three. After a black e8, its row is a four instead.
  const drawing = `
    11 . . . . . . O
    10 . . . . . O .
    9  . . . . O . .
    8  . X X . . . .
    7  . . . X . . .
    6  . . . X . . .
       e f g h i j k`;
  const game = fromDiagram('renju', drawing, { toMove: 'second' });
  const [trap, five] = ['l12', 'h8'].map((point) => ({
    stones: pointsOf(game, point),
    threats: [],
    replies: [],
  }));
  const four = { ...trap, threats: [five] };
  const zones = new Zones(game.rule, game.size, 'second');
  const zone = zones.everywhere().fill(4);
  zones.keepRuling(zone, game.grid(), five.stones[0]);
  expect(verifyAttack(game, four).valid).toBe(true);
  const spoilers = game
    .legalPoints()
    .filter((point) => !verifyAttack(withStone(game, point, 'first'), four).valid);
  const unseen = spoilers.filter(({ x, y }) => zone[y * 15 + x] > 0);
  expect(spoilers.length).toBeGreaterThan(2);
  expect(unseen).toEqual(trap.stones);
});
