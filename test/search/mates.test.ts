import { expect, test } from 'vitest';
import { pick, seededRandom } from '../../src/game/random.js';
import { newSolver } from '../solver/support.js';
import { BOARD_RULES, randomGame } from '../support/games.js';
import { search } from './support.js';

const SIZE = { width: 8, height: 8 };
const LONGEST = 9;

function playTurn(game, moves) {
  return game.playAll(moves.slice(0, game.stonesLeft));
}

/** Every reply must leave a win. The longest is followed to the referee's word. */
function expectWin(game, line, random) {
  const winner = game.toMove;
  let next = playTurn(game, line.moves);
  if (next.stonesLeft === 2 && !next.result) next = next.play(pick(random, next.legalPoints()));
  if (next.result) return expect(next.result.winner).toBe(winner);
  const replies = next.legalPoints().map((point) => next.play(point));
  const open = replies.filter((reply) => !reply.result);
  for (const reply of replies) if (reply.result) expect(reply.result.winner).toBe(winner);
  const lines = open.map((reply) => search(reply, { nodes: 30_000 }).lines[0]);
  for (const { score } of lines) expect(score).toBeGreaterThan(20_000);
  const longest = lines.reduce((best, each, index) => (each.score < lines[best].score ? index : best), 0);
  if (open.length > 0) expectWin(open[longest], lines[longest], random);
}

test.each(BOARD_RULES)('in %s every line is legal, and a mate holds against every reply', (rule) => {
  const random = seededRandom(11);
  let mates = 0;
  for (let round = 0; mates < 4 && round < 60; round++) {
    for (const game of randomGame(rule, SIZE, random)) {
      if (game.result) break;
      const [line] = search(game, { nodes: 600 }).lines;
      line.moves.reduce((before, point) => {
        expect(before.allows(point)).toBe(true);
        return before.play(point);
      }, game);
      if (!(line.mate >= 4 && line.mate <= LONGEST)) continue;
      expectWin(game, line, random);
      mates++;
      break;
    }
  }
  expect(mates).toBe(4);
});

const solve = newSolver();

test.each(BOARD_RULES)('in %s the search sees each short win by fours that the solver proves', (rule) => {
  const random = seededRandom(3);
  for (let wins = 0; wins < 200; ) {
    for (const game of randomGame(rule, { width: 11, height: 11 }, random)) {
      if (game.result || game.stonesLeft < game.rule.stonesPerTurn) continue;
      const { turns = 0 } = solve(game, 'vcf', { depth: 3, nodes: 3000 });
      if (turns < 2) continue;
      expect(search(game, { nodes: 100_000 }).lines[0].score).toBeGreaterThan(20_000);
      wins++;
    }
  }
});
