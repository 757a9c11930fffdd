import { PATIENCE_MS } from '../engine/limits.js';
import { budgetFor } from '../search/clock.js';
import { managerReserveMs } from '../search/reserves.js';
import type { TimeBudget } from '../search/types.js';
import { NO_TIME_LIMIT } from './gomocup/wire.js';
import type { Settings } from './settings.js';

/** For a manager that sets no limit of any kind. */
const DEFAULT_TURN_MS = 5000;

/** A shorter limit on a turn cannot be meant to the letter, and stands for "as fast as you can". */
const SHORTEST_TURN_MS = 20;

/** With less above the reserve, the milliseconds that a database takes from every turn could lose the game. */
const LOW_MS = 400;

/** Our game clock: the manager's word where it gives one, and our own count where it does not. */
export class GameClock {
  private toldLeftMs: number | undefined;
  private usedSinceMs = 0;

  tell(leftMs: number): void {
    this.toldLeftMs = leftMs;
    this.usedSinceMs = 0;
  }

  spend(ms: number): void {
    this.usedSinceMs += ms;
  }

  /** A `time_left` that no move has used yet belongs to the new game. */
  restart(): void {
    if (this.usedSinceMs > 0) this.toldLeftMs = undefined;
    this.usedSinceMs = 0;
  }

  isLow(settings: Settings, stonesOnBoard: number): boolean {
    return (this.unreservedMs(settings, stonesOnBoard) ?? Infinity) < LOW_MS;
  }

  /** For a turn that began `lateMs` ago. Undefined where only depth or nodes limit the search. */
  budget(settings: Settings, stonesOnBoard: number, lateMs: number): TimeBudget | undefined {
    const { incrementMs, depth, nodes } = settings;
    const leftMs = this.unreservedMs(settings, stonesOnBoard);
    const turnMs =
      settings.turnMs ?? ((leftMs ?? depth ?? nodes) === undefined ? DEFAULT_TURN_MS : undefined);
    if (turnMs === undefined && leftMs === undefined) return undefined;
    if (turnMs === 0 || leftMs === 0) return { targetMs: 0, limitMs: 0 };

    const budget = budgetFor({ turnMs, leftMs, incrementMs }, stonesOnBoard);
    if (!budget) return undefined;
    const limitMs = Math.max(0, budget.limitMs - lateMs);
    return { targetMs: Math.min(budget.targetMs, limitMs), limitMs };
  }

  /** How long a turn with this budget may wait for its first result, even when it is told to stop. */
  patienceMs(settings: Settings, budget: TimeBudget | undefined): number {
    const leftMs = this.leftMs(settings, 0) ?? Infinity;
    if (leftMs === 0 || !budget) return PATIENCE_MS;
    const isInstant = (settings.turnMs ?? Infinity) < SHORTEST_TURN_MS;
    return Math.min(PATIENCE_MS, isInstant ? leftMs / 10 : budget.limitMs);
  }

  private unreservedMs(settings: Settings, stonesOnBoard: number): number | undefined {
    return this.leftMs(settings, managerReserveMs(stonesOnBoard, settings.hasLoadedDatabase));
  }

  private leftMs({ matchMs }: Settings, reserveMs: number): number | undefined {
    const startMs = this.toldLeftMs ?? (matchMs || NO_TIME_LIMIT);
    const isUnlimited = startMs >= NO_TIME_LIMIT || (matchMs === 0 && startMs <= 0);
    return isUnlimited ? undefined : Math.max(0, startMs - this.usedSinceMs - reserveMs);
  }
}
