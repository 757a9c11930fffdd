import { joinBytes } from '../formats/bytes.js';
import type { RapfiRecord } from '../formats/rapfi/layout.js';
import { fitsRapfi, rapfiPieces } from '../formats/rapfi/write.js';
import { sgfPieces } from '../formats/sgf/write.js';
import { libraryPieces } from '../formats/write.js';
import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { RENJU } from '../game/rules.js';
import type { GameRecord } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { allPositions, type KeptPosition } from './all-positions.js';
import type { Database } from './database.js';
import { ExportTree, type TreeWalk } from './export-tree.js';
import { asksForGames, type GameFilter } from './game-filter.js';
import { gameIds, gameRecord, gameSgf } from './games.js';
import { HashSet } from './hash-set.js';
import { KeptHashes } from './kept-hashes.js';
import { gameOfRow, PositionKey, setupOf } from './key.js';
import { readSummary } from './knowledge.js';
import { isKept } from './positions.js';
import { toRapfi } from './rapfi.js';
import type { Sql } from './store.js';
import { keptVariants, parseVariant, type Variant, variantName } from './variant.js';
import { walkBranch } from './walk.js';

export type ExportFormat = keyof typeof EXPORTERS;

export interface ExportReport {
  readonly games: number;
  readonly positions: number;
  /** What the format had no place for, in words. */
  readonly notes: readonly string[];
}

export interface Export extends ExportReport {
  readonly content: string | Uint8Array;
}

export interface PlannedExport extends ExportReport {
  /** They are made as they are asked for, which must be in the transaction that planned them. */
  readonly pieces: Iterable<string> | Iterable<Uint8Array>;
}

const PROGRESS_STEP = 10_000;
const GAMES_A_PIECE = 256;

const EXPORTERS = { rapfi: exportRapfi, renlib: exportRenLib, sgf: exportSgf };

/** With a position: its games, and the kept positions that follow it. A filter on games alone leaves positions out. */
export function planExport(
  database: Database,
  format: ExportFormat,
  filter: GameFilter = {},
  onProgress?: (positions: number) => void,
): PlannedExport {
  let done = 0;
  const onNode = (): void => {
    if (++done % PROGRESS_STEP === 0) onProgress?.(done);
  };
  const planned = database.read((sql) =>
    EXPORTERS[format](database, filter, { sql, kept: new KeptHashes(sql), written: new HashSet(), onNode }),
  );
  if (planned.games + planned.positions > 0) return planned;
  throw new InputError([`${database.name}: there is nothing to export`, ...planned.notes].join('; '));
}

/** All at once, for a host that has no file to write to. */
export function exportDatabase(database: Database, format: ExportFormat, filter?: GameFilter): Export {
  return database.read(() => {
    const { pieces, ...report } = planExport(database, format, filter);
    const all = [...pieces];
    return { ...report, content: format === 'sgf' ? all.join('') : joinBytes(all as Uint8Array[]) };
  });
}

/** In no order, and each once. */
export function* chosenPositions(sql: Sql, filter: GameFilter): Generator<KeptPosition> {
  const { position } = filter;
  const variant = position ?? filter.variant;
  if (asksForGames(filter)) return;
  // Every position follows the empty board, even one that no kept moves lead to.
  if (position && (position.moveCount > 0 || position.setup)) {
    const plain = parseVariant(variantName(position));
    for (const { setup, key, summary, isRepeat } of walkBranch(sql, position))
      if (summary && !isRepeat) yield { ...plain, setup, key, summary };
    return;
  }
  for (const kept of allPositions(sql)) if (!variant || kept.key.variant === variantName(variant)) yield kept;
}

/** With the kept positions on the way to a chosen one, without which a window could not lead there. */
export function* branchWithStem(sql: Sql, filter: GameFilter): Generator<KeptPosition> {
  yield* chosenPositions(sql, filter);
  if (asksForGames(filter)) return;
  for (let game = filter.position?.previous; game?.previous; game = game.previous) {
    const key = PositionKey.of(game);
    const summary = readSummary(sql, key);
    if (summary) yield { ...parseVariant(key.variant), setup: game.toSetup(), key, summary };
  }
}

