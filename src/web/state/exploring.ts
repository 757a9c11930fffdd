import { computed, effect, signal, untracked } from '@preact/signals';
import { asAssumed } from '../../database/assumed-variant.js';
import type { Repertoire } from '../../database/explorer.js';
import type { ExportFormat } from '../../database/export.js';
import type { ListedGame } from '../../database/games.js';
import type { ImportReport } from '../../database/import.js';
import type { Import } from '../../database/imports.js';
import type { Removal } from '../../database/removal.js';
import type { Variant } from '../../database/variant.js';
import type { OpeningAnalysis } from '../../engine/opening-worth.js';
import type { ReadOptions } from '../../formats/collection.js';
import { Game } from '../../game/game.js';
import { distinctPoints } from '../../game/offers.js';
import type { DatabaseClient } from '../../hosts/web-database/client.js';
import type { KeptSearch, Survey } from '../../hosts/web-database/kept-database.js';
import { GameTree } from '../../record/tree.js';
import { type Analysing, shortWorth } from './analysing.js';
import type { AppState } from './app-state.js';
import type { Download } from './files.js';
import type { Suggestion } from './mode.js';
import { causeOf } from './notices.js';
import { openGame } from './open-game.js';
import type { Solving } from './solving.js';
import { Studying } from './studying.js';

export type ExportChoice = ExportFormat | 'tessera';

const GAMES_LISTED = 30;
const MOVES_DRAWN = 12;

const EXPORT_NAMES: Readonly<Record<ExportChoice, string>> = {
  tessera: 'tessera.tdb',
  rapfi: 'rapfi.db',
  renlib: 'database.lib',
  sgf: 'database.sgf',
};

/** The Explore tab: what the browser's database knows of the position shown. The database starts when first asked. */
export class Exploring extends Studying {
  /** Whose games are counted and listed. */
  readonly repertoire = signal<Repertoire>({});
  /** Goes up just before a listed game takes the place of the one shown, to which Back should then lead. */
  readonly departures = signal(0);
  readonly fault = signal<string | undefined>(undefined);
  private readonly latest = signal<{ game: Game; survey: Survey } | undefined>(undefined);
  /** How many games are listed, once more have been asked for at this position. */
  private readonly listed = signal<{ game: Game; count: number } | undefined>(undefined);
  /** Goes up with each change to the database. */
  private readonly changes = signal(0);
  /** The latest finding for each position. One that is overtaken before its turn is never written. */
  private readonly unkept = new Map<object, (database: DatabaseClient) => Promise<void>>();
  private writing: Promise<void> = Promise.resolve();
  private client: Promise<DatabaseClient> | undefined;

  constructor(
    state: AppState,
    analyse: Analysing,
    solve: Solving,
    private readonly startDatabase: () => Promise<DatabaseClient>,
  ) {
    super(state);
    const keeps = computed(() => state.tab.value === 'explore' || state.preferences.value.keepsAll);
    effect(() => {
      if (state.tab.value !== 'explore') return;
      void this.changes.value;
      void this.look(state.game, chosen(this.repertoire.value), this.listedCount);
    });
    effect(() => {
      const { game, analysis } = analyse.latest.value ?? {};
      // Under `+points` the lines are ranked by the margin, which is no value of the position.
      if (game && analysis && !game.rule.points && keeps.peek())
        this.keep(game, (database) => database.keepAnalyses(searchesOf(game, analysis)));
    });
    effect(() => {
      const { game, asked, solution } = solve.finding.value ?? {};
      if (game && asked && solution && keeps.peek())
        this.keep(asked, (database) =>
          database.keepSolution(game.position, { ...solution, proof: undefined }, asked),
        );
    });
  }

  get survey(): Survey | undefined {
    const latest = this.latest.value;
    return latest?.game === this.state.game ? latest.survey : undefined;
  }

