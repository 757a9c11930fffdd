/**
 * Under each tournament opening, the engine plays itself, and then a twin that makes its swaps, counts and offers
 * by lot. Usage: tsx bench/renju-openings.ts [RULES] [GAMES] [NODES A MOVE] [NODES AN OPENING STEP] [self|lot]
 */

import { rate, sum } from '../src/arena/statistics.js';
import { Engine } from '../src/engine/engine.js';
import { Game } from '../src/game/game.js';
import { distinctPoints } from '../src/game/offers.js';
import { byPlayer, otherPlayer, type Player } from '../src/game/players.js';
import { pick, type Random, randomBelow, seededRandom } from '../src/game/random.js';
import type { Action, Round } from '../src/game/round.js';
import { parseRule } from '../src/game/rules.js';
import { startMatch } from '../src/game/scoring.js';
import type { Rule } from '../src/game/types.js';
import { nodeThreads } from '../src/hosts/node-threads.js';
import { nearbyPoints } from '../src/play/balance.js';
import { MAX_LEVEL } from '../src/play/levels.js';
import { LiveGame } from '../src/play/live-game.js';
import { engineDecision } from '../src/play/opponent.js';

const DRAW_AFTER = 120;
const TARGET = 0.65;
/** Offers by lot fall this near to the stones. Anywhere on the board would be too easy to punish. */
const LOT_REACH = 2;
const LOT_MOST_DECLARED = 8;

const rules = (process.argv[2] ?? 'renju+soosyrv-8,renju+taraguchi-10').split(',').map(parseRule);
const pairCount = Number(process.argv[3] ?? 40) / 2;
const moveNodes = Number(process.argv[4] ?? 5000);
const openingNodes = Number(process.argv[5] ?? 100_000);
const only = process.argv[6];

const engines = byPlayer(() => new Engine(nodeThreads, { hash: 8 }));

/** Undefined where the twin uses its engine: for the stones that it places, keeps and plays. */
function actionByLot({ task, game, offers }: Round, random: Random): Action | undefined {
  if (task.kind === 'choose') return pick(random, task.choices);
  if (task.kind === 'declare') return 1 + randomBelow(random, Math.min(task.most, LOT_MOST_DECLARED));
  if (task.kind !== 'offer') return undefined;
  const near = distinctPoints(game, offers, nearbyPoints(game, LOT_REACH));
  return pick(random, near.length > 0 ? near : distinctPoints(game, offers));
}

/** 1, ½ or 0 for player 0. An illegal action throws. */
async function scoreOfGame(rule: Rule, opener: Player, seed: number, isByLot: boolean): Promise<number> {
  const random = seededRandom(seed);
  for (const engine of engines) engine.clear();
  let live = LiveGame.start(Game.start(rule), { level: MAX_LEVEL, seed, standing: startMatch(opener) });
  while (live.toAct !== null && live.game.moveCount < DRAW_AFTER) {
    const isTwin = isByLot && live.toAct === 1;
    const drawn = isTwin ? actionByLot(live.round, random) : undefined;
    const nodes = live.task.kind === 'move' ? moveNodes : openingNodes;
    const { actions } = drawn
      ? { actions: [drawn] }
      : await engineDecision(engines[live.toAct], live, { nodes });
    live = live.actAll(actions.filter((action) => drawn || !isTwin || typeof action !== 'number'));
  }
  return live.winner === null ? 0.5 : otherPlayer(live.winner);
}

async function playPairs(rule: Rule, isByLot: boolean): Promise<number[][]> {
  const pairs: number[][] = [];
  for (let pair = 0; pair < pairCount; pair++) {
    pairs.push([
      await scoreOfGame(rule, 0, 2 * pair, isByLot),
      await scoreOfGame(rule, 1, 2 * pair + 1, isByLot),
    ]);
  }
  return pairs;
}

function report(name: string, pairs: number[][]): number {
  const { elo, eloError } = rate(pairs);
  const share = sum(pairs.flat()) / (2 * pairs.length);
  console.log(
    `${name}: ${(100 * share).toFixed(1)}% of ${2 * pairs.length} games against the lot, Elo ${elo.toFixed(0)} ± ${eloError.toFixed(0)}`,
  );
  return share;
}

const all: number[][] = [];
for (const rule of rules) {
  if (only !== 'lot') {
    const pairs = await playPairs(rule, false);
    const opener = sum(pairs.map(([opening, second]) => opening + 1 - second));
    console.log(
      `${rule.name}: ${2 * pairCount} games against itself with no fault; the opener scored ${opener}`,
    );
  }
  if (only !== 'self') {
    const pairs = await playPairs(rule, true);
    report(rule.name, pairs);
    all.push(...pairs);
  }
}
if (all.length > 0 && report('in all', all) < TARGET) process.exitCode = 1;
await Promise.all(engines.map((engine) => engine.close()));
