import { createHash } from 'node:crypto';
import type { OpeningSource } from '../../arena/match/run.js';
import { OpeningMaker } from '../../arena/openings/balanced.js';
import { Engine } from '../../engine/engine.js';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { formatMoves } from '../../game/notation.js';
import { proposedStones } from '../../game/opening-rules.js';
import { seededRandom, shuffled } from '../../game/random.js';
import { FREESTYLE } from '../../game/rules.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import type { MatchFlags } from './match-flags.js';
import { readOpenings } from './opening-files.js';

export interface MatchOpenings {
  /** Gives the match its rule and size. */
  readonly start: Game;
  readonly ruleAssumed: boolean;
  /** Tells a resumed match whether its openings are still the same. */
  readonly identity: string;
  readonly source: OpeningSource;
  readonly close?: () => Promise<void>;
}

/** Little, because this search shares the machine with games on the clock. */
const RANDOM_OPENING_NODES = 30_000;

export async function openingsFor(flags: MatchFlags): Promise<MatchOpenings> {
  if (flags.openings !== undefined) return fromFile(flags.openings, flags);
  const start = Game.start(flags.rule ?? FREESTYLE, flags.size);
  const { randomOpening: stones, seed = 0 } = flags;
  const openings = stones
    ? random(start, Math.max(stones, proposalOf(start)), seed)
    : { identity: 'none', source: (): string => '' };
  return { start, ruleAssumed: !flags.rule, ...openings };
}

/** The protocol cannot ask an engine to finish a proposal, so no opening may stop within one. */
function proposalOf(game: Game): number {
  return proposedStones(game.rule.opening);
}

/** A match that is longer than the file starts it again. */
async function fromFile(path: string, flags: MatchFlags): Promise<MatchOpenings> {
  const positions = await readOpenings(path, flags);
  const short = positions.findIndex(({ game }) => game.moveCount > 0 && game.moveCount < proposalOf(game));
  if (short >= 0) {
    const { game } = positions[short];
    throw new InputError(
      `${path}, opening ${short + 1}: ${game.rule.name} needs at least ${proposalOf(game)} stones`,
    );
  }
  const listed = positions.map(({ game }) => formatMoves(game.moves, game.size));
  const lines = flags.seed === undefined ? listed : shuffled(seededRandom(flags.seed), listed);
  return {
    start: positions[0].game,
    ruleAssumed: positions[0].ruleAssumed,
    identity: createHash('sha256').update(lines.join('\n')).digest('hex').slice(0, 16),
    source: (round) => lines[round % lines.length],
  };
}

function random(start: Game, stones: number, seed: number): Omit<MatchOpenings, 'start' | 'ruleAssumed'> {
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
    source: (round, signal) => {
      latest = latest.then(() => make(round, signal));
      return latest;
    },
    close: () => engine.close(),
  };
}
