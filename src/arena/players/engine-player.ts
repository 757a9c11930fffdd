import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Game } from '../../game/game.js';
import { formatSize } from '../../game/notation.js';
import type { Action, Round } from '../../game/round.js';
import { scoreInMessage } from '../../protocol/gomocup/wire.js';
import { ConnectMoreDriver } from './connectmore.js';
import type { Driver, EngineAnswer, Prompt } from './driver.js';
import { Fault } from './fault.js';
import { type Fingerprint, fingerprintOf } from './fingerprint.js';
import { GomocupDriver } from './gomocup.js';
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

/** Rapfi drops part of a command that arrives just after its own move, so by default a pause follows each answer. */
const DEFAULT_SETTLE_MS = 3;

const NO_USAGE: Usage = { turns: 0, timeMs: 0, longestTurnMs: 0, peakMemoryMb: 0 };

/** An engine at the board, with its clock. One process plays game after game, until it faults. */
export class EnginePlayer {
  usage: Usage = NO_USAGE;
  lastAnswer: { readonly timeMs: number; readonly score?: string } = { timeMs: 0 };
  /** Of the running process, as it started. */
  fingerprint: Fingerprint = {};
  private leftMs?: number;
  private link?: { readonly process: EngineProcess; readonly driver: Driver; readonly subject: string };

  constructor(
    readonly entrant: Entrant,
    readonly withheldKeys: readonly string[] = [],
  ) {}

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
    const driver =
      program.protocol === 'connectmore'
        ? new ConnectMoreDriver(this.entrant)
        : new GomocupDriver(this.entrant, this.withheldKeys);
    this.fingerprint = await fingerprintOf(program, game.rule);
    this.link = { process: await EngineProcess.start(program), driver, subject };
    signal.throwIfAborted();
    await this.greet(game, tap);
  }

  turn(game: Game): Promise<EngineAnswer> {
    return this.askOnTheClock(this.connected.driver.turn(game, this.leftMs));
  }

  opening(game: Game): Promise<EngineAnswer> {
    return this.askOnTheClock(this.connected.driver.opening(game, this.leftMs));
  }

  renjuStep(round: Round): Promise<Action[]> {
    return this.askOnTheClock(this.connected.driver.renjuStep(round, this.leftMs));
  }

  async quit(): Promise<void> {
    await this.link?.process.quit(this.link.driver.farewell);
  }

  kill(): void {
    this.link?.process.kill();
    this.link = undefined;
  }

  private get connected(): NonNullable<EnginePlayer['link']> {
    if (!this.link) throw new Error('the engine is not running');
    return this.link;
  }

  private async greet(game: Game, tap?: Tap): Promise<void> {
    const { process, driver } = this.connected;
    process.tap = tap;
    await process.ask(driver.greet(game), this.entrant.program.startupMs);
    process.send(driver.configure(game));
  }

  private async askOnTheClock<Reply>(prompt: Prompt<Reply>): Promise<Reply> {
    const { process } = this.connected;
    const { settings } = this.entrant;
    const turnMs = settings.turnMs === undefined ? this.leftMs : settings.turnMs + settings.toleranceMs;
    const limitMs = Math.min(turnMs ?? turnLimitMs(settings), this.leftMs ?? Number.POSITIVE_INFINITY);

    let score: string | undefined;
    const read: typeof prompt.read = (line, send) => {
      score = scoreInMessage(line) ?? score;
      return prompt.read(line, send);
    };
    const askedAt = performance.now();
    let spentMs = 0;
    const answer = await process.ask({ ...prompt, read }, limitMs).finally((): void => {
      spentMs = performance.now() - askedAt;
      this.charge(spentMs);
    });
    if (spentMs > limitMs)
      throw new Fault('time', `it took ${Math.ceil(spentMs)} of ${Math.floor(limitMs)} ms`);
    this.checkMemory(process.peakMemory() / 2 ** 20);
    this.lastAnswer = { timeMs: Math.round(spentMs), score };
    const { settleMs = DEFAULT_SETTLE_MS } = this.entrant.program;
    if (settleMs > 0) await sleep(settleMs);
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
