/** Where the games of a match start. */

import { createHash } from 'node:crypto';
import { Engine } from '../../engine/engine.js';
import type { Game } from '../../game/game.js';
import { formatMoves } from '../../game/notation.js';
import { proposedStones } from '../../game/opening-rules.js';
import { seededRandom, shuffled } from '../../game/random.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import { OpeningMaker } from './balanced.js';
import { checkProposals } from './checks.js';

export interface OpeningSource {
  /** Tells a resumed match whether its openings are still the same. */
  readonly identity: string;
  /** The moves that a round's games start from. */
  forRound(round: number, signal: AbortSignal): string | Promise<string>;
  close?(): Promise<void>;
}

/** Little, because this search shares the machine with games on the clock. */
const RANDOM_OPENING_NODES = 30_000;

export const EMPTY_BOARD: OpeningSource = { identity: 'none', forRound: () => '' };

/** In order, or shuffled by a seed. A match that is longer than the list starts it again. */
export function listedOpenings(games: readonly Game[], seed?: number): OpeningSource {
  checkProposals(games);
  const listed = games.map((game) => formatMoves(game.moves, game.size));
  const lines = seed === undefined ? listed : shuffled(seededRandom(seed), listed);
  return {
    identity: createHash('sha256').update(lines.join('\n')).digest('hex').slice(0, 16),
    forRound: (round) => lines[round % lines.length],
  };
}

/** They are at least as long as a swap rule's proposal. */
export function randomOpenings(start: Game, length: number, seed = 0): OpeningSource {
  const stones = Math.max(length, proposedStones(start.rule.opening));
  const engine = new Engine(nodeThreads, { hash: 1 });
  const maker = new OpeningMaker(engine, start, { seed, nodes: RANDOM_OPENING_NODES });
  const make = async (round: number, signal: AbortSignal): Promise<string> => {
    const { game } = await maker.make(round, stones, signal);
    return formatMoves(game.moves, game.size);
  };
  // One engine makes them all, so each waits for the one before.
  let latest = Promise.resolve('');
  return {
    identity: `${stones} random stones, seed ${seed}`,
    forRound(round: number, signal: AbortSignal): Promise<string> {
      latest = latest.then(() => make(round, signal));
      return latest;
    },
    close: () => engine.close(),
  };
}
