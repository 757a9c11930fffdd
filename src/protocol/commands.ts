/** The commands of the Gomocup protocol. */

import manifest from '../../package.json' with { type: 'json' };
import { InputError, quoted } from '../game/errors.js';
import type { Size } from '../game/types.js';
import type { Request } from './player.js';
import type { Seat } from './seat.js';
import { rivalOf } from './sheet.js';

export interface Call {
  /** The rest of the command's line. */
  readonly text: string;
  /** The lines between a block's command and its `DONE`. */
  readonly lines: readonly string[];
  readonly request: Request;
}

export interface Command {
  /** What follows the word: nothing, `text` on the same line, or a `block` of lines. */
  readonly takes?: 'text' | 'block';
  /** The manager waits for no reply, so this is not the place to report an earlier fault. */
  readonly silent?: boolean;
  run(seat: Seat, call: Call): void | Promise<void>;
}

const ABOUT = `name="Tessera", version="${manifest.version}", author="The Tessera project", country="none"`;

export const GOMOCUP_COMMANDS: Readonly<Record<string, Command>> = {
  about: { run: (seat) => seat.say(ABOUT) },
  start: { takes: 'text', run: start },
  rectstart: { takes: 'text', run: (seat, { text }) => newGame(seat, parseSides(text)) },
  restart: { run: (seat) => newGame(seat, seat.sheet.size) },
  begin: { run: begin },
  turn: { takes: 'text', run: turn },
  board: {
    takes: 'block',
    run: (seat, { lines, request }) => seat.move(seat.sheetFrom(lines), 'us', request),
  },
  takeback: { takes: 'text', run: takeBack },
  play: { takes: 'text', run: play },
  swap2board: { takes: 'block', run: swap },
};

function start(seat: Seat, { text }: Call): void {
  const size = parseSides(text);
  if (/^\d+\s+\d+$/.test(text)) seat.isYixin = true;
  newGame(seat, size);
}

function newGame(seat: Seat, size: Size): void {
  seat.start(size);
  seat.say('OK');
}

function parseSides(text: string): Size {
  const [, width, height = width] = /^(\d{1,9})(?:(?:\s*,\s*|\s+)(\d{1,9}))?$/.exec(text) ?? [];
  if (!width) throw new InputError(`${quoted(text)} is not the size of a board`);
  return { width: Number(width), height: Number(height) };
}

function begin(seat: Seat, { request }: Call): Promise<void> {
  if (seat.sheet.stones.length > 0) throw new InputError('the game has begun already');
  return seat.move(seat.sheet, 'us', request);
}

function turn(seat: Seat, { text, request }: Call): Promise<void> {
  // Yixin-Board lets people change sides, and keeps only to the order of the stones.
  const opponent = seat.isYixin ? seat.sheet.nextOwner : 'them';
  return seat.move(seat.afterTurn(opponent, seat.pairs.points(text)), rivalOf(opponent), request);
}

function takeBack(seat: Seat, { text }: Call): void {
  seat.sheet = seat.pairs.points(text).reduce((sheet, point) => sheet.without(point), seat.sheet);
  seat.say('OK');
}

function play(seat: Seat, { text }: Call): void {
  const points = seat.pairs.points(text);
  seat.sheet = seat.afterTurn('us', points);
  seat.say(seat.pairs.format(points));
}

async function swap(seat: Seat, { lines, request }: Call): Promise<void> {
  const { pairs } = seat;
  const answer = await seat.swap(
    lines.map((line) => pairs.point(line)),
    request,
  );
  if (answer === 'stay') await seat.move(seat.sheet, 'us', request);
  else seat.say(answer === 'swap' ? 'SWAP' : pairs.format(answer));
}
