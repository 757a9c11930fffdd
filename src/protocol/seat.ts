import { isAmong } from '../engine/fallback.js';
import type { Analysis } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { checkSize, isOnBoard } from '../game/geometry.js';
import { FREESTYLE, STANDARD } from '../game/rules.js';
import type { Point, Rule, Size } from '../game/types.js';
import type { Say } from './dialect.js';
import { analysisMessages, liveMessages } from './messages.js';
import { Pairs } from './pairs.js';
import type { Player, Request } from './player.js';
import { type Owner, Sheet } from './sheet.js';

/** Stones to add, or the side that we take: `stay` for the side to move, `swap` for the other. */
export type SwapAnswer = readonly Point[] | 'stay' | 'swap';

/** Our place at a Gomocup manager's board. Whatever is refused leaves the position as it was. */
export class Seat {
  /** Yixin-Board has given itself away. */
  isYixin = false;
  /** Points that the manager has barred as our next move. */
  blocked: readonly Point[] = [];
  private board: { readonly pairs: Pairs; sheet: Sheet } | undefined;

  constructor(
    readonly player: Player,
    readonly say: Say,
  ) {}

  get rule(): Rule {
    return this.player.settings.rule ?? FREESTYLE;
  }

  get pairs(): Pairs {
    return this.started.pairs;
  }

  get sheet(): Sheet {
    return this.started.sheet;
  }

  set sheet(sheet: Sheet) {
    this.started.sheet = sheet;
  }

  start(size: Size): void {
    this.board = { pairs: new Pairs(checkSize(size), this.isYixin), sheet: new Sheet(size) };
    this.player.clock.restart();
  }

  /** The sheet of a `BOARD` block. */
  sheetFrom(lines: readonly string[]): Sheet {
    const { pairs } = this;
    const sheet = new Sheet(
      pairs.size,
      lines.map((line) => pairs.stone(line)),
    );
    const seen = new Set<string>();
    // A point that a capture freed can be listed again.
    for (const { point } of this.rule.captures ? [] : sheet.stones) {
      const name = pairs.format([point]);
      if (seen.has(name)) throw new InputError(`${name}: the point is listed twice`);
      seen.add(name);
    }
    return sheet;
  }

  /** The sheet after a whole turn, which the rule must allow. */
  afterTurn(owner: Owner, turn: readonly Point[]): Sheet {
    const before = this.sheet.game(this.rule, owner);
    let game = before;
    for (const point of turn) {
      const fault = game.whyIllegal(point);
      if (fault) throw new InputError(`${this.pairs.format([point])}: ${fault}`);
      game = game.play(point);
    }
    if (turn.length > before.stonesLeft || (turn.length < before.stonesLeft && !game.result))
      throw new InputError(`this turn has ${before.stonesLeft === 1 ? 'one stone' : 'two stones: x,y x,y'}`);
    return this.sheet.with(owner, turn);
  }

  /** Finds a turn for `mover`, says it, and keeps the sheet with that turn on it. */
  async move(sheet: Sheet, mover: Owner, request: Request, lines?: number): Promise<void> {
    const { player, pairs } = this;
    const { detail, messages } = player.settings;
    const game = sheet.game(this.rule, mover);
    if (game.result)
      throw new InputError(game.result.reason === 'full' ? 'the board is full' : 'the game has ended');

    const show = (analysis: Analysis): void => this.tell(liveMessages(game, analysis, pairs));
    const options = { lines, exclude: this.exclusions(game), onProgress: detail ? show : undefined };
    const analysis = await player.chooseTurn(game, request, options);
    if (lines || messages || detail) this.tell(analysisMessages(game, analysis));
    this.say(pairs.format(analysis.best));
    this.sheet = sheet.with(mover, analysis.best);
    player.ponder(game.playAll(analysis.best));
  }

  /** The sheet is left ready for the next move, whoever makes it. Unless told, the game is standard. */
  async swap(stones: readonly Point[], request: Request): Promise<SwapAnswer> {
    const rule = this.player.settings.rule ?? STANDARD;
    const { size } = this.pairs;
    const game = Game.start(rule, size).playAll(stones);
    const decision = await this.player.decideSwap(game, request);
    const moves = 'side' in decision && decision.side === game.toMove;
    const all = [...stones, ...('stones' in decision ? decision.stones : [])];
    const ownerAt = (index: number): Owner => (((all.length - index) % 2 === 0) === moves ? 'us' : 'them');
    this.player.change({ rule });
    this.sheet = new Sheet(
      size,
      all.map((point, index) => ({ point, owner: ownerAt(index) })),
    );
    return 'stones' in decision ? decision.stones : moves ? 'stay' : 'swap';
  }

  tell(messages: readonly string[]): void {
    for (const message of messages) this.say(`MESSAGE ${message}`);
  }

  /** A manager counts on a move, so a bar on every point is lifted. */
  private exclusions(game: Game): readonly Point[] | undefined {
    const blocked = this.blocked.filter((point) => isOnBoard(point, game.size));
    const leavesAMove = blocked.length > 0 && game.legalPoints().some((point) => !isAmong(point, blocked));
    return leavesAMove ? blocked : undefined;
  }

  private get started(): NonNullable<Seat['board']> {
    if (!this.board) throw new InputError('there is no board yet: send START first');
    return this.board;
  }
}
