import { isSearched } from '../../engine/analysis.js';
import { isAmong } from '../../engine/fallback.js';
import type { Analysis, TurnOptions } from '../../engine/types.js';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { checkSize, isOnBoard } from '../../game/geometry.js';
import { FREESTYLE, STANDARD } from '../../game/rules.js';
import type { Point, Rule, Size } from '../../game/types.js';
import { balance } from '../../play/balance.js';
import type { Brain, Request } from '../brain.js';
import type { Say } from '../dialect.js';
import { checkRoomForDatabase, hasRoomForDatabase } from '../memory.js';
import { type Owner, StoneList } from '../stone-list.js';
import { liveLines } from '../yixin/messages.js';
import type { WindowDatabase } from '../yixin/window-database.js';
import { analysisMessages, faultMessage } from './messages.js';
import { CoordinateFormat } from './wire.js';

/** Stones to add, or the side that we take: `stay` for the side to move, `swap` for the other. */
export type SwapAnswer = readonly Point[] | 'stay' | 'swap';

/** What a Gomocup manager has set up. Whatever is refused leaves the position as it was. */
export class GomocupState {
  /** Yixin-Board has given itself away. */
  isYixin = false;
  /** Points that the manager has barred as our next move. */
  blocked: readonly Point[] = [];
  /** The position of the last command for the database, until the list changes. */
  queried: Game | undefined;
  private windowDatabase: WindowDatabase | undefined;
  private board: { readonly coordinates: CoordinateFormat; list: StoneList } | undefined;

  constructor(
    readonly brain: Brain,
    readonly say: Say,
  ) {}

  get rule(): Rule {
    return this.brain.settings.rule ?? FREESTYLE;
  }

  get coordinates(): CoordinateFormat {
    return this.started.coordinates;
  }

  get list(): StoneList {
    return this.started.list;
  }

  set list(list: StoneList) {
    this.started.list = list;
    this.queried = undefined;
  }

  /** The position that the manager has shown last. */
  get game(): Game {
    return this.queried ?? this.list.game(this.rule, this.list.nextOwner);
  }

  /** Its code loads only now, as the launch is charged to the first move. */
  async database(): Promise<WindowDatabase> {
    checkRoomForDatabase(this.brain.settings);
    this.brain.change({ hasLoadedDatabase: true });
    this.windowDatabase ??= new (await import('../yixin/window-database.js')).WindowDatabase(this);
    return this.windowDatabase;
  }

  /** Gives the brain the database that the settings ask for. One that cannot be opened is refused once. */
  async followDatabaseSettings(): Promise<void> {
    const { brain } = this;
    const { database: path, databaseReadOnly = true } = brain.settings;
    if (path) {
      brain.change({ database: undefined });
      (await this.database()).chooseExisting(path);
      brain.change({ usesDatabase: true, databaseReadOnly });
    }
    const isUsed = brain.settings.usesDatabase && hasRoomForDatabase(brain.settings);
    brain.preparation = isUsed ? (await this.database()).preparation : undefined;
  }

  start(size: Size): void {
    this.board = {
      coordinates: new CoordinateFormat(checkSize(size), this.isYixin),
      list: new StoneList(size),
    };
    this.brain.clock.restart();
  }

  /** The stones of a `BOARD` block. */
  listFrom(lines: readonly string[]): StoneList {
    const { coordinates } = this;
    const list = new StoneList(
      coordinates.size,
      lines.map((line) => coordinates.stone(line)),
    );
    const seen = new Set<string>();
    // A point that a capture freed can be listed again.
    for (const { point } of this.rule.captures ? [] : list.stones) {
      const name = coordinates.format([point]);
      if (seen.has(name)) throw new InputError(`${name}: the point is listed twice`);
      seen.add(name);
    }
    return list;
  }

  /** The stones after a whole turn, which the rule must allow. */
  afterTurn(owner: Owner, turn: readonly Point[]): StoneList {
    const before = this.list.game(this.rule, owner);
    let game = before;
    for (const point of turn) {
      const fault = game.whyIllegal(point);
      if (fault) throw new InputError(`${this.coordinates.format([point])}: ${fault}`);
      game = game.play(point);
    }
    if (turn.length > before.stonesLeft || (turn.length < before.stonesLeft && !game.result))
      throw new InputError(`this turn has ${before.stonesLeft === 1 ? 'one stone' : 'two stones: x,y x,y'}`);
    return this.list.with(owner, turn);
  }

