import { isAmong } from '../engine/fallback.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Move, Point } from '../game/types.js';
import type { Label } from '../record/record.js';
import { INFINITE } from '../search/score.js';
import type { Database } from './database.js';
import { readEntry } from './entries.js';
import { codeOf, nextHashes } from './hash.js';
import { PositionKey } from './key.js';
import { type Knowledge, knowledgeOf } from './knowledge.js';
import type { Sql } from './store.js';
import { finalValue, searchedValue, type Value, valueBefore } from './value.js';
import { type GameResult, type VisitCount, visitCounts } from './visits.js';

/** All null where nothing is kept. */
export type KeptValue = Value | { readonly [Field in keyof Value]: null };

export interface Statistics {
  /** Games with no result count here, and not under `results`. */
  readonly games: number;
  readonly results: Readonly<Record<GameResult, number>>;
}

/** Its games are those that played it here, and its value is for the side that plays it. */
export type NextMove = Statistics & KeptValue & { readonly move: Move; readonly label: string | null };

export type Exploration = Statistics &
  KeptValue & {
    readonly comment: string;
    readonly labels: readonly Label[];
    /** The kept best line. */
    readonly line: readonly Point[];
    /** The most played first, and then the best. Mirror images count as one move. */
    readonly moves: readonly NextMove[];
  };

const NO_VALUE: KeptValue = { score: null, mate: null, depth: null, proven: null, bound: null };
const PASS_CODE = -1;

/** What is known of a position, in any orientation and move order. */
export function explore(database: Database, game: Game): Exploration {
  return database.transaction((sql) => {
    const counts = visitCounts(sql, PositionKey.of(game));
    const knowledge = knowledgeOf(sql, game);
    const { value = NO_VALUE, comment, labels, lines } = knowledge.entry;
    const moves = alikeMoves(game, counts, keptMoves(knowledge)).map((alike) =>
      nextMove(sql, game, alike, knowledge),
    );
    return {
      ...statisticsOf(counts),
      ...value,
      comment,
      labels,
      line: lines[0]?.moves ?? [],
      moves: moves.sort((a, b) => b.games - a.games || (b.score ?? -INFINITE) - (a.score ?? -INFINITE)),
    };
  });
}

/** Moves that lead to one position. The first is the one to show. */
interface AlikeMoves {
  readonly moves: Move[];
  readonly counts: VisitCount[];
}

/** Of mirror images, one that a line or a label names comes first. */
function keptMoves({ entry, children }: Knowledge): Point[] {
  const kept = children.map(({ point }) => point);
  const labelled = entry.labels.map(({ point }) => point).filter((point) => isAmong(point, kept));
  return [...entry.lines.map(({ moves }) => moves[0]), ...labelled, ...kept];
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

function nextMove(
  sql: Sql,
  game: Game,
  { moves, counts }: AlikeMoves,
  { entry, children }: Knowledge,
): NextMove {
  const [move] = moves;
  const points = moves.filter((each) => each !== 'pass');
  const after = game.play(move);
  const next =
    move === 'pass'
      ? readEntry(sql, PositionKey.of(after))
      : children.find(({ point }) => samePoint(point, move))?.entry;
  const value = finalValue(after) ?? next?.value;
  // The position after the move may have nothing kept, where a line of this one still tells its worth.
  const line = entry.lines.find((each) => isAmong(each.moves[0], points));
  const ofLine = line ? searchedValue(line, entry.value?.depth ?? 0) : NO_VALUE;
  return {
    move,
    ...statisticsOf(counts),
    ...(value ? valueBefore(value, game) : ofLine),
    label: entry.labels.find(({ point }) => isAmong(point, points))?.text ?? null,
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
