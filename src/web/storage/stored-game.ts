/** An open game as plain data for the store, and back. */

import { linkOf } from '../../formats/link.js';
import { openingName } from '../../game/named-openings.js';
import { formatSize } from '../../game/notation.js';
import { colourName, SIDES } from '../../game/sides.js';
import { restoreGame, savedGame } from '../../play/saved-game.js';
import { type GameRecord, mainMoves, type Route } from '../../record/record.js';
import { GameTree } from '../../record/tree.js';
import type { Tab } from '../state/app-state.js';
import { isBlank, type OpenGame, type Version } from '../state/open-game.js';
import type { StoredGame } from './game-row.js';

/** A game, and the tab that it was left in. */
export interface Shown {
  readonly game: OpenGame;
  readonly tab: Tab;
}

interface PlainVersion<Record = GameRecord> {
  readonly edit: string;
  readonly record: Record;
  readonly route: Route;
  /** Where the variation that is followed ends. */
  readonly lineEnd: Route;
  readonly live?: unknown;
}

/** Each version names its record by an index. */
export interface StoredState extends Pick<OpenGame, 'name' | 'replaced'> {
  readonly tab: Tab;
  readonly present: PlainVersion<number>;
  readonly past: readonly PlainVersion<number>[];
  readonly future: readonly PlainVersion<number>[];
}

/** The undo history is saved again and again, and a version from the store is replayed only when it is used. */
const PLAIN = new WeakMap<Version, PlainVersion>();

export function toStored({ game, tab }: Shown): StoredGame<StoredState> {
  const { id, tree, live, name, replaced } = game;
  const records: GameRecord[] = [];
  const stored = (version: Version): PlainVersion<number> => {
    const plain = PLAIN.get(version) ?? plainOf(version);
    PLAIN.set(version, plain);
    return { ...plain, record: records.push(plain.record) - 1 };
  };
  const present = stored({ edit: '', tree, live });
  const state = {
    tab,
    name,
    replaced,
    present,
    past: game.past.map(stored),
    future: game.future.map(stored),
  };
  const link = linkOf(tree.here.game);
  return { id, ...describe(game), link, touchedAt: Date.now(), isBlank: isBlank(game), records, state };
}

export function fromStored({ id, records, state }: StoredGame<StoredState>): Shown {
  const { tab, name, replaced } = state;
  const revived = (stored: PlainVersion<number>): Version =>
    versionOf({ ...stored, record: records[stored.record] });
  const { tree, live } = revived(state.present);
  const [past, future] = [state.past.map(revived), state.future.map(revived)];
  return { tab, game: { id, changes: 0, tree, live, past, future, name, replaced } };
}

function plainOf({ edit, tree, live }: Version): PlainVersion {
  const lineEnd = (tree.line.at(-1) ?? tree.here).route;
  return { edit, record: tree.record, route: tree.here.route, lineEnd, live: live && savedGame(live) };
}

function versionOf(plain: PlainVersion): Version {
  const version: Version = {
    edit: plain.edit,
    get tree() {
      return GameTree.open(plain.record).goTo(plain.lineEnd).goTo(plain.route);
    },
    get live() {
      return plain.live ? restoreGame(plain.live) : undefined;
    },
  };
  PLAIN.set(version, plain);
  return version;
}

function describe({ tree, live, name }: OpenGame): { title: string; details: string } {
  const { record } = tree;
  const { rule, size, info, setup } = record;
  const players = live
    ? ([0, 1] as const).map((player) => live.nameOf(player))
    : info.players && SIDES.map((side) => info.players?.[side] || colourName(rule, side));
  const moves = mainMoves(record).length;
  const details = [
    players && name,
    `${rule.name} ${formatSize(size)}`,
    openingName((tree.line.at(-1) ?? tree.here).game),
    `${moves} ${moves === 1 ? 'move' : 'moves'}`,
    live && rule.points && `round ${live.standing.roundsPlayed + 1}`,
    live && live.toAct !== null && 'unfinished',
  ];
  const title = players?.join(' – ') ?? name ?? (setup ? 'A position' : 'Analysis');
  return { title, details: details.filter(Boolean).join(' · ') };
}
