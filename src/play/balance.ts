import { analysisOf, isScored, isSearched, unscored } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { isAmong } from '../engine/fallback.js';
import { requestFor } from '../engine/request.js';
import { Deadline, now } from '../engine/time.js';
import type { AnalyseOptions, Analysis, Finding, Patience } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { centreOf, distance } from '../game/geometry.js';
import { pick, type Random, seededRandom, shuffled } from '../game/random.js';
import { SIDES } from '../game/sides.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import { informed } from './informed.js';

/** How far from the stones a balancing stone may stand. */
const REACH = 3;
const RANDOM_PAIRS = 120;
const FIRST_ROUND_NODES = 200;
/** Each round keeps one candidate in this many, and searches it this many times as long. */
const NARROWING = 3;
const FINALISTS = 3;
const MAX_ROUNDS = 16;

export interface BalanceOptions extends AnalyseOptions, Patience {
  /** The score to come nearest to, for the side to move; 0 by default. */
  readonly target?: number;
}

interface Candidate {
  readonly stones: readonly Point[];
  readonly game: Game;
}

interface Rated extends Candidate {
  /** From the stones onwards, for the side that places the first of them. */
  readonly line: Line;
  readonly depth: number;
  readonly drawRate?: number | null;
}

/**
 * The next one or two stones that leave the game most even, as the `best` of an analysis. Many candidates
 * get a short search each, and the most even go on to longer ones. The time counts from this call.
 */
export function balance(
  engine: Engine,
  game: Game,
  count: 1 | 2,
  options: BalanceOptions = {},
): Promise<Finding> {
  return informed(options, (limits) => narrowDown(engine, game, count, limits), isScored);
}

async function narrowDown(
  engine: Engine,
  game: Game,
  count: 1 | 2,
  options: BalanceOptions,
): Promise<Finding> {
  const startedAt = now();
  const { only } = requestFor(game, options);
  const { seed, lines = 1, nodes: nodeLimit = Infinity, depth: depthLimit = Infinity } = options;
  const deadline = new Deadline(options.timeMs, options.signal);
  let nodes = 0;

  async function search(
    position: Game,
    limit: number,
    choice?: AnalyseOptions,
  ): Promise<Finding | undefined> {
    if (nodes >= nodeLimit || deadline.signal.aborted) return undefined;
    const limits = { nodes: Math.min(limit, nodeLimit - nodes), depth: options.depth, seed };
    const analysis = await deadline.race(
      engine.analyse(position, { ...limits, ...choice, signal: deadline.signal }),
    );
    nodes += analysis?.nodes ?? 0;
    return analysis;
  }

  function report(ranked: readonly Rated[]): Analysis {
    const best = ranked.slice(0, lines).map(({ line }) => line);
    const [{ depth, drawRate }] = ranked;
    const result = { lines: best, depth, drawRate, nodes, timeMs: now() - startedAt };
    return { ...analysisOf(game, result), best: ranked[0].stones };
  }

  try {
    const strongest = await search(game, FIRST_ROUND_NODES * 10, { only, exclude: options.exclude });
    const choice = { ...options, only };
    let field = candidates(game, count, choice, strongest?.best[0], seededRandom(seed ?? 0));
    let ranked: Rated[] = [];
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const rated: Rated[] = [];
      let tried = 0;
      for (const candidate of field) {
        const analysis = await search(candidate.game, FIRST_ROUND_NODES * NARROWING ** round);
        if (!analysis) break;
        tried++;
        if (isSearched(analysis)) rated.push(rate(game, candidate, analysis));
      }
      // The field is in order of promise, so most of a round says more than all of the one before.
      if (ranked.length === 0 || rated.length * 2 > field.length)
        ranked = rated.toSorted(byNearnessTo(options.target ?? 0));
      if (tried < field.length || ranked[0]?.depth >= depthLimit) break;
      if (ranked.length === 0) continue;
      options.onProgress?.(report(ranked));
      field = ranked.slice(0, Math.max(FINALISTS, lines, Math.ceil(ranked.length / NARROWING)));
    }
    return ranked.length > 0 ? report(ranked) : unscored(field[0].stones);
  } finally {
    deadline.release();
  }
}

/** The points that the game allows within `reach` of a stone or, where there are none, of the centre. */
export function nearbyPoints(game: Game, reach: number): Point[] {
  const stones = SIDES.flatMap((side) => game.stones(side));
  const anchors = stones.length > 0 ? stones : [centreOf(game.size)];
  const isNear = (point: Point): boolean => anchors.some((anchor) => distance(point, anchor) <= reach);
  const near = game
    .grid()
    .pointsWith('empty')
    .filter((point) => isNear(point) && game.allows(point));
  return near.length > 0 ? near : game.legalPoints();
}

/** Where one side is far ahead only the strongest stone can restore the balance, so it leads the field. */
function candidates(
  game: Game,
  count: 1 | 2,
  { only, exclude }: AnalyseOptions,
  strongest: Point | undefined,
  random: Random,
): Candidate[] {
  const open = (points: readonly Point[]): Point[] =>
    shuffled(
      random,
      points.filter((point) => !isAmong(point, exclude)),
    );
  const near = nearbyPoints(game, REACH);
  const usual = only?.filter((point) => isAmong(point, near)) ?? near;
  const others = open(only && (usual.length === 0 || only.length <= near.length) ? only : usual);
  const firsts = strongest ? [strongest, ...others.filter((point) => !isAmong(point, [strongest]))] : others;

  const root = { stones: [], game };
  const singles = firsts.flatMap((stone) => extended(root, stone));
  let field = singles;
  if (count === 2 && singles.length > 0) {
    const seconds = open(nearbyPoints(singles[0].game, REACH));
    const sampled = Array.from({ length: RANDOM_PAIRS }, () =>
      extended(pick(random, singles), pick(random, seconds)),
    );
    field = distinct([...seconds.flatMap((stone) => extended(singles[0], stone)), ...sampled.flat()]);
  }
  if (field.length === 0) throw new InputError('every stone that could be played ends the game');
  return field;
}

/** The candidate with one more stone, or nothing if that stone is not allowed or ends the game. */
function extended({ stones, game }: Candidate, stone: Point | undefined): Candidate[] {
  const next = stone && game.allows(stone) ? game.play(stone) : undefined;
  return stone && next && !next.result ? [{ stones: [...stones, stone], game: next }] : [];
}

function distinct(field: readonly Candidate[]): Candidate[] {
  return [...new Map(field.map((candidate) => [JSON.stringify(candidate.stones), candidate])).values()];
}

function rate(game: Game, candidate: Candidate, { lines: [reply], depth, drawRate }: Analysis): Rated {
  const { stones } = candidate;
  const sign = candidate.game.toMove === game.toMove ? 1 : -1;
  const mate = reply.mate && sign * (reply.mate + Math.sign(reply.mate) * stones.length);
  const line = { moves: [...stones, ...reply.moves], score: sign * reply.score || 0, mate };
  return { ...candidate, line, depth, drawRate };
}

function byNearnessTo(target: number): (a: Rated, b: Rated) => number {
  return (a, b) => Math.abs(a.line.score - target) - Math.abs(b.line.score - target);
}
