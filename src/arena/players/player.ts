import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Game } from '../../game/game.js';
import { formatSize } from '../../game/notation.js';
import { ConnectMoreDialect } from './connectmore.js';
import type { Answer, Dialect, Request } from './dialect.js';
import { Fault } from './fault.js';
import { GomocupDialect } from './gomocup.js';
import { EngineProcess, type Tap } from './process.js';
import { type Entrant, turnLimitMs } from './settings.js';

/** What an engine took in one game. */
export const usage = z.object({
  turns: z.number(),
  timeMs: z.number(),
  longestTurnMs: z.number(),
  peakMemoryMb: z.number(),
});

export type Usage = z.infer<typeof usage>;

/** Rapfi drops part of a command that arrives just after its own move, so each answer is followed by a pause. */
const SETTLE_MS = 3;

const NO_USAGE: Usage = { turns: 0, timeMs: 0, longestTurnMs: 0, peakMemoryMb: 0 };

/** An engine at the board, with its clock. One process plays game after game, until it faults. */
export class Player {
  usage: Usage = NO_USAGE;
  private leftMs?: number;
  private link?: { readonly process: EngineProcess; readonly dialect: Dialect; readonly subject: string };

  constructor(readonly entrant: Entrant) {}

  async newGame(game: Game, signal: AbortSignal, tap?: Tap): Promise<void> {
    this.usage = NO_USAGE;
    this.leftMs = this.entrant.settings.gameMs;
    const subject = `${game.rule.name} ${formatSize(game.size)}`;
    if (this.link?.subject === subject) {
      try {
        return await this.greet(game, tap);
      } catch {
        // It cannot restart, or it died between games. Neither costs it this one.
      }
    }
    this.kill();
    signal.throwIfAborted();
    const { program } = this.entrant;
    const dialect = new (program.protocol === 'connectmore' ? ConnectMoreDialect : GomocupDialect)(
      this.entrant,
    );
    this.link = { process: await EngineProcess.start(program), dialect, subject };
    signal.throwIfAborted();
    await this.greet(game, tap);
  }

  turn(game: Game): Promise<Answer> {
    return this.askOnTheClock(this.connected.dialect.turn(game, this.leftMs));
  }

  opening(game: Game): Promise<Answer> {
    return this.askOnTheClock(this.connected.dialect.opening(game, this.leftMs));
  }

  async quit(): Promise<void> {
    await this.link?.process.quit(this.link.dialect.farewell);
  }

  kill(): void {
    this.link?.process.kill();
    this.link = undefined;
  }

  private get connected(): NonNullable<Player['link']> {
    if (!this.link) throw new Error('the engine is not running');
    return this.link;
  }

  private async greet(game: Game, tap?: Tap): Promise<void> {
    const { process, dialect } = this.connected;
    process.tap = tap;
    await process.ask(dialect.greet(game), this.entrant.program.startupMs);
    process.send(dialect.configure(game));
  }

  private async askOnTheClock(request: Request<Answer>): Promise<Answer> {
    const { process } = this.connected;
    const { settings } = this.entrant;
    const turnMs = settings.turnMs === undefined ? this.leftMs : settings.turnMs + settings.toleranceMs;
    const limitMs = Math.min(turnMs ?? turnLimitMs(settings), this.leftMs ?? Number.POSITIVE_INFINITY);

    const askedAt = performance.now();
    let spentMs = 0;
    const answer = await process.ask(request, limitMs).finally((): void => {
      spentMs = performance.now() - askedAt;
      this.charge(spentMs);
    });
    if (spentMs > limitMs)
      throw new Fault('time', `it took ${Math.ceil(spentMs)} of ${Math.floor(limitMs)} ms`);
    this.checkMemory(process.peakMemory() / 2 ** 20);
    await sleep(SETTLE_MS);
    return answer;
  }

  private charge(spentMs: number): void {
    const { turns, timeMs, longestTurnMs } = this.usage;
    this.usage = {
      ...this.usage,
      turns: turns + 1,
      timeMs: timeMs + spentMs,
      longestTurnMs: Math.max(longestTurnMs, spentMs),
    };
    if (this.leftMs !== undefined) this.leftMs += (this.entrant.settings.incrementMs ?? 0) - spentMs;
  }

  private checkMemory(peakMb: number): void {
    this.usage = { ...this.usage, peakMemoryMb: Math.max(this.usage.peakMemoryMb, Math.ceil(peakMb)) };
    const { memoryMb, strictMemory } = this.entrant.settings;
    if (strictMemory && memoryMb && peakMb > memoryMb) {
      throw new Fault('memory', `it held ${Math.ceil(peakMb)} of ${memoryMb} MB`);
    }
  }
}
