/** A game as it is stored: one row, whose records point into a table of nodes. */

import { parseRule } from '../../game/rules.js';
import type { GameRecord } from '../../record/record.js';
import type { NodeTable } from './node-table.js';

/** What the list of recent games shows. */
export interface RecentGame {
  readonly id: string;
  readonly title: string;
  readonly details: string;
  /** The address of the position shown. */
  readonly link: string;
  /** The address that the game was opened from. */
  readonly firstLink?: string;
  readonly touchedAt: number;
  /** An empty board, which a reload keeps but no list shows. */
  readonly isBlank: boolean;
}

/** `records` are stored by their nodes. `state` is any plain data, and names a record by its index. */
export interface StoredGame<State> extends RecentGame {
  readonly records: readonly GameRecord[];
  /** It can be large, and is written only when it changes. */
  readonly proof?: string;
  readonly state: State;
}

/** A record without its nodes. */
type RecordRow = Omit<GameRecord, 'rule' | 'root'> & { readonly rule: string; readonly root: number };

export interface GameRow<State> extends Omit<StoredGame<State>, 'records'> {
  readonly records: readonly RecordRow[];
}

/** Adds the game's nodes to the table. */
export function rowOf<State>(game: StoredGame<State>, table: NodeTable): GameRow<State> {
  const records = game.records.map((each) => ({ ...each, rule: each.rule.name, root: table.add(each.root) }));
  return { ...game, records };
}

export function gameOfRow<State>(row: GameRow<State>, table: NodeTable): StoredGame<State> {
  const records = row.records.map((each) => ({
    ...each,
    rule: parseRule(each.rule),
    root: table.at(each.root),
  }));
  return { ...row, records };
}
