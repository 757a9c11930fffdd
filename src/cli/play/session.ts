import { atStartOfTurn, endsTurn } from '../../coach/warning.js';
import { now } from '../../engine/time.js';
import { InputError } from '../../game/errors.js';
import type { Player } from '../../game/players.js';
import { DECIDE, HINT, PREPARE, reviewJob } from '../../library/jobs.js';
import type { Decision } from '../../play/decision.js';
import type { LiveGame } from '../../play/live-game.js';
import { afterTyping } from '../../play/typed-actions.js';
import { describeHint } from '../../play/words.js';
import { type RunJob, withJobs } from '../common/jobs.js';
import { colours, print } from '../common/output.js';
import { clearStatus, showStatus } from '../common/progress.js';
import { reviewReport } from '../common/review-report.js';
import { askCoach } from './coach.js';
import { Keyboard } from './keyboard.js';
import { account, ending, HELP, moveList, prompt, roundHeading, scene, welcome } from './narration.js';
import { Saver } from './saver.js';
import { type PlayFlags, type Start, startFrom } from './start.js';

export async function play(words: readonly string[], flags: PlayFlags): Promise<void> {
  const start = await startFrom(words, flags);
  await withJobs(flags, {}, async (runJob, interrupt) => {
    if (start.live.seats.includes('engine') || flags.weights || flags.coach)
      await runJob(PREPARE, start.live, {});
    const keyboard = new Keyboard(interrupt);
    try {
      await new Conversation(start, flags, runJob, keyboard, interrupt).run();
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
    ['board', () => print(...moveList(this.live, this.flags.coords), ...scene(this.live, this.flags.coords))],
    ['save', (path) => this.save(path)],
    ['resign', () => this.change(this.live.resign())],
    ['new', () => this.beginAnotherGame()],
    ['quit', () => this.leave()],
    ['exit', () => this.leave()],
  ]);

  constructor(
    private readonly start: Start,
    private readonly flags: PlayFlags,
    private readonly runJob: RunJob,
    private readonly keyboard: Keyboard,
    private readonly interrupt: AbortSignal,
  ) {
    this.live = start.live;
    this.saver = new Saver(start.resumed, flags.save);
  }

  async run(): Promise<void> {
    const { save, coords } = this.flags;
    if (save !== undefined) await this.saver.save(this.live, save);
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
    await this.obey(line, () => this.move(afterTyping(this.live, line, this.flags.coords)));
  }

  /** No clock runs while the coach thinks, or waits for an answer. */
  private async move(next: LiveGame): Promise<void> {
    const { coach, coords } = this.flags;
    if (!coach || !endsTurn(this.live, next)) return this.advance(next);
    const choice = await askCoach(next, this.runJob, this.keyboard, coords);
    if (choice === 'leave') this.leave();
    else if (choice === 'play') this.advance(next);
    else this.change(atStartOfTurn(this.live));
    this.clockReadAt = now();
  }

  private async enginesTurn(): Promise<void> {
    if (this.isStale && this.live.people.length === 0 && process.stdout.isTTY) this.showScene();
    this.clockReadAt = now();
    const { actions } = await this.think(DECIDE);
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

  private beginAnotherGame(): void {
    this.saver.beginAnotherGame();
    this.begin(this.live.newGame());
  }

  private leave(): void {
    this.hasLeft = true;
  }

  private async think(job: typeof DECIDE): Promise<Decision> {
    showStatus('Thinking…');
    // Each round has a seed of its own, which the flag's must not replace.
    return (await this.runJob(job, this.live, { seed: undefined }).finally(clearStatus)).result;
  }

  private async hint(): Promise<void> {
    const decision = await this.think(HINT);
    if (this.runClock()) print(...describeHint(this.live, decision, this.flags.coords));
  }

  private async save(path: string): Promise<void> {
    const unquoted = path.replace(/^(["'])(.*)\1$/, '$2');
    print(...(await this.saver.save(this.live, unquoted || undefined)));
  }

  private async review(): Promise<void> {
    const { result } = await this.runJob(reviewJob(), this.live, {
      onProgress: ({ done, total }) => showStatus(`Reviewing: ${done} of ${total} moves`),
    }).finally(clearStatus);
    print(...reviewReport(result, this.flags.coords));
  }
}