  /** The kept value of each known move, or else a dot. */
  get candidates(): Suggestion[] {
    const moves = (this.survey?.exploration.moves ?? []).slice(0, MOVES_DRAWN);
    const best = Math.max(...moves.map(({ score }) => score ?? -Infinity));
    return moves.flatMap(({ move: point, score, mate, claimed }): Suggestion[] => {
      if (point === 'pass') return [];
      return [
        {
          point,
          text: score === null ? '•' : claimed ? `${claimed[0].toUpperCase()}?` : shortWorth({ score, mate }),
          look: score === best ? 'best' : undefined,
        },
      ];
    });
  }

  listMore(): void {
    this.listed.value = { game: this.state.game, count: 2 * this.listedCount };
  }

  retry(): void {
    this.client = undefined;
    this.fault.value = undefined;
    this.changes.value++;
  }

  /** Resolves once the file's games and positions are kept. One that names no rule gets the board's. */
  async import(
    file: { readonly name: string; readonly content: Uint8Array },
    options: ReadOptions,
    onProgress: (soFar: ImportReport) => void,
  ): Promise<ImportReport> {
    const reading = { ...options, assumed: [asAssumed(this.state.game)] };
    const report = await (await this.database).import(file.name, file.content, reading, onProgress);
    this.changes.value++;
    return report;
  }

  async imports(): Promise<Import[]> {
    return (await this.database).imports();
  }

  async undoImport(id: number): Promise<Removal> {
    const removal = await (await this.database).undoImport(id);
    this.changes.value++;
    return removal;
  }

  async export(format: ExportChoice): Promise<Download> {
    await this.writing;
    const { content, notes } = await (await this.database).export(format);
    return { name: EXPORT_NAMES[format], content, remark: notes.map((note) => `Note: ${note}.`).join(' ') };
  }

  /** As it was played, after as many moves as the board shows now. */
  async openGame({ id }: ListedGame): Promise<void> {
    const [sgf, { readSgf }] = await Promise.all([
      (await this.database).sgfOf(id),
      import('../../formats/sgf/read.js'),
    ]);
    const tree = GameTree.open(readSgf(sgf, {})[0]()).moveBy(this.state.game.moveCount);
    this.departures.value++;
    this.state.open(openGame(tree), 'explore');
  }

  openBoard({ rule, size }: Variant): void {
    this.state.open(openGame(GameTree.of(Game.start(rule, size))), 'explore');
  }

  private get database(): Promise<DatabaseClient> {
    this.client ??= this.startDatabase();
    return this.client;
  }

  private get listedCount(): number {
    const listed = this.listed.value;
    return listed?.game === this.state.game ? listed.count : GAMES_LISTED;
  }

  private async look(game: Game, repertoire: Repertoire, limit: number): Promise<void> {
    try {
      const database = await this.database;
      if (game !== this.state.game) return;
      this.latest.value = { game, survey: await database.survey(game.position, repertoire, limit) };
    } catch (error) {
      this.fault.value = causeOf(error);
    }
  }

  private keep(subject: object, write: (database: DatabaseClient) => Promise<void>): void {
    if (untracked(() => this.fault.value)) return;
    this.unkept.set(subject, write);
    this.writing = this.writing
      .then(async () => {
        const latest = this.unkept.get(subject);
        if (!this.unkept.delete(subject)) return;
        await latest?.(await this.database);
        this.changes.value++;
      })
      .catch((error) => {
        this.fault.value = causeOf(error);
      });
  }
}

/** A side counts only with a player. */
function chosen({ player, side, since, until }: Repertoire): Repertoire {
  return { ...(player?.trim() && { player, side }), since, until };
}

/** The lines of a table of fourths are valued under the opening rule, so it is the searches behind it that are kept. */
function searchesOf(game: Game, { fourths, ...found }: OpeningAnalysis): KeptSearch[] {
  if (!fourths) return [{ position: game.position, found, asked: {} }];
  return fourths.map(({ move, search }) => {
    const after = game.play(move);
    return {
      position: after.position,
      found: search,
      asked: { only: distinctPoints(after), lines: search.lines.length },
    };
  });
}
