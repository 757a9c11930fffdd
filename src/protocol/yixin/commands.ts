/** The commands that Yixin-Board adds to the Gomocup protocol. */

import { MAX_HASH_MB } from '../../engine/engine.js';
import { isAmong } from '../../engine/fallback.js';
import { MAX_THREADS } from '../../engine/workers/signals.js';
import { InputError } from '../../game/errors.js';
import type { Point } from '../../game/types.js';
import type { Call, Command } from '../gomocup/commands.js';
import { parseCount } from '../gomocup/info.js';
import type { GomocupState } from '../gomocup/state.js';

export const YIXIN_COMMANDS: Readonly<Record<string, Command>> = {
  yxshowinfo: { silent: true, run: showInfo },
  yxboard: { takes: 'block', silent: true, run: setBoard },
  // The session has stopped the search already, as this line arrived.
  yxstop: { silent: true, run: () => undefined },
  yxnbest: { takes: 'text', run: bestLines },
  yxshowforbid: { silent: true, run: showForbidden },
  yxblock: { takes: 'block', silent: true, run: (state, call) => block(state, pointsIn(state, call), true) },
  yxblockundo: {
    takes: 'block',
    silent: true,
    run: (state, call) => block(state, pointsIn(state, call), false),
  },
  yxblockreset: { silent: true, run: (state) => block(state, state.blocked, false) },
  yxhashclear: { silent: true, run: (state) => state.brain.forget() },
  yxswap2step1: { run: (state, call) => swapStep(state, call, []) },
  yxswap2step2: { run: (state, call) => swapStep(state, call, listedStones(state, 3)) },
  yxswap2step3: { run: (state, call) => swapStep(state, call, listedStones(state, 5)) },
};

function showInfo(state: GomocupState): void {
  state.isYixin = true;
  state.tell([
    `INFO MAX_THREAD_NUM ${MAX_THREADS}`,
    `INFO MAX_HASH_SIZE ${Math.log2(MAX_HASH_MB * 2 ** 10)}`,
  ]);
}

function setBoard(state: GomocupState, { lines }: Call): void {
  state.list = state.listFrom(lines);
}

function bestLines(state: GomocupState, { text, request }: Call): Promise<void> {
  return state.move(state.list, state.list.nextOwner, request, Math.max(1, parseCount(text)));
}

function showForbidden({ list, rule, coordinates, say }: GomocupState): void {
  const numbers = list
    .game(rule, list.nextOwner)
    .forbidden()
    .flatMap((point) => coordinates.numbers(point));
  say(`FORBID ${numbers.map((number) => String(number).padStart(2, '0')).join('')}.`);
}

function pointsIn({ coordinates }: GomocupState, { lines }: Call): Point[] {
  return lines.map((line) => coordinates.point(line));
}

function block(state: GomocupState, points: readonly Point[], isBarred: boolean): void {
  const others = state.blocked.filter((point) => !isAmong(point, points));
  state.blocked = isBarred ? [...others, ...points] : others;
}

function listedStones({ list: { stones } }: GomocupState, count: number): Point[] {
  if (stones.length !== count) throw new InputError(`this step needs ${count} stones, not ${stones.length}`);
  return stones.map(({ point }) => point);
}

async function swapStep(state: GomocupState, { request }: Call, stones: readonly Point[]): Promise<void> {
  const answer = await state.swap(stones, request);
  if (typeof answer === 'string') {
    state.tell([`SWAP2 SWAP${stones.length === 3 ? 1 : 2} ${answer === 'swap' ? 'YES' : 'NO'}`]);
    return;
  }
  const place = (point: Point, index: number): string =>
    `SWAP2 MOVE${stones.length + index + 1} ${state.coordinates.numbers(point).join(' ')}`;
  state.tell(answer.map(place));
}
