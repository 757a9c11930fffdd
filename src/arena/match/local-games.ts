import { InputError, quoted } from '../../game/errors.js';
import { Player } from '../players/player.js';
import type { Tap } from '../players/process.js';
import type { PlayerSettings, Program } from '../players/settings.js';
import type { JobRunner } from '../queue/runner.js';
import { Bout } from './bout.js';
import type { GameOrder, GameOutcome, Seat } from './job.js';

/** A worker that serves match after match must not keep every engine that it ever started. */
const MAX_IDLE_PLAYERS = 16;

/** Plays games on this machine, with the programs that it was given and no others. */
export class LocalGames implements JobRunner<GameOrder, GameOutcome> {
  private readonly idle: Player[] = [];

  constructor(
    private readonly programs: ReadonlyMap<string, Program>,
    private readonly log?: (line: string) => void,
  ) {}

  async run(order: GameOrder, signal: AbortSignal): Promise<GameOutcome> {
    const players: [Player, Player] = [this.playerFor(order.seats[0]), this.playerFor(order.seats[1])];
    const killBoth = (): void => {
      for (const player of players) player.kill();
    };
    signal.addEventListener('abort', killBoth);
    try {
      return await new Bout(order, players).play(signal, (seat) => this.tapFor(order, seat));
    } catch (error) {
      killBoth();
      throw error;
    } finally {
      signal.removeEventListener('abort', killBoth);
      this.idle.unshift(...players);
      for (const surplus of this.idle.splice(MAX_IDLE_PLAYERS)) void surplus.quit();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((player) => player.quit()));
  }

  private playerFor(settings: PlayerSettings): Player {
    const program = this.programs.get(settings.name);
    if (!program) {
      const known = [...this.programs.keys()].join(', ') || 'none';
      throw new InputError(`no engine is named ${quoted(settings.name)}; the engines there are: ${known}`);
    }
    const wanted = JSON.stringify(settings);
    const index = this.idle.findIndex(({ entrant }) => JSON.stringify(entrant.settings) === wanted);
    return index < 0 ? new Player({ settings, program }) : this.idle.splice(index, 1)[0];
  }

  private tapFor({ number, seats }: GameOrder, seat: Seat): Tap | undefined {
    const { log } = this;
    return log && ((direction, line) => log(`game ${number} ${seats[seat].name} ${direction} ${line}`));
  }
}
