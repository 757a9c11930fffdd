import type { Engine } from '../../engine/engine.js';
import { now } from '../../engine/time.js';
import type { TurnOptions } from '../../engine/types.js';
import { allowedMs } from '../../game/clocks.js';
import { InputError } from '../../game/errors.js';
import type { Player } from '../../game/players.js';
import type { Round } from '../../game/round.js';
import { shippedBook } from '../../hosts/book.js';
import { MAX_LEVEL } from '../../play/levels.js';
import { engineAction, hintLimits, turnLimits } from '../../play/opponent.js';
import {
  afterAction,
  afterThinking,
  needsAnotherRound,
  nextRound,
  people,
  type Sitting,
  startAgain,
  toAct,
} from '../../play/sitting.js';
import { reviewGame } from '../../review/review.js';
import { limitsOf, withEngine } from '../common/engine.js';
import { colours, print } from '../common/output.js';
import { clearStatus, showStatus } from '../common/progress.js';
import { reviewReport } from '../common/review-report.js';
import { afterEntry } from './entry.js';
import { Keyboard } from './keyboard.js';
import {
  account,
  advice,
  ending,
  HELP,
  moveList,
  prompt,
  roundHeading,
  scene,
  welcome,
} from './narration.js';
import { Saver } from './saver.js';
import { type PlayFlags, type Start, startFrom } from './start.js';

export async function play(words: readonly string[], flags: PlayFlags): Promise<void> {
  const start = await startFrom(words, flags);
  await withEngine(flags, async (engine, interrupt) => {
    if (flags.book) engine.configure({ book: shippedBook });
    const keyboard = new Keyboard(interrupt);
    try {
      await new Session(start, flags, engine, keyboard, interrupt).run();
    } finally {
      keyboard.close();
    }
  });
}

/** The conversation: it asks whoever must act, tells what happened, and obeys the commands between moves. */
class Session {
  private sitting: Sitting;
  private readonly saver: Saver;
  private hasLeft = false;
  /** The screen no longer shows the game as it stands. */
  private isStale = true;
  /** When the clock of the player to act was last read. */
  private clockReadAt = now();

  private readonly commands = new Map<string, (argument: string) => void | Promise<void>>([
    ['help', () => print(...HELP)],
    ['hint', () => this.hint()],
    ['undo', () => this.undo()],
    [
      'board',
      () => print(...scene(this.sitting, this.flags.coords), ...moveList(this.sitting, this.flags.coords)),
    ],
    ['save', (path) => this.save(path)],
    ['resign', () => this.resign()],
    ['new', () => this.begin(startAgain(this.sitting))],
    ['quit', () => this.leave()],
    ['exit', () => this.leave()],
  ]);

  constructor(
    private readonly start: Start,
    private readonly flags: PlayFlags,
    private readonly engine: Engine,
    private readonly keyboard: Keyboard,
    private readonly interrupt: AbortSignal,
  ) {
    this.sitting = start.sitting;
    this.saver = new Saver(start.resumed);
  }

  async run(): Promise<void> {
    const { save, coords } = this.flags;
    if (save !== undefined) await this.saver.save(this.sitting, save);
    if (this.sitting.seats.includes('engine')) this.engine.warmUp();
    print(...welcome(this.sitting, this.start.ruleAssumed), ...roundHeading(this.sitting, this.start.byLot));

    while (!this.hasLeft && !this.interrupt.aborted) {
      const player = toAct(this.sitting);
      if (player === null) await this.betweenRounds();
      else if (this.sitting.seats[player] === 'person') await this.personsTurn(player);
      else await this.enginesTurn(player);
      if (save !== undefined) await this.refusing(() => this.saver.save(this.sitting, save));
    }
    for (const line of moveList(this.sitting, coords)) print(line);
  }

  private async personsTurn(player: Player): Promise<void> {
    if (this.isStale) this.showScene();
    const line = await this.keyboard.ask(
      prompt(this.sitting, player),
      allowedMs(this.sitting.clocks, player),
    );
    if (line === undefined) this.leave();
    if (!this.runClock(player) || !line) return;
    await this.obey(line, () => this.act(player, afterEntry(this.sitting.round, line, this.flags.coords)));
  }

  private async enginesTurn(player: Player): Promise<void> {
    if (this.isStale && people(this.sitting).length === 0 && process.stdout.isTTY) this.showScene();
    this.clockReadAt = now();
    const round = await this.think(this.sitting, turnLimits(this.sitting, player, this.flags));
    if (this.runClock(player) && !this.interrupt.aborted) this.act(player, round);
  }

