import { basename } from 'node:path';
import { z } from 'zod';

const amount = z.number().nonnegative().optional();

export const engineName = z.string().regex(/^[^\p{Cc}]{1,100}$/u);

/** How an engine is to play. It says nothing of how to run the engine, so it may cross a queue. */
export const playerSettings = z.object({
  name: engineName,
  turnMs: amount,
  gameMs: amount,
  incrementMs: amount,
  /** How far a turn may overrun its limit. The game's clock gives no grace. */
  toleranceMs: z.number().nonnegative(),
  nodes: amount,
  depth: amount,
  threads: amount,
  hashMb: amount,
  memoryMb: amount,
  /** Going over `memoryMb` loses the game. */
  strictMemory: z.boolean().optional(),
  /** Numbers only: text could name a file on a worker, so it belongs to the `Program`. */
  info: z.record(z.string().regex(/^\w+$/), z.string().regex(/^-?\d+(\.\d+)?$/)),
});

export type PlayerSettings = z.infer<typeof playerSettings>;

/** How to run an engine. It never leaves the machine where it was typed. */
export interface Program {
  /** Empty for an engine that only workers run. */
  readonly argv: readonly string[];
  readonly directory?: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly protocol: 'gomocup' | 'connectmore';
  /** How long it may take to start, and to accept a new game. No clock runs meanwhile. */
  readonly startupMs: number;
  /** The pause after each of its answers. */
  readonly settleMs?: number;
  /** The `INFO` keys whose values are text. */
  readonly info: Readonly<Record<string, string>>;
}

export interface Entrant {
  readonly settings: PlayerSettings;
  readonly program: Program;
}

/** An engine with no clock is still taken for hung after this long. */
const UNTIMED_TURN_MS = 60_000;

/** The limit on one turn. Engines are always told one, because many assume a short one otherwise. */
export function turnLimitMs({ turnMs, gameMs }: PlayerSettings): number {
  return turnMs ?? gameMs ?? UNTIMED_TURN_MS;
}

const LAUNCHER = /^(-.*|node|npx|tsx|wine(64)?|python3?|java|(ba)?sh|env|nice)$/;

/** A word of a command without its folder, its ending and Gomocup's prefix. */
export function stemOf(word: string): string {
  return basename(word).replace(/^pbrain-|\.\w+$/g, '');
}

/** The word that names the engine itself, and not what runs it. */
export function programWord(argv: readonly string[]): string | undefined {
  return argv.find((word) => !LAUNCHER.test(stemOf(word)));
}
