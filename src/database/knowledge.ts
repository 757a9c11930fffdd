/** A position's own entry, read in the light of the positions after it. */

import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { opponent } from '../game/sides.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import { BLANK_ENTRY, type Child, type PositionEntry, readChildren, readEntry } from './entries.js';
import { PositionKey } from './key.js';
import type { Sql } from './store.js';
import { compareEvidence, finalValue, provenValue, searchedValue, type Value, valueBefore } from './value.js';

/** A line with the evidence for its score. */
export interface ValuedLine extends Value {
  readonly moves: readonly Point[];
}

export interface Knowledge {
  readonly entry: PositionEntry;
  readonly children: readonly Child[];
  /** A line for each child that has a value, best first. */
  readonly childLines: readonly ValuedLine[];
}

export function knowledgeOf(sql: Sql, game: Game): Knowledge {
  const children = readChildren(sql, game);
  const childLines = children.flatMap((child) => lineThrough(child, game)).sort(bestFirst);
  const entry = readEntry(sql, PositionKey.of(game)) ?? BLANK_ENTRY;
  return { entry: withProofs(game, entry, childLines), children, childLines };
}

export function valuedLines(lines: readonly Line[], depth: number): ValuedLine[] {
  return lines.map((line) => ({ ...searchedValue(line, depth), moves: line.moves }));
}

/** The lines of the position's own search. */
export function ownLinesOf({ lines, value }: PositionEntry): ValuedLine[] {
  return valuedLines(lines, value?.depth ?? 0);
}

export function plainLine({ moves, score, mate }: Line): Line {
  return { moves, score, mate };
}

export function lineAt<L extends Line>(lines: readonly L[], point: Point): L | undefined {
  return lines.find(({ moves }) => samePoint(moves[0], point));
}

export function bestFirst(a: Value, b: Value): number {
  return b.score - a.score;
}

function lineThrough({ point, game, entry }: Child, before: Game): ValuedLine[] {
  const value = finalValue(game) ?? entry.value;
  return value ? [{ ...valueBefore(value, before), moves: [point, ...(entry.lines[0]?.moves ?? [])] }] : [];
}

/** One winning move proves a win, and a refutation of every move a loss. */
function withProofs(game: Game, entry: PositionEntry, childLines: readonly ValuedLine[]): PositionEntry {
  const refuted = childLines.filter(({ proven }) => proven === 'loss');
  const proof = childLines.find(({ proven }) => proven === 'win') ?? provenLoss(game, refuted);
  if (!proof) return withoutRefuted(entry, refuted);
  const { moves, ...value } = proof;
  if (entry.value && compareEvidence(value, entry.value) <= 0) return entry;
  return { ...entry, value, lines: [plainLine(proof)] };
}

/** A score that rested on a refuted move gives way to the next line's. With none left it is only a bound. */
function withoutRefuted(entry: PositionEntry, refuted: readonly ValuedLine[]): PositionEntry {
  const lines = entry.lines.filter(({ moves, mate }) => mate !== null || !lineAt(refuted, moves[0]));
  if (!entry.value || entry.value.proven || lines.length === entry.lines.length) return entry;
  if (lines[0]?.mate === null) return { ...entry, lines, value: searchedValue(lines[0], entry.value.depth) };
  return { ...entry, lines: [], value: { ...entry.value, bound: 'upper' } };
}

/** The longest defence, if every move that is not refuted leaves the opponent a win in one. */
function provenLoss(game: Game, refuted: readonly ValuedLine[]): ValuedLine | undefined {
  if (refuted.length === 0 || game.restrictions().length > 0) return undefined;
  const enemy = opponent(game.toMove);
  const winsAt = (before: Game, point: Point): boolean =>
    before.toMove === enemy && !before.whyIllegal(point) && before.play(point).result?.winner === enemy;
  const skipped = game.skipTurn();
  const threats = skipped.legalPoints().filter((point) => winsAt(skipped, point));
  const loses = (point: Point): boolean => {
    const after = game.play(point);
    return after.result ? after.result.winner === enemy : threats.some((threat) => winsAt(after, threat));
  };
  if (!game.legalPoints().every((point) => lineAt(refuted, point) || loses(point))) return undefined;
  const [longest] = refuted;
  const stones = longest.mate === null ? null : Math.max(2, -longest.mate);
  return { ...provenValue('loss', stones, longest.depth), moves: longest.moves };
}
