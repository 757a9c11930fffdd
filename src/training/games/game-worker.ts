// What a local runner's threads run.
import { DEFAULT_HASH_MB } from '../../engine/engine.js';
import { parseWeights, type Weights } from '../../eval/weights.js';
import { parseRule } from '../../game/rules.js';
import { loadKernels, loadWeights } from '../../hosts/assets.js';
import type { SelfPlayGame } from '../self-play-game.js';
import { InProcessPlayer } from './in-process-player.js';
import type { Delivery, WeightsFiles } from './local-runner.js';
import type { PairOrder, PlayedPair, SelfPlayOrder } from './orders.js';
import { pairFrom } from './pair.js';
import { selfPlayGame } from './self-play.js';

/** A table that stays in the cache serves a few thousand nodes a turn best. */
const SELF_PLAY_TABLE_BYTES = 2 ** 19;
/** Under a clock the table is that of a match, or its size and its cache misses would count for too little. */
const PAIR_TABLE_BYTES = { nodes: 2 ** 21, clock: DEFAULT_HASH_MB * 2 ** 20 };

const selfPlayer = new InProcessPlayer(loadKernels(), SELF_PLAY_TABLE_BYTES);
const pairPlayers = new Map<string, InProcessPlayer>();
const parsed = new Map<string, Weights>();

function weightsOf(fingerprint: string, files: WeightsFiles): Weights {
  for (const known of parsed.keys()) if (!files.has(known)) parsed.delete(known);
  const weights =
    parsed.get(fingerprint) ?? parseWeights(new Uint8Array(files.get(fingerprint) ?? []), fingerprint);
  parsed.set(fingerprint, weights);
  return weights;
}

export function playGame({ order: { settings, number }, files }: Delivery<SelfPlayOrder>): SelfPlayGame {
  const rule = parseRule(settings.rule);
  selfPlayer.enter(settings.weights ? weightsOf(settings.weights, files) : loadWeights(rule));
  return selfPlayGame(selfPlayer, rule, settings.size, settings, settings.seed * 2 ** 32 + number);
}

export function playPair({
  order: { rule, size, seed, contenders },
  files,
}: Delivery<PairOrder>): PlayedPair {
  const participants = contenders.map(({ weights, margins, allowance }, index) => {
    const limit = 'nodes' in allowance ? 'nodes' : 'clock';
    const player =
      pairPlayers.get(limit + index) ?? new InProcessPlayer(loadKernels(), PAIR_TABLE_BYTES[limit]);
    pairPlayers.set(limit + index, player);
    player.enter(weightsOf(weights, files), margins);
    return { player, allowance };
  });
  return pairFrom(participants, parseRule(rule), size, seed);
}

// piscina loads the default export before it takes any task.
export default playGame;
