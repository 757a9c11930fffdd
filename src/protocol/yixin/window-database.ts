import { existsSync } from 'node:fs';
import type { Database } from '../../database/database.js';
import { deletePosition, pruneBranch } from '../../database/deletion.js';
import { asComments, BLANK_ENTRY, type Entry } from '../../database/entry.js';
import { editEntry, keepAnalysis } from '../../database/keep.js';
import { PositionKey } from '../../database/key.js';
import {
  BLANK_SUMMARY,
  type KnownMove,
  knowledgeOf,
  readSummary,
  type Summary,
} from '../../database/knowledge.js';
import { preparationIn } from '../../database/preparation.js';
import { fromRapfi, type RapfiValue, toRapfi } from '../../database/rapfi.js';
import { valueAfter } from '../../database/value.js';
import { isSearched } from '../../engine/analysis.js';
import { isAmong } from '../../engine/fallback.js';
import type { AnalyseOptions, Preparation } from '../../engine/types.js';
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
import { intendedPath, newDatabasePath } from './window-paths.js';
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

/** The database as Yixin-Board sees it. Every change is on the disk at once, so there is nothing to save. */
export class WindowDatabase {
  private path = DEFAULT_FILE;
  private opened: Database | undefined;
  private toldFault: string | undefined;
  private latestSearch: Parameters<Preparation['keep']> | undefined;

  readonly preparation: Preparation = {
    recall: (game, options) => this.asking((known) => known.recall(game, options)),
    fourths: (game) => this.asking((known) => known.fourths(game)) ?? [],
    fifths: (game, count, limits) => this.asking((known) => known.fifths(game, count, limits)),
    keep: (...search) => {
      this.latestSearch = search;
    },
  };

  constructor(private readonly window: Window) {}

  chooseExisting(path: string): void {
    if (!this.opened || path !== this.path) this.opened = this.open(path, false);
    this.path = path;
  }

