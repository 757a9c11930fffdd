/** Writes what a search or the solver has found, and what a person says. */

import { isAmong } from '../engine/fallback.js';
import type { Solution, SolveOptions } from '../engine/solving/solve-types.js';
import type { AnalyseOptions, Analysis } from '../engine/types.js';
import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import { reconclude } from './conclusions.js';
import type { Database } from './database.js';
import type { Entry } from './entry.js';
import { EVERY_MOVE, type Fact, linesOf, OFFERS, withFact } from './facts.js';
import { PositionKey } from './key.js';
import { changeEveryEntry, changeOwnEntry, isKept, OWN_SHELF } from './positions.js';
import { distinctLines, scopeOf } from './scope.js';
import type { Sql } from './store.js';
import { decidedValue, plainLine, type ValuedLine, valueAfter } from './value.js';

export type Searched = Pick<Analysis, 'lines' | 'depth' | 'mate' | 'nodes' | 'timeMs' | 'drawRate'>;
export type SearchedAmong = Pick<AnalyseOptions, 'only' | 'exclude' | 'lines' | 'distinct'>;

/** Each line is a fact of the position after its move. The whole is one of this position, if it has a scope. */
export function keepAnalysis(
  database: Database,
  game: Game,
  found: Searched,
  asked: SearchedAmong = {},
): void {
  if (found.depth === 0 && found.mate === null) return;
  const { depth, nodes, timeMs, drawRate } = found;
  const excluded = (asked.exclude ?? []).filter((point) => game.allows(point));
  const lines = linesOf({ source: 'search', lines: found.lines, depth });
  // In a turn of two stones, a line is the best for its first stone only if no better pair holds that stone.
  const speaksForStone = ({ moves: [stone] }: ValuedLine, index: number): boolean =>
    game.stonesLeft === 1 ||
    (excluded.length === 0 && !lines.slice(0, index).some(({ moves }) => isAmong(stone, moves.slice(0, 2))));
  const firstSilent = lines.findIndex((line, index) => !speaksForStone(line, index));
  const ranked = firstSilent < 0 ? lines : lines.slice(0, firstSilent);
  const scope = scopeOf(game, asked.only);
  const isDistinct = ranked === lines && (asked.distinct || scope === OFFERS);
  const breadth = isDistinct ? (asked.lines ?? 1) : distinctLines(game, ranked).length;

  database.write((sql) => {
    const afters = lines.flatMap((line, index) =>
      keepLine(sql, game, line, speaksForStone(line, index) || line.outcome === 'win' ? 1 : 2),
    );
    if (scope !== undefined && ranked.length > 0) {
      const effort = { nodes, timeMs: Math.round(timeMs), breadth };
      addFact(sql, game, {
        source: 'search',
        scope,
        excluded,
        lines: ranked.map(plainLine),
        depth,
        effort,
        drawRate,
      });
    }
    reconclude(sql, [...afters, ...keepPath(sql, game)]);
  });
}

/** A win is kept along its whole line. Only an open question's answer is kept as that of its mode. */
export function keepSolution(database: Database, given: Game, solution: Solution, asked: SolveOptions): void {
  const { result, moves } = solution;
  const isWin = result === 'win' && moves.length > 0;
  if (!isWin && !(result === 'none' && isOpenQuestion(asked))) return;
  const game = asked.threat || asked.defend ? given.skipTurn() : given;
  if (game.restrictions().length > 0) return;
  database.write((sql) => {
    if (isOpenQuestion(asked)) {
      changeOwnEntry(sql, PositionKey.of(game), ({ solutions }) => ({
        solutions: { ...solutions, [asked.mode]: moves },
      }));
    }
    reconclude(sql, [...keepWinningLine(sql, game, moves), ...keepPath(sql, game)]);
  });
}

/** Whether the solver was free to use any move, and any number of them. */
export function isOpenQuestion({ depth, only, exclude }: SolveOptions): boolean {
  return depth === undefined && !only && !exclude?.length;
}

/** The positions of the line, the last first. They have yet to be concluded. */
export function keepWinningLine(sql: Sql, start: Game, line: readonly Point[]): Game[] {
  const games: Game[] = [];
  for (let game = start; games.length < line.length; game = game.play(line[games.length - 1])) {
    const moves = line.slice(games.length);
    const value = decidedValue('solver', game.toMove === start.toMove ? 'win' : 'loss', moves.length);
    addFact(sql, game, factOf('solver', { ...value, moves }));
    games.push(game);
  }
  return games.reverse();
}

/**
 * Writes a person's word into the user's own entry. `overrule` takes out of every other source's entry what the
 * person has replaced.
 */
export function editEntry(
  database: Database,
  game: Game,
  edit: (own: Entry) => Partial<Entry>,
  overrule?: (entry: Entry) => Partial<Entry>,
): void {
  database.write((sql) => {
    const key = PositionKey.of(game);
    if (overrule) changeEveryEntry(sql, key, overrule);
    reconclude(sql, keepPath(sql, game));
    changeOwnEntry(sql, key, edit);
  });
}

/** Keeps the position and those on the way to it, so that the explorer leads there. Lists it and the new ones. */
function keepPath(sql: Sql, end: Game): Game[] {
  const path = [end];
  for (let game = end.previous; game; game = game.previous)
    if (!isKept(sql, PositionKey.of(game), OWN_SHELF)) path.push(game);
  for (const game of path) changeOwnEntry(sql, PositionKey.of(game), () => ({}));
  return path;
}

/** Gives the line's value to the position after its first `stones`. Lists the positions on the way, the last first. */
function keepLine(sql: Sql, game: Game, line: ValuedLine, stones: number): Game[] {
  const [stone, ...moves] = line.moves;
  if (!stone) return [];
  const after = game.play(stone);
  const rest = { ...valueAfter(line, game), moves };
  if (stones === 1 && !after.result) addFact(sql, after, factOf('search', rest));
  else changeOwnEntry(sql, PositionKey.of(after), () => ({}));
  return [...(stones > 1 && !after.result ? keepLine(sql, after, rest, stones - 1) : []), after];
}

function factOf(source: Fact['source'], line: ValuedLine): Fact {
  return { source, scope: EVERY_MOVE, excluded: [], lines: [plainLine(line)], depth: line.depth };
}

function addFact(sql: Sql, game: Game, fact: Fact): void {
  changeOwnEntry(sql, PositionKey.of(game), ({ facts }) => ({ facts: withFact(facts, fact) }));
}
