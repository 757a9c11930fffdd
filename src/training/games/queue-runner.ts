// Both ends of training through a queue. Weights travel once, by the queue's shelf.
import { QueueRunner } from '../../arena/queue/client.js';
import type { JobKind, JobRunner, Service } from '../../arena/queue/runner.js';
import { encodeWeights, fingerprintOf, parseWeights, type Weights } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import { parseRule } from '../../game/rules.js';
import { readWeights } from '../../hosts/assets.js';
import { namedWeights, STARTER } from '../named-weights.js';
import type { SelfPlayGame } from '../self-play-game.js';
import type { GameRunner } from './game-runner.js';
import { LocalGameRunner } from './local-runner.js';
import { PAIR_JOB, type PairOrder, type PlayedPair, SELF_PLAY_JOB, type SelfPlayOrder } from './orders.js';

function shelfName(fingerprint: string): string {
  return `weights:${fingerprint}`;
}

export class QueueGameRunner implements GameRunner {
  private constructor(
    readonly concurrency: number,
    private readonly games: QueueRunner<SelfPlayOrder, SelfPlayGame>,
    private readonly pairs: QueueRunner<PairOrder, PlayedPair>,
  ) {}

  static async connect(url: string, concurrency: number): Promise<QueueGameRunner> {
    const games = await QueueRunner.connect(url, SELF_PLAY_JOB);
    return new QueueGameRunner(concurrency, games, games.alsoFor(PAIR_JOB));
  }

  workerCount(): Promise<number> {
    return this.games.workerCount();
  }

  async offer(weights: Weights): Promise<string> {
    const fingerprint = fingerprintOf(weights);
    await this.games.shelve(shelfName(fingerprint), encodeWeights(weights));
    return fingerprint;
  }

  playGame(order: SelfPlayOrder, signal: AbortSignal): Promise<SelfPlayGame> {
    return this.games.run(order, signal);
  }

  playPair(order: PairOrder, signal: AbortSignal): Promise<PlayedPair> {
    return this.pairs.run(order, signal);
  }

  close(): Promise<void> {
    return this.games.close();
  }
}

async function fetchWeights(url: string, fingerprint: string): Promise<Weights> {
  const queue = await QueueRunner.connect(url, PAIR_JOB);
  const bytes = await queue.shelved(shelfName(fingerprint)).finally(() => queue.close());
  if (!bytes) throw new InputError(`the queue no longer holds the weights ${fingerprint}`);
  return parseWeights(bytes, `the queue's weights ${fingerprint}`);
}

/** What a worker does for training. `weightsName` serves the self-play that names no weights. */
export function trainingServices(url: string, threads: number, weightsName?: string): Service[] {
  if (weightsName !== undefined && weightsName !== STARTER) readWeights(weightsName);
  const runner = new LocalGameRunner(threads);
  const ownByRule = new Map<string, string>();

  async function ownWeights(rule: string): Promise<string> {
    const known = ownByRule.get(rule);
    if (known && runner.knows(known)) return known;
    const fingerprint = await runner.offer(namedWeights(parseRule(rule), weightsName));
    ownByRule.set(rule, fingerprint);
    return fingerprint;
  }

  async function obtain(fingerprints: readonly (string | undefined)[]): Promise<void> {
    for (const name of fingerprints)
      if (name && !runner.knows(name)) await runner.offer(await fetchWeights(url, name));
  }

  async function playGame({ settings, number }: SelfPlayOrder, signal: AbortSignal): Promise<SelfPlayGame> {
    await obtain([settings.weights]);
    const weights = settings.weights ?? (await ownWeights(settings.rule));
    return runner.playGame({ settings: { ...settings, weights }, number }, signal);
  }

  async function playPair(order: PairOrder, signal: AbortSignal): Promise<PlayedPair> {
    await obtain(order.contenders.map(({ weights }) => weights));
    return runner.playPair(order, signal);
  }

  function service<Input, Output>(
    kind: JobKind<Input, Output>,
    run: JobRunner<Input, Output>['run'],
  ): Service {
    return { kind, runner: { run, close: () => runner.close() } };
  }
  return [service(SELF_PLAY_JOB, playGame), service(PAIR_JOB, playPair)];
}
