import { isDeepStrictEqual } from 'node:util';
import { InputError, quoted } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { parseSize } from '../../game/notation.js';
import type { Player } from '../../game/players.js';
import { parseRule } from '../../game/rules.js';
import { EnginePlayer } from '../players/engine-player.js';
import { keysToWithhold } from '../players/probe.js';
import type { Tap } from '../players/process.js';
import type { Entrant, PlayerSettings, Program } from '../players/settings.js';
import type { JobRunner } from '../queue/runner.js';
import type { GameOrder, GameOutcome } from './job.js';
import { RefereedGame } from './refereed-game.js';

/** A worker that serves match after match must not keep every engine that it ever started. */
const MAX_IDLE_PLAYERS = 16;

interface Listeners {
  /** Every line to and from the engines. */
  readonly log?: (line: string) => void;
  readonly note?: (text: string) => void;
}

/** Plays games on this machine, with the programs that it was given and no others. */
export class LocalGames implements JobRunner<GameOrder, GameOutcome> {
  private readonly idle: EnginePlayer[] = [];
  /** By rule, size and settings. */
  private readonly withheldKeys = new Map<string, Promise<string[]>>();

  constructor(
    private readonly programs: ReadonlyMap<string, Program>,
    private readonly listeners: Listeners = {},
  ) {}

  async run(order: GameOrder, signal: AbortSignal): Promise<GameOutcome> {
    const start = Game.start(parseRule(order.rule), parseSize(order.size));
    const [opener, other] = order.seats.map((settings) => this.entrantFor(settings));
    const keys = [await this.keysFor(opener, start, signal), await this.keysFor(other, start, signal)];
    const players = [this.playerFor(opener, keys[0]), this.playerFor(other, keys[1])] as const;
    const killBoth = (): void => {
      for (const player of players) player.kill();
    };
    signal.addEventListener('abort', killBoth);
    try {
      return await new RefereedGame(order, players).play(signal, (seat) => this.tapFor(order, seat));
    } catch (error) {
      killBoth();
      throw error;
    } finally {
      signal.removeEventListener('abort', killBoth);
      this.idle.unshift(...players);
      for (const surplus of this.idle.splice(MAX_IDLE_PLAYERS)) void surplus.quit();
    }
  }

  /** Throws if the engine refuses its settings, as its first game otherwise would. */
  async tryOut(settings: PlayerSettings, start: Game, signal: AbortSignal): Promise<void> {
    await this.keysFor(this.entrantFor(settings), start, signal);
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((player) => player.quit()));
  }

  private entrantFor(settings: PlayerSettings): Entrant {
    const program = this.programs.get(settings.name);
    if (!program) {
      const known = [...this.programs.keys()].join(', ') || 'none';
      throw new InputError(`no engine is named ${quoted(settings.name)}; the engines there are: ${known}`);
    }
    return { settings, program };
  }

  /** Each engine is probed once. */
  private keysFor(entrant: Entrant, start: Game, signal: AbortSignal): Promise<string[]> {
    const { settings, program } = entrant;
    const subject = JSON.stringify([start.rule.name, start.size, settings]);
    const probe = async (): Promise<string[]> => {
      try {
        const keys = await keysToWithhold(entrant, start, signal);
        for (const key of keys.filter((each) => each in settings.info || each in program.info))
          this.listeners.note?.(`${settings.name} does not take INFO ${key}, and plays without it`);
        return keys;
      } catch (error) {
        this.withheldKeys.delete(subject);
        throw error;
      }
    };
    const keys = this.withheldKeys.get(subject) ?? probe();
    this.withheldKeys.set(subject, keys);
    return keys;
  }

  private playerFor(entrant: Entrant, withheldKeys: readonly string[]): EnginePlayer {
    const index = this.idle.findIndex((player) =>
      isDeepStrictEqual([player.entrant.settings, player.withheldKeys], [entrant.settings, withheldKeys]),
    );
    return index < 0 ? new EnginePlayer(entrant, withheldKeys) : this.idle.splice(index, 1)[0];
  }

  private tapFor({ number, seats }: GameOrder, seat: Player): Tap | undefined {
    const { log } = this.listeners;
    return log && ((direction, line) => log(`game ${number} ${seats[seat].name} ${direction} ${line}`));
  }
}
