import { starterWeights } from '../eval/starter.js';
import type { Weights } from '../eval/weights.js';
import { parseRule } from '../game/rules.js';
import { loadKernels, loadWeights } from '../hosts/assets.js';
import type { PlayedGame } from './data-file.js';
import { SelfPlayer } from './self-play.js';
import { type SelfPlayOrder, STARTER } from './self-play-job.js';

export interface SelfPlayTask {
  readonly order: SelfPlayOrder;
  readonly weightsFile: string | undefined;
}

const player = new SelfPlayer(loadKernels());
const starters = new Map<string, Weights>();

export default function playGame({ order: { settings, number }, weightsFile }: SelfPlayTask): PlayedGame {
  const rule = parseRule(settings.rule);
  if (weightsFile === STARTER && !starters.has(rule.name)) starters.set(rule.name, starterWeights(rule));
  const weights = starters.get(rule.name) ?? loadWeights(rule, weightsFile);
  return player.play(rule, settings.size, weights, settings.nodes, settings.seed * 2 ** 32 + number);
}
