/** The peak memory of one brain that plays both sides of many games, in every rule and on many boards, with pondering. */

import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { turnsOf } from '../src/arena/players/driver.js';
import { print } from '../src/cli/common/output.js';
import { wholeNumber } from '../src/cli/common/values.js';
import { Game } from '../src/game/game.js';
import { pick, seededRandom } from '../src/game/random.js';
import { RULES } from '../src/game/rules.js';
import { nearbyPoints } from '../src/play/balance.js';
import { CoordinateFormat, startLine } from '../src/protocol/gomocup/wire.js';
import { LEAST_MEMORY_MB } from '../src/protocol/memory.js';
import type { Stone } from '../src/protocol/stone-list.js';
import { askTurn, launch, OWN_BRAIN } from './brain-process.js';

const SIZES = [
  [9, 9],
  [15, 15],
  [19, 19],
  [20, 20],
  [30, 12],
  [59, 59],
].map(([width, height]) => ({ width, height }));
const OPENING_STONES = 3;
const MOST_STONES = 60;
/** Now and then the opponent thinks this long, so that pondering runs deep. */
const LONG_THOUGHT_MS = 500;
const GAMES_PER_LONG_THOUGHT = 50;
/** A long turn changes the size of the table, so these take turns. */
const TURN_LIMITS_MS = [5000, 300_000];
const GAMES_PER_TURN_LIMIT = 40;

const program = new Command('memory')
  .argument('[command...]', 'the brain to measure', OWN_BRAIN)
  .option('--limit <mb>', 'max_memory; by default 128 MB, and then the least', wholeNumber(1))
  .option('--games <n>', 'by default 2000 under 128 MB, and 200 under any other limit', wholeNumber(1))
  .option('--nodes <n>', 'nodes for a turn', wholeNumber(1), 300)
  .option('--threads <n>', 'threads asked for', wholeNumber(1), 1)
  .parse();
const flags = program.opts<{ limit?: number; games?: number; nodes: number; threads: number }>();

const random = seededRandom(1);

function randomStart(): Game {
  let game = Game.start(pick(random, RULES), pick(random, SIZES));
  while (game.moveCount < OPENING_STONES) game = game.play(pick(random, nearbyPoints(game, 3)));
  return game;
}

function stonesOf(game: Game): Stone[] {
  return turnsOf(game).flatMap(({ side, points }) =>
    points.map((point): Stone => ({ point, owner: side === game.toMove ? 'us' : 'them' })),
  );
}

async function peakMb(limitMb: number, games: number): Promise<number> {
  const brain = await launch(program.processedArgs[0]);
  const peak = (): number => brain.peakMemory() / 2 ** 20;
  brain.tap = (direction, line) => direction === '<' && line.startsWith('MESSAGE') && print(line);
  const info = {
    max_memory: limitMb * 2 ** 20,
    max_node: flags.nodes,
    thread_num: flags.threads,
    pondering: 1,
  };
  brain.send(Object.entries(info).map(([key, value]) => `INFO ${key} ${value}`));
  for (let number = 1; number <= games; number++) {
    let game = randomStart();
    const coordinates = new CoordinateFormat(game.size);
    const turnMs = TURN_LIMITS_MS[Math.floor(number / GAMES_PER_TURN_LIMIT) % TURN_LIMITS_MS.length];
    brain.send([startLine(game.size), `INFO rule_name ${game.rule.name}`, `INFO timeout_turn ${turnMs}`]);
    for (let turn = 0; !game.result && game.moveCount < MOST_STONES; turn++) {
      game = game.playAll(coordinates.points(await askTurn(brain, coordinates.boardLines(stonesOf(game)))));
      if (turn === 0 && number % GAMES_PER_LONG_THOUGHT === 0) await sleep(LONG_THOUGHT_MS);
    }
    if (number % Math.ceil(games / 10) === 0 || number === games)
      print(`max_memory ${limitMb} MB, ${number} games: peak ${peak().toFixed(1)} MB`);
  }
  const last = peak();
  await brain.quit('END');
  if (last === 0) throw new Error('only Linux tells the peak memory of a process');
  return last;
}

for (const limitMb of flags.limit ? [flags.limit] : [128, LEAST_MEMORY_MB]) {
  if ((await peakMb(limitMb, flags.games ?? (limitMb === 128 ? 2000 : 200))) > limitMb) process.exitCode = 1;
}