  /** Finds a turn for `mover`, says it, and keeps the list with that turn on it. With `lines`, it analyses. */
  async move(list: StoneList, mover: Owner, request: Request, lines?: number): Promise<void> {
    const { brain } = this;
    const { detail, messages } = brain.settings;
    const game = this.unfinished(list, mover);
    const unprepared = brain.clock.isLow(brain.settings, list.stones.length);
    const database = brain.preparation && !unprepared ? this.windowDatabase : undefined;
    const choice = { lines, exclude: this.exclusions(game), unprepared };
    const onProgress = detail ? (found: Analysis) => this.show(game, found) : undefined;

    this.tell(brain.newNotes());
    const onFault = (fault: unknown): void => this.tell([faultMessage(fault)]);
    const asked: TurnOptions = { ...(database?.obeyingMarks(game, choice) ?? choice), onProgress, onFault };
    const analysis = await (lines
      ? brain.analyse(game, request, asked)
      : brain.chooseTurn(game, request, asked));
    // A quick search can end before its last report arrives.
    if (isSearched(analysis)) this.show(game, analysis);
    if (lines || messages || detail) this.tell(analysisMessages(game, analysis));
    this.say(this.coordinates.format(analysis.best));
    this.list = list.with(mover, analysis.best);
    database?.keepSearchOf(game);
    brain.ponder(game.playAll(analysis.best));
  }

  /** Says the one or two stones that leave the score nearest to `target`, and keeps the list with them on it. */
  async balance(count: 1 | 2, target: number, request: Request): Promise<void> {
    const game = this.unfinished(this.list, this.list.nextOwner);
    const onProgress = (found: Analysis): void => this.show(game, found);
    const analysis = await this.brain.decide(game, request, (engine, limits) =>
      balance(engine, game, count, { ...limits, target, exclude: this.exclusions(game), onProgress }),
    );
    this.tell(analysisMessages(game, analysis));
    this.say(this.coordinates.format(analysis.best));
    this.list = analysis.best.reduce((list, stone) => list.with(list.nextOwner, [stone]), this.list);
  }

  /** The list is left ready for the next move, whoever makes it. Unless told, the game is standard. */
  async swap(stones: readonly Point[], request: Request): Promise<SwapAnswer> {
    const rule = this.brain.settings.rule ?? STANDARD;
    const { size } = this.coordinates;
    const game = Game.start(rule, size).playAll(stones);
    const decision = await this.brain.decideSwap(game, request);
    const moves = 'side' in decision && decision.side === game.toMove;
    const all = [...stones, ...('stones' in decision ? decision.stones : [])];
    this.brain.change({ rule });
    this.list = StoneList.inTurns(size, all, moves ? 'us' : 'them');
    return 'stones' in decision ? decision.stones : moves ? 'stay' : 'swap';
  }

  tell(messages: readonly string[]): void {
    for (const message of messages) this.say(`MESSAGE ${message}`);
  }

  private show(game: Game, analysis: Analysis): void {
    for (const line of liveLines(game, analysis, this.coordinates, this.brain.settings)) this.say(line);
  }

  private unfinished(list: StoneList, mover: Owner): Game {
    const game = list.game(this.rule, mover);
    if (!game.result) return game;
    throw new InputError(game.result.reason === 'full' ? 'the board is full' : 'the game has ended');
  }

  /** A manager counts on a move, so a bar on every point is lifted. */
  private exclusions(game: Game): readonly Point[] | undefined {
    const blocked = this.blocked.filter((point) => isOnBoard(point, game.size));
    const leavesAMove = blocked.length > 0 && game.legalPoints().some((point) => !isAmong(point, blocked));
    return leavesAMove ? blocked : undefined;
  }

  private get started(): NonNullable<GomocupState['board']> {
    if (!this.board) throw new InputError('there is no board yet: send START first');
    return this.board;
  }
}
