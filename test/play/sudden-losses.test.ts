import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { fallbackTurn, isLegalTurn } from '../../src/engine/fallback.js';
import { Game } from '../../src/game/game.js';
import { distance } from '../../src/game/geometry.js';
import { formatMoves } from '../../src/game/notation.js';
import { seededRandom } from '../../src/game/random.js';
import { RULE_NAMES } from '../../src/game/rules.js';
import { losesAtOnce, suddenThreats, winningTurns } from '../../src/game/sudden-wins.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { chooseAtLevel, LEVELS } from '../../src/play/levels.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';
import { BOARD_RULES, randomGame } from '../support/games.js';
import { inProcessThreads } from '../support/in-process.js';

const engine = new Engine(inProcessThreads(nodeAssets), { hash: 1 });
const EVERY_LEVEL = LEVELS.map((_, index) => index + 1);
const SIZE = { width: 9, height: 9 };
const POSITIONS_A_RULE = 4;

/** Every whole turn, by the referee alone. A second stone further from the first is in no row with it. */
function* turnsOf(game, reach = Infinity) {
  for (const first of game.legalPoints()) {
    const next = game.play(first);
    if (next.result || game.stonesLeft === 1) yield next;
    else
      for (const second of next.legalPoints()) if (distance(first, second) <= reach) yield next.play(second);
  }
}

function isLostAtOnce(after, side): boolean {
  const hasLost = ({ result }) => !!result?.winner && result.winner !== side;
  if (after.result) return hasLost(after);
  for (const reply of turnsOf(after, 5)) if (hasLost(reply)) return true;
  return false;
}

/** Positions in which some turn loses at once, and another does not. */
function* perils(rule: string) {
  const random = seededRandom(22);
  for (;;) {
    for (const game of randomGame(rule, SIZE, random)) {
      if (game.result || game.stonesLeft < game.rule.stonesPerTurn || game.moveCount < 7) continue;
      const position = game.rule.captures && random() < 0.5 ? oneCaptureFromTheEnd(game) : game;
      if (position.result || winningTurns(position).length > 0 || suddenThreats(position).length === 0)
        continue;
      if (losesAtOnce(position, fallbackTurn(position))) continue;
      yield position;
      break;
    }
  }
}

function oneCaptureFromTheEnd(game) {
  const nearly = game.rule.captures.goal - 2;
  return Game.start(game.rule, SIZE, { ...game.toSetup(), captured: { first: nearly, second: nearly } });
}

test.each([...new Set([...RULE_NAMES, ...BOARD_RULES, 'ninuki+free+points', 'pente+points'])])(
  'in %s, no level plays a turn that loses at once if another does not',
  async (rule) => {
    let seed = 0;
    for (const game of perils(rule)) {
      const turns = [fallbackTurn(game)];
      for (const level of EVERY_LEVEL) {
        const nodes = [1, 60, 600][(seed + level) % 3];
        turns.push((await chooseAtLevel(engine, game, { level, seed, nodes })).best);
      }
      const isBad = (turn) => !isLegalTurn(game, turn) || isLostAtOnce(game.playAll(turn), game.toMove);
      const different = new Map(turns.map((turn) => [names(game, turn).join(), turn]));
      expect([...different.values()].filter(isBad), formatMoves(game.moves, SIZE)).toEqual([]);
      if (++seed === POSITIONS_A_RULE) return;
    }
  },
);

test.each(BOARD_RULES.filter((rule) => !rule.startsWith('connect6')))(
  'in %s, the turn of last resort loses at once only if every turn does',
  (rule) => {
    const games = [1, 2].flatMap((seed) => [...randomGame(rule, SIZE, seededRandom(seed))].slice(-4, -1));
    for (const game of games) {
      const canHold = [...turnsOf(game)].some((after) => !isLostAtOnce(after, game.toMove));
      expect(isLostAtOnce(game.playAll(fallbackTurn(game)), game.toMove)).toBe(!canHold);
    }
  },
);

test.each(EVERY_LEVEL)('level %i blocks a four in Connect6, though it is lost in the end', async (level) => {
  const game = fromMoves('connect6', 'j10 k11 l11 k10 h10 i10 h11 j9 l13 m11 m12 l12 j11 m9 n11');
  const { best, scoreKind } = await chooseAtLevel(engine, game, { level, seed: level, nodes: 3000 });
  expect(names(game, best).filter((name) => ['o11', 'p11'].includes(name))).not.toEqual([]);
  expect(scoreKind).not.toBe('none');
});

test.each([1, 2])('level %i does not allow the capture that ends a game of Pente', async (level) => {
  const game = fromDiagram(
    'pente',
    `12  . . O . . .
     10  O X X . . .
      8  . . . O . X
         h i j k l m`,
    { captured: { first: 0, second: 8 } },
  );
  for (let seed = 0; seed < 6; seed++)
    expect(names(game, (await chooseAtLevel(engine, game, { level, seed })).best)).toEqual(['k10']);
});
