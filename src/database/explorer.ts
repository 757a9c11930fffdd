import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Move, Point } from '../game/types.js';
import type { Label } from '../record/record.js';
import type { Database } from './database.js';
import { type PositionEntry, readEntry } from './entries.js';
import { PositionKey } from './key.js';
import { knowledgeOf, ownLinesOf } from './knowledge.js';
import type { Sql } from './store.js';
import { finalValue, type Value, valueBefore } from './value.js';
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

/** What is known of a position, in any orientation and move order. */
export function explore(database: Database, game: Game): Exploration {
  return database.transaction((sql) => {
    const counts = visitCounts(sql, PositionKey.of(game));
    const { entry, children } = knowledgeOf(sql, game);
    const { value = NO_VALUE, comment, labels, lines } = entry;
    const kept = children.map(({ point }) => point);
    const named = [...lines.map(({ moves }) => moves[0]), ...labels.map(({ point }) => point)];
    const isKept = (point: Point): boolean => kept.some((other) => samePoint(other, point));
    const proposed = [...named.filter(isKept), ...lines.map(({ moves }) => moves[0]), ...kept];
    const moves = alikeMoves(game, counts, proposed).map((alike) => nextMove(sql, game, alike, entry));
    return {
      ...statisticsOf(counts),
      ...value,
      comment,
      labels,
      line: lines[0]?.moves ?? [],
      moves: moves.sort((a, b) => b.games - a.games || (b.score ?? -1e9) - (a.score ?? -1e9)),
    };
  });
}

/** Moves that lead to one position. The first is the one to show. */
interface AlikeMoves {
  readonly after: Game;
  readonly moves: Move[];
  readonly counts: VisitCount[];
}

function alikeMoves(game: Game, counts: readonly VisitCount[], proposed: readonly Point[]): AlikeMoves[] {
  const played = new Map<string, { move: Move; counts: VisitCount[] }>();
  for (const count of counts) {
    if (!count.move) continue;
    const name = JSON.stringify(count.move);
    const group = played.get(name) ?? { move: count.move, counts: [] };
    group.counts.push(count);
    played.set(name, group);
  }
  const mostPlayed = [...played.values()].sort((a, b) => gamesIn(b.counts) - gamesIn(a.counts));
  const byPosition = new Map<number, AlikeMoves>();
  for (const { move, counts } of [...mostPlayed, ...proposed.map((move) => ({ move, counts: [] }))]) {
    if (game.whyIllegal(move)) continue;
    const after = game.play(move);
    const { hash } = PositionKey.of(after);
    const alike = byPosition.get(hash) ?? { after, moves: [], counts: [] };
    alike.moves.push(move);
    alike.counts.push(...counts);
    byPosition.set(hash, alike);
  }
  return [...byPosition.values()];
}

function nextMove(
  sql: Sql,
  game: Game,
  { after, moves, counts }: AlikeMoves,
  entry: PositionEntry,
): NextMove {
  const value = finalValue(after) ?? readEntry(sql, PositionKey.of(after))?.value;
  const isAmongMoves = (point: Point): boolean =>
    moves.some((move) => move !== 'pass' && samePoint(move, point));
  const label = entry.labels.find(({ point }) => isAmongMoves(point));
  // The position after the move may have nothing kept, where a line of this one still tells its worth.
  const { moves: _, ...ofLine } = ownLinesOf(entry).find((line) => isAmongMoves(line.moves[0])) ?? {
    ...NO_VALUE,
    moves,
  };
  return {
    move: moves[0],
    ...statisticsOf(counts),
    ...(value ? valueBefore(value, game) : ofLine),
    label: label?.text ?? null,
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
