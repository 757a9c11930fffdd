import { isAmong } from '../engine/fallback.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Move, Point } from '../game/types.js';
import type { Label } from '../record/record.js';
import { INFINITE } from '../search/score.js';
import type { Database } from './database.js';
import { firstStones } from './evidence.js';
import { asksForGames, conditionOf, type GameFilter } from './game-filter.js';
import { codeOf, nextHashes } from './hash.js';
import { PositionKey } from './key.js';
import { type Knowledge, knowledgeOf, readSummary } from './knowledge.js';
import { type OpeningTables, underOpeningRule } from './opening-tables.js';
import type { Sql } from './store.js';
import { finalValue, isClaim, type Outcome, type Source, type Value, valueBefore } from './value.js';
import { type GameResult, type VisitCount, visitCounts, visitCountsAmong } from './visits.js';

/** All null where nothing is kept. */
export interface KeptValue {
  readonly source: Source | null;
  readonly score: number | null;
  readonly depth: number | null;
  readonly bound: Value['bound'];
  /** By our own search or solver. */
  readonly proven: Outcome | null;
  readonly mate: number | null;
  /** By a person or a file. */
  readonly claimed: Outcome | null;
  readonly claimedMate: number | null;
}

/** Whose games are counted. */
export type Repertoire = Pick<GameFilter, 'player' | 'side' | 'event' | 'since' | 'until'>;

export interface Statistics {
  /** Games with no result count here, and not under `results`. */
  readonly games: number;
  readonly results: Readonly<Record<GameResult, number>>;
}

/** Its games are those that played it here, and its value is for the side that plays it. */
export type NextMove = Statistics & KeptValue & { readonly move: Move; readonly label: string | null };

export type Exploration = Statistics &
  KeptValue &
  OpeningTables & {
    readonly comment: string;
    readonly labels: readonly Label[];
    /** The kept best line. */
    readonly line: readonly Point[];
    /** The most played first, and then the best. Mirror images count as one move. */
    readonly moves: readonly NextMove[];
  };

const PASS_CODE = -1;

/** What is known of a position, in any orientation and move order. A repertoire lists only the moves played in it. */
export function explore(database: Database, game: Game, repertoire: Repertoire = {}): Exploration {
  return database.read((sql) => {
    const key = PositionKey.of(game);
    const isChosen = asksForGames(repertoire);
    const counts = isChosen
      ? visitCountsAmong(sql, key, conditionOf(sql, repertoire))
      : visitCounts(sql, key);
    const free = knowledgeOf(sql, game);
    const alikes = alikeMoves(game, counts, keptMoves(free));
    const shown = alikes.map(({ moves }) => moves[0]).filter((move) => move !== 'pass');
    const { knowledge, ...tables } = underOpeningRule(sql, game, free, shown);
    const { value, comment, labels, line } = knowledge;
    const moves = alikes
      .map((alike) => nextMove(sql, game, alike, knowledge))
      .filter(({ games }) => games > 0 || !isChosen);
    return {
      ...statisticsOf(counts),
      ...keptValue(value),
      comment,
      labels,
      line,
      moves: moves.sort((a, b) => b.games - a.games || (b.score ?? -INFINITE) - (a.score ?? -INFINITE)),
      ...tables,
    };
  });
}

/** The value that `kept` stands for. */
export function plainValue({ source, score, depth, bound, ...kept }: KeptValue): Value | undefined {
  if (source === null || score === null || depth === null) return undefined;
  return {
    source,
    score,
    depth,
    bound,
    outcome: kept.proven ?? kept.claimed,
    mate: kept.mate ?? kept.claimedMate,
  };
}

function keptValue(value: Value | undefined): KeptValue {
  const { source = null, score = null, depth = null, bound = null } = value ?? {};
  const [claim, proof] = value && isClaim(value) ? [value, undefined] : [undefined, value];
  return {
    ...{ source, score, depth, bound },
    ...{ proven: proof?.outcome ?? null, mate: proof?.mate ?? null },
    ...{ claimed: claim?.outcome ?? null, claimedMate: claim?.mate ?? null },
  };
}

/** Moves that lead to one position. The first is the one to show. */
interface AlikeMoves {
  readonly moves: Move[];
  readonly counts: VisitCount[];
}

/** Of mirror images, one that a line or a label names comes first. */
function keptMoves({ labels, moves, evidence }: Knowledge): Point[] {
  const kept = moves.map(({ point }) => point);
  const named = [
    ...evidence.facts.flatMap(({ lines }) => firstStones(lines)),
    ...labels.map(({ point }) => point),
  ];
  return [...named.filter((point) => point && isAmong(point, kept)), ...kept];
}

function alikeMoves(game: Game, counts: readonly VisitCount[], kept: readonly Point[]): AlikeMoves[] {
  const byMove = new Map<number, AlikeMoves>();
  const countsOf = (move: Move): VisitCount[] => {
    const code = move === 'pass' ? PASS_CODE : codeOf(move);
    const group = byMove.get(code) ?? { moves: [move], counts: [] };
    byMove.set(code, group);
    return group.counts;
  };
  for (const count of counts) if (count.move) countsOf(count.move).push(count);
  for (const point of kept) countsOf(point);

  const hashes = new Map(nextHashes(game).map(({ point, hash }) => [codeOf(point), hash]));
  const byPosition = new Map<number, AlikeMoves>();
  for (const [code, { moves, counts }] of [...byMove].sort(
    ([, a], [, b]) => gamesIn(b.counts) - gamesIn(a.counts),
  )) {
    if (game.whyIllegal(moves[0])) continue;
    const hash = hashes.get(code) ?? PASS_CODE;
    const alike = byPosition.get(hash) ?? { moves: [], counts: [] };
    alike.moves.push(...moves);
    alike.counts.push(...counts);
    byPosition.set(hash, alike);
  }
  return [...byPosition.values()];
}

function nextMove(sql: Sql, game: Game, { moves, counts }: AlikeMoves, knowledge: Knowledge): NextMove {
  const [move] = moves;
  const points = moves.filter((each) => each !== 'pass');
  const after = game.play(move);
  const later =
    finalValue(after) ?? (move === 'pass' ? readSummary(sql, PositionKey.of(after))?.value : undefined);
  const known = knowledge.moves.find(({ point }) => move !== 'pass' && samePoint(point, move));
  return {
    move,
    ...statisticsOf(counts),
    ...keptValue(later ? valueBefore(later, game) : known?.value),
    label: knowledge.labels.find(({ point }) => isAmong(point, points))?.text ?? null,
  };
}

function statisticsOf(counts: readonly VisitCount[]): Statistics {
  const endedIn = (result: GameResult): number => gamesIn(counts.filter((count) => count.result === result));
  const results = { first: endedIn('first'), second: endedIn('second'), draw: endedIn('draw') };
  return { games: gamesIn(counts), results };
}

function gamesIn(counts: readonly VisitCount[]): number {
  return counts.reduce((sum, { games }) => sum + games, 0);
}
