/** A position as people are shown it: our conclusion and the sources' claims and notes, side by side. */

import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Point } from '../game/types.js';
import { evidenceOf, readConclusion } from './conclusions.js';
import { BLANK_ENTRY, type Entry } from './entry.js';
import { type Evidence, lineAt } from './evidence.js';
import { PositionKey } from './key.js';
import { type Child, readChildren, readEntry } from './positions.js';
import type { Sql } from './store.js';
import { finalValue, type Value, type ValuedLine, valueBefore, valueToShow } from './value.js';

export interface Summary extends Pick<Entry, 'labels' | 'mark'> {
  readonly comment: string;
  readonly value?: Value;
  /** Our best line. */
  readonly line: readonly Point[];
}

export interface KnownMove {
  readonly point: Point;
  /** For the side that plays it. */
  readonly value?: Value;
  /** Of the position after it. */
  readonly after: Summary;
}

export interface Knowledge extends Summary {
  readonly evidence: Evidence;
  /** Mirror images included. Those that our lines name come first. */
  readonly moves: readonly KnownMove[];
}

export const BLANK_SUMMARY: Summary = summaryOf(BLANK_ENTRY);

/** Undefined if the position is not kept. */
export function readSummary(sql: Sql, key: PositionKey): Summary | undefined {
  const entry = readEntry(sql, key);
  return entry && summaryOf(entry, readConclusion(sql, key));
}

export function summaryOf({ claim, comments, labels, mark }: Entry, conclusion?: ValuedLine): Summary {
  const comment = comments.join('\n');
  return { value: valueToShow(conclusion, claim), line: conclusion?.moves ?? [], comment, labels, mark };
}

export function knowledgeOf(sql: Sql, game: Game): Knowledge {
  const children = readChildren(sql, game);
  const evidence = evidenceOf(sql, game, children);
  const summary = summaryOf(readEntry(sql, PositionKey.of(game)) ?? BLANK_ENTRY, evidence.conclusion);
  const knownMove = (point: Point, child?: Child): KnownMove[] => {
    const entry = child && readEntry(sql, child.key);
    const line = lineAt(evidence.lines, point);
    const value = valueToShow(line, entry?.claim && valueBefore(entry.claim, game));
    return entry || line ? [{ point, value, after: summaryOf(entry ?? BLANK_ENTRY) }] : [];
  };
  const childAt = (point: Point): Child | undefined => children.find((each) => samePoint(each.point, point));
  const moves = [
    ...evidence.lines.flatMap(({ moves: [point] }) => knownMove(point, childAt(point))),
    ...children.flatMap((child) =>
      lineAt(evidence.lines, child.point) ? [] : knownMove(child.point, child),
    ),
  ];
  return { ...summary, value: finalValue(game) ?? summary.value, evidence, moves };
}