/** The file begins with the count of its records, so the positions are gone through twice. */
function exportRapfi(database: Database, filter: GameFilter, { sql, onNode }: TreeWalk): PlannedExport {
  let [positions, unfit] = [0, 0];
  for (const position of branchWithStem(sql, filter)) {
    onNode();
    if (fitsRapfi(position)) positions++;
    else unfit++;
  }
  function* records(): Generator<RapfiRecord> {
    for (const { rule, size, setup, summary } of branchWithStem(sql, filter)) {
      const { comment, labels } = summary;
      if (fitsRapfi({ rule, size, setup })) yield { rule, size, setup, comment, labels, ...toRapfi(summary) };
    }
  }
  const notes = [
    ...leftOut(gameIds(database, filter).length, 'game', "Rapfi's database holds only positions"),
    ...leftOut(unfit, 'position', 'Rapfi has no key for that rule, board or count of stones'),
  ];
  return { pieces: rapfiPieces(positions, records()), games: 0, positions, notes };
}

/** One tree of one rule, in which the games are lines like any other. */
function exportRenLib(database: Database, filter: GameFilter, walk: TreeWalk): PlannedExport {
  const fitting = keptVariants(database).filter(({ size }) => size.width === 15 && size.height === 15);
  const given = filter.position ?? filter.variant;
  const variant = given ?? fitting[0] ?? { rule: RENJU, size: RENJU.size };
  const { tree, positions, unreached } = treeOf(variant, filter, walk);
  const ids = gameIds(database, { ...filter, variant });
  const games = ids.filter((id) =>
    tree.addLine(replayRecord(gameRecord(database, id), { keepAfterEnd: true }).game),
  ).length;
  const hasOthers = !given && keptVariants(database).length > Math.min(1, fitting.length);
  const notes = [
    ...(hasOthers
      ? [`a library has one rule and a 15x15 board: this one holds only ${variantName(variant)}`]
      : []),
    ...(games > 0 ? ["a library keeps games' moves, but not their players or results"] : []),
    ...leftOut(ids.length - games, 'game', 'a library has one starting position'),
    ...leftOut(unreached.length, 'position', 'no order of moves was found'),
  ];
  return { pieces: libraryPieces(tree.record), games, positions, notes };
}

/** The games as they were imported, and then a tree of each rule's kept positions. */
function exportSgf(database: Database, filter: GameFilter, walk: TreeWalk): PlannedExport {
  const ids = gameIds(database, filter);
  const given = filter.position ?? filter.variant;
  const records: GameRecord[] = [];
  let positions = 0;
  for (const variant of given ? [given] : keptVariants(database)) {
    const found = treeOf(variant, filter, walk);
    if (found.positions > 0) records.push(found.tree.record);
    positions += found.positions + found.unreached.length;
    for (const key of found.unreached) {
      if (walk.written.has(key.hash)) continue;
      const start = gameOfRow(key);
      const tree = new ExportTree(start, walk);
      tree.addBranch(start);
      records.push(tree.record);
    }
  }
  function* pieces(): Generator<string> {
    for (let start = 0; start < ids.length; start += GAMES_A_PIECE) {
      const some = ids.slice(start, start + GAMES_A_PIECE);
      yield some.map((id) => gameSgf(database, id)).join('');
    }
    for (const record of records) yield* sgfPieces(record);
  }
  return { pieces: pieces(), games: ids.length, positions, notes: [] };
}

interface FoundTree {
  readonly tree: ExportTree;
  /** How many kept positions the tree holds. */
  readonly positions: number;
  readonly unreached: readonly PositionKey[];
}

function treeOf(variant: Variant, filter: GameFilter, walk: TreeWalk): FoundTree {
  const { rule, size } = parseVariant(variantName(variant));
  const start = Game.start(rule, size, filter.position?.setup);
  const { written } = walk;
  const tree = new ExportTree(start, walk);
  if (!asksForGames(filter)) tree.addBranch(filter.position ?? start);

  // The walk from a position has met all that follows it.
  if (filter.position && filter.position.moveCount > 0 && written.size > 1)
    return {
      tree,
      positions: written.size - Number(!isKept(walk.sql, PositionKey.of(filter.position))),
      unreached: [],
    };

  let count = 0;
  const strays: PositionKey[] = [];
  for (const { key } of chosenPositions(walk.sql, { ...filter, variant })) {
    count++;
    if (!written.has(key.hash)) strays.push(key);
  }
  strays.sort((a, b) => a.stones.length - b.stones.length);
  for (const { hash, stones } of strays) if (!written.has(hash)) tree.addStones(setupOf(stones));
  const unreached = strays.filter(({ hash }) => !written.has(hash));
  return { tree, positions: count - unreached.length, unreached };
}

function leftOut(count: number, noun: string, reason: string): string[] {
  return count === 0 ? [] : [`${count} ${count === 1 ? `${noun} is` : `${noun}s are`} left out: ${reason}`];
}
