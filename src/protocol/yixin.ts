/** The commands that Yixin-Board adds to the Gomocup protocol. */

import { MAX_HASH_MB } from '../engine/engine.js';
import { isAmong } from '../engine/fallback.js';
import { MAX_THREADS } from '../engine/workers/signals.js';
import { InputError } from '../game/errors.js';
import type { Point } from '../game/types.js';
import type { Call, Command } from './commands.js';
import type { Seat } from './seat.js';
import { parseCount } from './settings.js';

export const YIXIN_COMMANDS: Readonly<Record<string, Command>> = {
  yxshowinfo: { silent: true, run: showInfo },
  yxboard: { takes: 'block', silent: true, run: setBoard },
  // The session has stopped the search already, as this line arrived.
  yxstop: { silent: true, run: () => undefined },
  yxnbest: { takes: 'text', run: bestLines },
  yxshowforbid: { silent: true, run: showForbidden },
  yxblock: { takes: 'block', silent: true, run: (seat, call) => block(seat, pointsIn(seat, call), true) },
  yxblockundo: {
    takes: 'block',
    silent: true,
    run: (seat, call) => block(seat, pointsIn(seat, call), false),
  },
  yxblockreset: { silent: true, run: (seat) => block(seat, seat.blocked, false) },
  yxhashclear: { silent: true, run: (seat) => seat.player.forget() },
  yxswap2step1: { run: (seat, call) => swapStep(seat, call, []) },
  yxswap2step2: { run: (seat, call) => swapStep(seat, call, stonesOnSheet(seat, 3)) },
  yxswap2step3: { run: (seat, call) => swapStep(seat, call, stonesOnSheet(seat, 5)) },
};

function showInfo(seat: Seat): void {
  seat.isYixin = true;
  seat.tell([`INFO MAX_THREAD_NUM ${MAX_THREADS}`, `INFO MAX_HASH_SIZE ${Math.log2(MAX_HASH_MB * 2 ** 10)}`]);
}

function setBoard(seat: Seat, { lines }: Call): void {
  seat.sheet = seat.sheetFrom(lines);
}

function bestLines(seat: Seat, { text, request }: Call): Promise<void> {
  return seat.move(seat.sheet, seat.sheet.nextOwner, request, Math.max(1, parseCount(text)));
}

function showForbidden({ sheet, rule, pairs, say }: Seat): void {
  const numbers = sheet
    .game(rule, sheet.nextOwner)
    .forbidden()
    .flatMap((point) => pairs.numbers(point));
  say(`FORBID ${numbers.map((number) => String(number).padStart(2, '0')).join('')}.`);
}

function pointsIn({ pairs }: Seat, { lines }: Call): Point[] {
  return lines.map((line) => pairs.point(line));
}

function block(seat: Seat, points: readonly Point[], isBarred: boolean): void {
  const others = seat.blocked.filter((point) => !isAmong(point, points));
  seat.blocked = isBarred ? [...others, ...points] : others;
}

function stonesOnSheet({ sheet: { stones } }: Seat, count: number): Point[] {
  if (stones.length !== count) throw new InputError(`this step needs ${count} stones, not ${stones.length}`);
  return stones.map(({ point }) => point);
}

async function swapStep(seat: Seat, { request }: Call, stones: readonly Point[]): Promise<void> {
  const answer = await seat.swap(stones, request);
  if (typeof answer === 'string') {
    seat.tell([`SWAP2 SWAP${stones.length === 3 ? 1 : 2} ${answer === 'swap' ? 'YES' : 'NO'}`]);
    return;
  }
  const place = (point: Point, index: number): string =>
    `SWAP2 MOVE${stones.length + index + 1} ${seat.pairs.numbers(point).join(' ')}`;
  seat.tell(answer.map(place));
}