  private async betweenRounds(): Promise<void> {
    if (this.isStale) {
      this.showScene();
      print(...ending(this.sitting));
    }
    const { game } = this.sitting.round;
    const question = `Review this ${game.rule.points ? 'round' : 'game'}? yes or no (or undo, save, new)> `;
    const line = people(this.sitting).length > 0 ? await this.keyboard.ask(question) : 'no';
    if (line === undefined) return this.leave();
    await this.obey(line, async () => {
      if (/^(y|yes|review)$/i.test(line)) await this.review();
      else if (!/^(n|no|)$/i.test(line)) throw new InputError('play has ended: answer yes or no');
      if (needsAnotherRound(this.sitting) && !this.interrupt.aborted) this.begin(nextRound(this.sitting));
      else this.leave();
    });
  }

  /** Runs the command on a line, or `otherwise` if it holds none. */
  private obey(line: string, otherwise: () => void | Promise<void>): Promise<void> {
    const [word] = line.split(' ');
    const command = this.commands.get(word.toLowerCase());
    return this.refusing(() => (command ? command(line.slice(word.length).trim()) : otherwise()));
  }

  /** Bad input costs a message, and the game goes on. */
  private async refusing(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      print(colours.red(error.message));
    }
  }

  private showScene(): void {
    print(...scene(this.sitting, this.flags.coords));
    this.isStale = false;
    this.clockReadAt = now();
  }

  /** False if the player's time has run out. */
  private runClock(player: Player): boolean {
    const readAt = now();
    this.sitting = afterThinking(this.sitting, player, readAt - this.clockReadAt);
    this.clockReadAt = readAt;
    if (this.sitting.forfeit) this.isStale = true;
    return !this.sitting.forfeit;
  }

  private change(sitting: Sitting): void {
    this.sitting = sitting;
    this.isStale = true;
  }

  private act(player: Player, round: Round): void {
    if (round === this.sitting.round) return;
    print(...account(this.sitting, player, round, this.flags.coords));
    this.change(afterAction(this.sitting, player, round));
  }

  private begin(sitting: Sitting): void {
    this.change(sitting);
    print(...roundHeading(sitting));
  }

  private leave(): void {
    this.hasLeft = true;
  }

  private async think(sitting: Sitting, limits: TurnOptions): Promise<Round> {
    showStatus('Thinking…');
    return engineAction(this.engine, sitting, { ...limits, signal: this.interrupt }).finally(clearStatus);
  }

  private playerToAct(): Player {
    const player = toAct(this.sitting);
    if (player === null) throw new InputError('play has ended');
    return player;
  }

  private async hint(): Promise<void> {
    const player = this.playerToAct();
    const limits = hintLimits(this.sitting, player, this.flags);
    const round = await this.think({ ...this.sitting, level: MAX_LEVEL }, limits);
    if (this.runClock(player)) print(advice(this.sitting.round, round, this.flags.coords));
  }

  private undo(): void {
    const { forfeit, clocks } = this.sitting;
    if (forfeit?.by === 'time') throw new InputError('a loss on time cannot be taken back');
    const round = forfeit ? this.sitting.round : this.sitting.round.undo(people(this.sitting));
    if (!round) throw new InputError('there is nothing to take back');
    this.change({ ...this.sitting, round, clocks: { ...clocks, turnUsedMs: 0 }, forfeit: undefined });
  }

  private resign(): void {
    const loser = this.playerToAct();
    if (this.sitting.round.game.rule.points) {
      throw new InputError('nobody resigns here, because a lost round still has points in it');
    }
    this.change({ ...this.sitting, forfeit: { loser, by: 'resignation' } });
  }

  private async save(path: string): Promise<void> {
    const unquoted = path.replace(/^(["'])(.*)\1$/, '$2');
    print(`Saved. To go on: ${await this.saver.save(this.sitting, unquoted || undefined)}`);
  }

  private async review(): Promise<void> {
    const { game, openingStones } = this.sitting.round;
    const review = await reviewGame(this.engine, game, {
      ...limitsOf(this.flags),
      openingStones,
      signal: this.interrupt,
      onProgress: ({ done, total }) => showStatus(`Reviewing: ${done} of ${total} moves`),
    }).finally(clearStatus);
    print(...reviewReport(review, this.flags.coords));
  }
}