  /** Rapfi's file is only read: the database is a copy beside it. */
  async choose(given: string): Promise<void> {
    this.tell(`LOAD START ${printable(given)}`);
    try {
      const path = intendedPath(given);
      let own = existsSync(path) ? path : newDatabasePath(path);
      if (existsSync(path) && !isSqliteFile(path)) own = (await this.files()).copyOfRapfi(path);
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
    const { labels = [], moves = [] } = this.existing?.read((sql) => knowledgeOf(sql, game)) ?? {};
    const points = new Map<string, { child: Summary; text: string }>();
    const rowAt = (point: Point): { child: Summary; text: string } => {
      const place = this.window.coordinates.numbers(point).join(' ');
      const row = points.get(place) ?? { child: BLANK_SUMMARY, text: '' };
      points.set(place, row);
      return row;
    };
    for (const { point, value, after } of moves)
      rowAt(point).child = { ...after, value: value && valueAfter(value, game) };
    for (const { point, text } of labels) rowAt(point).text = printable(text);
    const rows = Array.from(
      points,
      ([place, { child, text }]) =>
        `${place} ${packedTag(child)} ${numbersOf(child)} ${Number(child.comment !== '')} ${text}`,
    );
    this.tell('REFRESH', ...rows, 'DONE');
  }

  tellValue(game: Game): void {
    const entry = this.summaryOf(game);
    const label = entry && toRapfi(entry).label;
    this.tell(
      entry ? `ONE ${label ? label.charCodeAt(0) : -1} ${numbersOf(entry)} ${tagOf(entry)}` : 'ONE 0 0 0 0',
    );
  }

  tellComment(game: Game): void {
    const entry = this.summaryOf(game);
    this.tell(`TEXT ${quotation((entry?.comment ?? '').split('\n').map(printable).join('\n'))}`);
  }

  /** Taking away a label takes away the mate that it stood for. */
  editValue(game: Game, changes: Partial<RapfiValue>): void {
    const shown = this.summaryOf(game) ?? BLANK_SUMMARY;
    const isWithdrawn =
      changes.label !== undefined && shown.value?.outcome && toRapfi(shown).label !== changes.label;
    const { claim, mark } = fromRapfi('person', {
      ...toRapfi(isWithdrawn ? BLANK_SUMMARY : shown),
      ...changes,
    });
    // A mark alone is no word on the value.
    const isOnlyMark =
      Object.keys(changes).length === 1 && changes.label !== undefined && !claim?.outcome && !isWithdrawn;
    this.replace(game, isOnlyMark ? { mark } : { claim, mark });
    this.tellValue(game);
  }

  editComment(game: Game, comment: string): void {
    this.replace(game, { comments: asComments(comment.trim()) });
  }

  /** `7,7 text`, or the point alone to clear its text. */
  editLabel(game: Game, words: string): void {
    const [place, text] = splitWord(words);
    const point = this.window.coordinates.point(place);
    const placeOf = (other: Point): number | undefined =>
      game.whyIllegal(other) ? undefined : PositionKey.of(game.play(other)).hash;
    const isSame = (other: Point): boolean =>
      samePoint(other, point) || (placeOf(other) ?? -1) === placeOf(point);
    const cleared = ({ labels }: Entry): Pick<Entry, 'labels'> => ({
      labels: labels.filter((label) => !isSame(label.point)),
    });
    editEntry(
      this.writable,
      game,
      ({ labels }) => ({ labels: text ? [...labels, { point, text }] : labels }),
      cleared,
    );
  }

  editMark(game: Game, mark: string): void {
    this.replace(game, { mark });
  }

  deleteOne(game: Game): void {
    deletePosition(this.writable, game);
  }

  deleteAfter(game: Game, filter: string): void {
    const { isDoomed, searchesOn } = parseDeletion(filter);
    this.window.tell([`Positions deleted: ${pruneBranch(this.writable, game, isDoomed, searchesOn)}`]);
    this.tellMoves(game);
  }

  obeyingMarks(game: Game, options: AnalyseOptions): AnalyseOptions {
    const moves = this.tellingFaults(() => this.existing?.read((sql) => knowledgeOf(sql, game).moves));
    return moves ? obeyingMarks(game, moves, options) : options;
  }

  /** For after the reply, since the disk may be slow and the clock is running. */
  keepSearchOf(game: Game): void {
    const [searched, found, asked] = this.latestSearch ?? [];
    this.latestSearch = undefined;
    if (searched === game && isSearched(found) && !this.isReadOnly)
      this.tellingFaults(() => keepAnalysis(this.writable, game, found, asked));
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

  private summaryOf(game: Game): Summary | undefined {
    return this.existing?.read((sql) => readSummary(sql, PositionKey.of(game)));
  }

  /** The window shows what all sources say as one, so the person's edit of that replaces it for them all. */
  private replace(game: Game, parts: Partial<Pick<Entry, 'claim' | 'mark' | 'comments'>>): void {
    const blanks = Object.fromEntries(
      Object.keys(parts).map((part) => [part, BLANK_ENTRY[part as keyof Entry]]),
    );
    editEntry(
      this.writable,
      game,
      () => parts,
      () => blanks,
    );
  }

  private asking<T>(question: (known: Preparation) => T): T | undefined {
    return this.tellingFaults(() => this.existing && question(preparationIn(this.existing)));
  }

  /** A fault of the database never costs the move: it is told once, and the search goes on without. */
  private tellingFaults<T>(work: () => T): T | undefined {
    try {
      const result = work();
      this.toldFault = undefined;
      return result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error.message !== this.toldFault)
        this.window.tell([printable(`The database is passed over: ${error.message}`)]);
      this.toldFault = error.message;
      return undefined;
    }
  }

  private tell(...replies: string[]): void {
    this.window.tell(replies.map((reply) => `DATABASE ${reply}`));
  }
}

/** A search shuns the moves marked `x`, unless no other is left, and a turn is chosen among those marked `!`. */
function obeyingMarks(game: Game, moves: readonly KnownMove[], options: AnalyseOptions): AnalyseOptions {
  const isFree = (point: Point): boolean => game.allows(point) && !isAmong(point, options.exclude);
  const marked = (mark: string): Point[] =>
    moves.filter(({ point, after }) => after.mark === mark && isFree(point)).map(({ point }) => point);
  const [forced, barred] = [marked('!'), marked('x')];
  if (forced.length > 0 && !options.lines) return { ...options, only: forced };
  const bars =
    barred.length > 0 && game.legalPoints().some((point) => isFree(point) && !isAmong(point, barred));
  return bars ? { ...options, exclude: [...(options.exclude ?? []), ...barred] } : options;
}
