/**
 * Many games at once in the library's pool: how late the latest turn is, and how long an aborted one takes to settle.
 * Usage: tsx bench/pool.ts [GAMES] [THREADS] [MS A TURN] [TURNS A GAME]
 */

import { setTimeout as sleep } from 'node:timers/promises';
import { createPool, toGame } from '../src/index.js';
import { median } from './median.js';

const RULES = ['freestyle', 'renju', 'pente', 'standard', 'connect6'];
/** Every turn of this number is aborted, whether it is waiting or running. */
const ABORT_EVERY = 7;
const AT_ONCE_MS = 25;

const [gameCount = 50, threads = 2, timeMs = 100, turnCount = 8] = process.argv.slice(2).map(Number);
const pool = createPool({ threads, book: false });
const overruns: number[] = [];
const settlings: number[] = [];
let turnsAsked = 0;

async function playGame(rule: string): Promise<void> {
  let game = toGame({ rule, moves: '' });
  for (let turn = 0; turn < turnCount && !game.result; turn++) {
    const stop = new AbortController();
    let [startedAt, abortedAt] = [0, 0];
    const abortSoon = async (): Promise<void> => {
      await sleep(timeMs / 3);
      abortedAt = performance.now();
      stop.abort();
    };
    const place = ++turnsAsked % (2 * ABORT_EVERY);
    if (place === 0) void abortSoon();
    const onStart = (): void => {
      startedAt = performance.now();
      if (place === ABORT_EVERY) void abortSoon();
    };
    const { best } = await pool.chooseTurn(game, { timeMs, signal: stop.signal, onStart });
    if (abortedAt) settlings.push(performance.now() - abortedAt);
    else overruns.push(performance.now() - startedAt - timeMs);
    game = game.playAll(best);
  }
}

// Starting a thread holds up the main one, and a site does that once.
await Promise.all(Array.from({ length: threads }, () => pool.chooseTurn('h8', { nodes: 1 })));
await Promise.all(Array.from({ length: gameCount }, (_, index) => playGame(RULES[index % RULES.length])));
await pool.close();

const summary = (ms: number[]): string =>
  `median ${median(ms).toFixed(1)} ms, most ${Math.max(...ms).toFixed(1)} ms`;
console.log(`${gameCount} games on ${threads} threads, ${timeMs} ms a turn`);
console.log(
  `${overruns.length} turns, of which ${overruns.filter((ms) => ms > 0).length} were late; time less the limit: ${summary(overruns)}`,
);
console.log(`${settlings.length} aborted turns, until they settled: ${summary(settlings)}`);
if (Math.max(...overruns) > 0 || Math.max(...settlings) > AT_ONCE_MS) process.exitCode = 1;
