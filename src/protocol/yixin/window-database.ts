import { existsSync } from 'node:fs';
import { pruneBranch } from '../../database/branch.js';
import type { Database } from '../../database/database.js';
import { BLANK_ENTRY, deleteEntry, type PositionEntry, readEntry } from '../../database/entries.js';
import { editEntry, keepAnalysis } from '../../database/keep.js';
import { PositionKey } from '../../database/key.js';
import { type Knowledge, knowledgeOf, ownLinesOf } from '../../database/knowledge.js';
import { fromRapfi, type RapfiValue, toRapfi } from '../../database/rapfi.js';
import { Recall } from '../../database/recall.js';
import { valueAfter } from '../../database/value.js';
import type { AnalyseOptions, Analysis } from '../../engine/types.js';
import { printable } from '../../formats/printable.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { samePoint } from '../../game/geometry.js';
import type { Point } from '../../game/types.js';
import { isSqliteFile, openDatabase } from '../../hosts/database.js';
import { splitWord } from '../dialect.js';
import type { CoordinateFormat } from '../gomocup/wire.js';
import type { Settings } from '../settings.js';
import { numbersOf, packedTag, parseDeletion, tagOf } from './database-text.js';
import type { WindowFiles } from './window-files.js';
import { quotation } from './wire.js';

/** What the database needs of the conversation. */
export interface Window {
  readonly coordinates: CoordinateFormat;
  readonly brain: { readonly settings: Settings };
  tell(messages: readonly string[]): void;
}

/** In the folder where the window runs us. It is made when there is first something to keep. */
const DEFAULT_FILE = 'tessera.tdb';
/** The clock may be running, so another process is not waited for long. */
const PATIENCE_MS = 300;

const NOTHING_KNOWN: Knowledge = { entry: BLANK_ENTRY, children: [], childLines: [] };

/** The database as Yixin-Board sees it. Every change is on the disk at once, so there is nothing to save. */
export class WindowDatabase {
  private path = DEFAULT_FILE;
  private opened: Database | undefined;

  constructor(private readonly window: Window) {}

  /** Rapfi's file is only read: the database is a copy beside it. */
  async choose(path: string): Promise<void> {
    this.tell(`LOAD START ${printable(path)}`);
    try {
      const isOurs = !existsSync(path) || isSqliteFile(path);
      const own = isOurs ? path : (await this.files()).copyOfRapfi(path);
      this.opened = existsSync(own) ? this.open(own, !this.isReadOnly) : undefined;
      this.path = own;
    } finally {
      this.tell('LOAD DONE');
    }
  }

  /** The readers and writers of other formats are large, and most windows never need them. */
  async files(): Promise<WindowFiles> {
    const { WindowFiles } = await import('./window-files.js');
    return new WindowFiles(this, (messages) => this.window.tell(messages.map(printable)));
  }

  tellSaved(): void {
    this.tell(`SAVE START ${printable(this.path)}`, 'SAVE DONE');
  }

  check(): void {
    this.existing?.check();
    this.window.tell([printable(`No damage was found in ${this.path}`)]);
  }

  tellMoves(game: Game): void {
    const { entry, children } = this.knowledgeOf(game);
    const points = new Map<string, { child: PositionEntry; text: string }>();
    const rowAt = (point: Point): { child: PositionEntry; text: string } => {
      const place = this.window.coordinates.numbers(point).join(' ');
      const row = points.get(place) ?? { child: BLANK_ENTRY, text: '' };
      points.set(place, row);
      return row;
    };
    for (const child of children) rowAt(child.point).child = child.entry;
    for (const { point, text } of entry.labels) rowAt(point).text = printable(text);
    for (const line of ownLinesOf(entry)) {
      const row = rowAt(line.moves[0]);
      if (!row.child.value) row.child = { ...row.child, value: valueAfter(line, game) };
    }
    const rows = Array.from(
      points,
      ([place, { child, text }]) =>
        `${place} ${packedTag(child)} ${numbersOf(child)} ${Number(child.comment !== '')} ${text}`,
    );
    this.tell('REFRESH', ...rows, 'DONE');
  }

