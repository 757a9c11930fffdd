/** The commands that Yixin-Board adds to the Gomocup protocol. */

import { MAX_HASH_MB } from '../../engine/engine.js';
import { isAmong } from '../../engine/fallback.js';
import { MAX_THREADS } from '../../engine/workers/signals.js';
import { InputError } from '../../game/errors.js';
import type { Point } from '../../game/types.js';
import type { Call, Command } from '../gomocup/commands.js';
import { parseCount, parseNumber } from '../gomocup/info.js';
import type { GomocupState } from '../gomocup/state.js';
import { DATABASE_COMMANDS } from './database-commands.js';
import { SOOSYRV_COMMANDS } from './soosyrv.js';

export const YIXIN_COMMANDS: Readonly<Record<string, Command>> = {
  yxshowinfo: { silent: true, run: showInfo },
  ...SOOSYRV_COMMANDS,
  ...DATABASE_COMMANDS,
  yxboard: { takes: 'block', silent: true, run: setBoard },
  // The session has stopped the search already, as this line arrived.
  yxstop: { silent: true, run: () => undefined },
  yxnbest: { takes: 'text', run: bestLines },
  yxsearchdefend: { run: everyLine },
  yxbalanceone: { takes: 'text', run: (state, call) => balanced(state, call, 1) },
  yxbalancetwo: { takes: 'text', run: (state, call) => balanced(state, call, 2) },
  yxshowforbid: { silent: true, keepsPondering: true, run: showForbidden },
  yxblock: { takes: 'block', silent: true, run: (state, call) => block(state, pointsIn(state, call), true) },
  yxblockundo: {
    takes: 'block',
    silent: true,
    run: (state, call) => block(state, pointsIn(state, call), false),
  },
  // The window can send this after every move, and we never hold such a path.
  yxblockpathreset: { silent: true, keepsPondering: true, run: () => undefined },
  yxblockreset: { silent: true, keepsPondering: true, run: (state) => block(state, state.blocked, false) },
  yxhashclear: { silent: true, run: (state) => state.brain.forget() },
  yxhashdump: unknownWithPath('yxhashdump'),
  yxhashload: unknownWithPath('yxhashload'),
  yxdbtopos: unknownWithPath('yxdbtopos'),
  yxtxttodb: unknownWithPath('yxtxttodb'),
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

function everyLine(state: GomocupState, { request }: Call): Promise<void> {
  const { width, height } = state.list.size;
  return state.move(state.list, state.list.nextOwner, request, width * height);
}

function balanced(state: GomocupState, { text, request }: Call, count: 1 | 2): Promise<void> {
  return state.balance(count, parseNumber(text || '0'), request);
}

/** The path must not be taken for a command. */
function unknownWithPath(word: string): Command {
  return { takes: 'path', silent: true, run: (state) => state.say(`UNKNOWN command ${word}`) };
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
