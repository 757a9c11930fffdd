/** Writes what a search, the solver or a person has found. */

import { isAmong } from '../engine/fallback.js';
import type { Solution, SolveOptions } from '../engine/solving/solve-types.js';
import type { AnalyseOptions, Analysis } from '../engine/types.js';
import { Game } from '../game/game.js';
import { opponent } from '../game/sides.js';
import type { Point } from '../game/types.js';
import type { Database } from './database.js';
import { BLANK_ENTRY, keepPath, mergeEntry, type PositionEntry, readEntry, writeEntry } from './entries.js';
import { nextHashes } from './hash.js';
import { PositionKey } from './key.js';
import { bestFirst, knowledgeOf, lineAt, plainLine, type ValuedLine, valuedLines } from './knowledge.js';
import type { Sql } from './store.js';
import { provenValue, searchedValue, valueAfter } from './value.js';
import { withFreeOpening } from './variant.js';

/**
 * Each line gives a value to the position after its first stone. The position itself gets one only if no
 * move is unaccounted for: each that the search left out must have a kept value.
 */
export function keepAnalysis(
  database: Database,
  game: Game,
  { lines, depth, mate }: Pick<Analysis, 'lines' | 'depth' | 'mate'>,
  { only, exclude = [] }: Pick<AnalyseOptions, 'only' | 'exclude'> = {},
): void {
  if (depth === 0 && mate === null) return;
  const found = valuedLines(lines, depth);
  database.transaction((sql) => {
    keepPath(sql, game);
    const afters = found.map((line) => keepFirstStone(sql, game, line));
    const { childLines } = knowledgeOf(sql, game);
    const leftOut = exclude.filter((point) => game.allows(point)).map((point) => lineAt(childLines, point));
    const isWhole = (!only || standForAll(game, only)) && game.restrictions().length === 0;
    const isCovered = leftOut.every((line): line is ValuedLine => line !== undefined && !line.bound);
    mergeEntry(sql, PositionKey.of(game), isWhole && isCovered ? entryOf(found, leftOut) : {});
    passProofsUp(sql, [...afters.filter((_, index) => found[index].proven), game]);
  });
}

/** A win is kept along its whole line. That there is none is kept only if no limit on its length was set. */
export function keepSolution(
  database: Database,
  given: Game,
  solution: Solution,
  options: SolveOptions,
): void {
  const { result, moves } = solution;
  const isWin = result === 'win' && moves.length > 0;
  if (!isWin && !(result === 'none' && isOpenQuestion(options))) return;
  const game = options.threat || options.defend ? given.skipTurn() : given;
  if (game.restrictions().length > 0) return;
  database.transaction((sql) => {
    keepPath(sql, game);
    mergeEntry(sql, PositionKey.of(game), { solutions: { [options.mode]: moves } });
    if (isWin) keepWinningLine(sql, game, moves);
  });
}

/** Whether the solver was free to use any move, and any number of them. */
export function isOpenQuestion({ depth, only, exclude }: SolveOptions): boolean {
  return depth === undefined && !only && !exclude?.length;
}

/** A person's word replaces what is kept, whatever the evidence. */
export function editEntry(
  database: Database,
  game: Game,
  edit: (entry: PositionEntry) => Partial<PositionEntry>,
): void {
  database.transaction((sql) => {
    const key = PositionKey.of(game);
    const entry = readEntry(sql, key) ?? BLANK_ENTRY;
    keepPath(sql, game);
    writeEntry(sql, key, { ...entry, ...edit(entry) });
    passProofsUp(sql, [game]);
  });
}

/** Whether every move is one of these points, or a mirror image of one. */
function standForAll(game: Game, points: readonly Point[]): boolean {
  const moves = nextHashes(game).filter(({ point }) => game.allows(point));
  const covered = new Set(moves.filter(({ point }) => isAmong(point, points)).map(({ hash }) => hash));
  return moves.every(({ hash }) => covered.has(hash));
}

/** Of the moves left out, only those that rank among the lines found are known to be among the best. */
function entryOf(found: readonly ValuedLine[], leftOut: readonly ValuedLine[]): Partial<PositionEntry> {
  const { score: least, depth: searched } = found[found.length - 1];
  const lines = [...found, ...leftOut.filter(({ score }) => score > least)].sort(bestFirst);
  const depth = Math.min(searched, ...leftOut.filter(({ proven }) => !proven).map((line) => line.depth));
  return { value: searchedValue(lines[0], depth), lines: lines.map(plainLine) };
}

function keepFirstStone(sql: Sql, game: Game, { moves: [stone, ...moves], ...value }: ValuedLine): Game {
  const after = game.play(stone);
  const next = valueAfter(value, game);
  const lines = moves.length > 0 ? [{ moves, score: next.score, mate: next.mate }] : [];
  mergeEntry(sql, PositionKey.of(after), { value: next, lines });
  return after;
}

function keepWinningLine(sql: Sql, start: Game, line: readonly Point[]): void {
  let game = start;
  for (const [index, stone] of line.entries()) {
    const moves = line.slice(index);
    const value = provenValue(game.toMove === start.toMove ? 'win' : 'loss', moves.length);
    mergeEntry(sql, PositionKey.of(game), { value, lines: [plainLine({ ...value, moves })] });
    game = game.play(stone);
  }
  passProofsUp(sql, [start]);
}

/** Settles each of `starts` from its children, and then every kept position that a proof leads back to. */
function passProofsUp(sql: Sql, starts: readonly Game[]): void {
  const waiting = new Map(starts.map((game) => [PositionKey.of(game).hash, game]));
  for (const [hash, game] of waiting) {
    waiting.delete(hash);
    const key = PositionKey.of(game);
    const before = readEntry(sql, key)?.value;
    const { entry } = knowledgeOf(sql, game);
    writeEntry(sql, key, entry);
    const { proven, mate } = entry.value ?? {};
    if (!proven || !(starts.includes(game) || proven !== before?.proven || mate !== before?.mate)) continue;
    for (const parent of parentsOf(sql, game)) {
      const { hash } = PositionKey.of(parent);
      if (!waiting.has(hash)) waiting.set(hash, parent);
    }
  }
}

/** The position before the last move, and each kept one that has one stone fewer: any order may lead here. */
function parentsOf(sql: Sql, game: Game): Game[] {
  const { rule, size, toMove, previous } = game;
  const setup = game.toSetup();
  const isMidTurn = game.stonesLeft < rule.stonesPerTurn;
  const mover = isMidTurn ? toMove : opponent(toMove);
  const others = setup[mover]
    .map((stone) => setup[mover].filter((other) => other !== stone))
    .map((stones) => ({ ...setup, [mover]: stones, toMove: mover, stonesLeft: isMidTurn ? 2 : 1 }))
    .filter((earlier) => readEntry(sql, new PositionKey(game, earlier)))
    .map((earlier) => Game.start(withFreeOpening(rule), size, earlier));
  return previous ? [previous, ...others] : others;
}
