import type { Engine } from '../../engine/engine.js';
import { now } from '../../engine/time.js';
import { InputError } from '../../game/errors.js';
import type { Player } from '../../game/players.js';
import { shippedBook } from '../../hosts/book.js';
import type { Decision } from '../../play/decision.js';
import { infoOf } from '../../play/game-record.js';
import type { LiveGame } from '../../play/live-game.js';
import { engineDecision, hint } from '../../play/opponent.js';
import { afterTyping } from '../../play/typed-actions.js';
import { describeHint } from '../../play/words.js';
import { withResult } from '../../review/result.js';
import { reviewGame } from '../../review/review.js';
import { limitsOf, withEngine } from '../common/engine.js';
import { colours, print } from '../common/output.js';
import { clearStatus, showStatus } from '../common/progress.js';
import { reviewReport } from '../common/review-report.js';
import { Keyboard } from './keyboard.js';
import { account, ending, HELP, moveList, prompt, roundHeading, scene, welcome } from './narration.js';
import { Saver } from './saver.js';
import { type PlayFlags, type Start, startFrom } from './start.js';

export async function play(words: readonly string[], flags: PlayFlags): Promise<void> {
  const start = await startFrom(words, flags);
  await withEngine(flags, async (engine, interrupt) => {
    if (flags.book) engine.configure({ book: shippedBook });
    const keyboard = new Keyboard(interrupt);
    try {
      await new Conversation(start, flags, engine, keyboard, interrupt).run();
    } finally {
      keyboard.close();
    }
  });
}

/** Asks whoever must act, tells what happened, and obeys the commands between moves. */
class Conversation {
  private live: LiveGame;
  private readonly saver: Saver;
  private hasLeft = false;
  /** The screen no longer shows the game as it stands. */
  private isStale = true;
  /** When the clock of the player to act was last read. */
  private clockReadAt = now();

  private readonly commands = new Map<string, (argument: string) => void | Promise<void>>([
    ['help', () => print(...HELP)],
    ['hint', () => this.hint()],
    ['undo', () => this.change(this.live.undo())],
    ['board', () => print(...scene(this.live, this.flags.coords), ...moveList(this.live, this.flags.coords))],
    ['save', (path) => this.save(path)],
    ['resign', () => this.change(this.live.resign())],
    ['new', () => this.begin(this.live.newGame())],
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
    this.live = start.live;
    this.saver = new Saver(start.resumed, flags.save);
  }

  async run(): Promise<void> {
    const { save, coords } = this.flags;
    if (save !== undefined) await this.saver.save(this.live, save);
    if (this.live.seats.includes('engine')) this.engine.warmUp();
    print(...welcome(this.live, this.start.ruleAssumed), ...roundHeading(this.live, this.start.byLot));

    while (!this.hasLeft && !this.interrupt.aborted) {
      const player = this.live.toAct;
      if (player === null) await this.betweenRounds();
      else if (this.live.isEnginesTurn) await this.enginesTurn();
      else await this.personsTurn(player);
      if (save !== undefined) await this.refusing(() => this.saver.save(this.live, save));
    }
    for (const line of moveList(this.live, coords)) print(line);
  }

  private async personsTurn(player: Player): Promise<void> {
    if (this.isStale) this.showScene();
    const line = await this.keyboard.ask(
      prompt(this.live, player, this.flags.coords),
      this.live.timeLeftMs(player),
    );
    if (line === undefined) this.leave();
    if (!this.runClock() || !line) return;
    await this.obey(line, () => this.advance(afterTyping(this.live, line, this.flags.coords)));
  }

  private async enginesTurn(): Promise<void> {
    if (this.isStale && this.live.people.length === 0 && process.stdout.isTTY) this.showScene();
    this.clockReadAt = now();
    const { actions } = await this.think(engineDecision);
    if (this.runClock() && !this.interrupt.aborted) this.advance(this.live.actAll(actions));
  }

  private async betweenRounds(): Promise<void> {
    if (this.isStale) {
      this.showScene();
      print(...ending(this.live));
    }
    const { game } = this.live;
    const question = `Review this ${game.rule.points ? 'round' : 'game'}? yes or no (or undo, save, new)> `;
    const line = this.live.people.length > 0 ? await this.keyboard.ask(question) : 'no';
    if (line === undefined) return this.leave();
    await this.obey(line, async () => {
      if (/^(y|yes|review)$/i.test(line)) await this.review();
      else if (!/^(n|no|)$/i.test(line)) throw new InputError('play has ended: answer yes or no');
      if (this.live.needsAnotherRound && !this.interrupt.aborted) this.begin(this.live.nextRound());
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
    print(...scene(this.live, this.flags.coords));
    this.isStale = false;
    this.clockReadAt = now();
  }

  /** False if the time of the player to act has run out. */
  private runClock(): boolean {
    const readAt = now();
    this.live = this.live.spend(readAt - this.clockReadAt);
    this.clockReadAt = readAt;
    if (this.live.forfeit) this.isStale = true;
    return !this.live.forfeit;
  }

  private change(live: LiveGame): void {
    this.live = live;
    this.isStale = true;
  }

  private advance(live: LiveGame): void {
    if (live === this.live) return;
    print(...account(this.live, live, this.flags.coords));
    this.change(live);
  }

  private begin(live: LiveGame): void {
    this.change(live);
    print(...roundHeading(live));
  }

  private leave(): void {
    this.hasLeft = true;
  }

  private think(decide: typeof engineDecision): Promise<Decision> {
    showStatus('Thinking…');
    const options = { ...limitsOf(this.flags), signal: this.interrupt };
    return decide(this.engine, this.live, options).finally(clearStatus);
  }

  private async hint(): Promise<void> {
    const decision = await this.think(hint);
    if (this.runClock()) print(...describeHint(this.live, decision, this.flags.coords));
  }

  private async save(path: string): Promise<void> {
    const unquoted = path.replace(/^(["'])(.*)\1$/, '$2');
    print(...(await this.saver.save(this.live, unquoted || undefined)));
  }

  private async review(): Promise<void> {
    const { game, openingStones } = this.live.round;
    const review = await reviewGame(this.engine, game, {
      ...limitsOf(this.flags),
      openingStones,
      signal: this.interrupt,
      onProgress: ({ done, total }) => showStatus(`Reviewing: ${done} of ${total} moves`),
    }).finally(clearStatus);
    print(...reviewReport(withResult(review, infoOf(this.live).result), this.flags.coords));
  }
}