  tellValue(game: Game): void {
    const entry = this.existing?.transaction((sql) => readEntry(sql, PositionKey.of(game)));
    const label = entry && toRapfi(entry).label;
    this.tell(
      entry ? `ONE ${label ? label.charCodeAt(0) : -1} ${numbersOf(entry)} ${tagOf(entry)}` : 'ONE 0 0 0 0',
    );
  }

  tellComment(game: Game): void {
    const entry = this.existing?.transaction((sql) => readEntry(sql, PositionKey.of(game)));
    this.tell(`TEXT ${quotation((entry?.comment ?? '').split('\n').map(printable).join('\n'))}`);
  }

  /** Taking away a label takes away the mate that it stood for. */
  editValue(game: Game, changes: Partial<RapfiValue>): void {
    this.edit(game, (entry) => {
      const isWithdrawn =
        changes.label !== undefined && entry.value?.proven && toRapfi(entry).label !== changes.label;
      const kept = toRapfi(isWithdrawn ? BLANK_ENTRY : entry);
      return { ...fromRapfi({ ...kept, ...changes }), lines: [] };
    });
    this.tellValue(game);
  }

  editComment(game: Game, comment: string): void {
    this.edit(game, () => ({ comment: comment.trim() }));
  }

  /** `7,7 text`, or the point alone to clear its text. */
  editLabel(game: Game, words: string): void {
    const [place, text] = splitWord(words);
    const point = this.window.coordinates.point(place);
    const placeOf = (other: Point): number | undefined =>
      game.whyIllegal(other) ? undefined : PositionKey.of(game.play(other)).hash;
    const isSame = (other: Point): boolean =>
      samePoint(other, point) || (placeOf(other) ?? -1) === placeOf(point);
    this.edit(game, ({ labels }) => ({
      labels: [...labels.filter((label) => !isSame(label.point)), ...(text ? [{ point, text }] : [])],
    }));
  }

  editMark(game: Game, mark: string): void {
    this.edit(game, () => ({ mark }));
  }

  deleteOne(game: Game): void {
    this.writable.transaction((sql) => deleteEntry(sql, PositionKey.of(game)));
  }

  deleteAfter(game: Game, filter: string): void {
    const { isDoomed, searchesOn } = parseDeletion(filter);
    this.window.tell([`Positions deleted: ${pruneBranch(this.writable, game, isDoomed, searchesOn)}`]);
    this.tellMoves(game);
  }

  /** A fault of the database never costs the move: it is told, and the search goes on without. */
  recall(game: Game, options: AnalyseOptions): Recall | undefined {
    return this.tellingFaults(() => this.existing && new Recall(this.existing, game, options));
  }

  keep(game: Game, analysis: Analysis, options: AnalyseOptions): void {
    if (this.isReadOnly) return;
    this.tellingFaults(() => keepAnalysis(this.writable, game, analysis, options));
  }

  private get isReadOnly(): boolean {
    return this.window.brain.settings.databaseReadOnly ?? false;
  }

  private get existing(): Database | undefined {
    if (!this.opened && existsSync(this.path)) this.opened = this.open(this.path, !this.isReadOnly);
    return this.opened;
  }

  get required(): Database {
    if (!this.existing) throw new InputError(`${this.path}: nothing is kept yet`);
    return this.existing;
  }

  get writable(): Database {
    if (this.isReadOnly) throw new InputError('the database is set to read-only');
    this.opened ??= this.open(this.path, true);
    return this.opened;
  }

  open(path: string, create: boolean): Database {
    return openDatabase(path, { create, patienceMs: PATIENCE_MS });
  }

  private knowledgeOf(game: Game): Knowledge {
    return this.existing?.transaction((sql) => knowledgeOf(sql, game)) ?? NOTHING_KNOWN;
  }

  private edit(game: Game, change: (entry: PositionEntry) => Partial<PositionEntry>): void {
    editEntry(this.writable, game, change);
  }

  private tellingFaults<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.window.tell([printable(`The database is passed over: ${error.message}`)]);
      return undefined;
    }
  }

  private tell(...replies: string[]): void {
    this.window.tell(replies.map((reply) => `DATABASE ${reply}`));
  }
}
