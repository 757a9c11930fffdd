/** The commands of the Gomocup protocol. */

import manifest from '../../../package.json' with { type: 'json' };
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import type { Size } from '../../game/types.js';
import type { Request } from '../brain.js';
import { rivalOf } from '../stone-list.js';
import { openingReply, roundOfLines } from './opening-wire.js';
import type { GomocupState } from './state.js';
import { parseSides } from './wire.js';

export interface Call {
  /** The rest of the command's line, or its path. */
  readonly text: string;
  /** The lines between a block's command and its `DONE`. */
  readonly lines: readonly string[];
  readonly request: Request;
}

export interface Command {
  /** What follows the word: `text` on the same line, a `block` of lines, or a `path` on the next line. */
  readonly takes?: 'text' | 'block' | 'text and block' | 'quotation and block' | 'path';
  /** It only asks about a position, so the search in the opponent's time goes on. */
  readonly keepsPondering?: boolean;
  /** The manager waits for no reply, so this is not the place to report an earlier fault. */
  readonly silent?: boolean;
  run(state: GomocupState, call: Call): void | Promise<void>;
}

const ABOUT = `name="Tessera", version="${manifest.version}", author="The Tessera project", country="none"`;

export const GOMOCUP_COMMANDS: Readonly<Record<string, Command>> = {
  about: { run: (state) => state.say(ABOUT) },
  start: { takes: 'text', run: start },
  rectstart: { takes: 'text', run: (state, { text }) => newGame(state, parseSides(text)) },
  restart: { run: (state) => newGame(state, state.list.size) },
  begin: { run: begin },
  turn: { takes: 'text', run: turn },
  board: {
    takes: 'block',
    run: (state, { lines, request }) => state.move(state.listFrom(lines), 'us', request),
  },
  takeback: { takes: 'text', run: takeBack },
  play: { takes: 'text', run: play },
  swap2board: { takes: 'block', run: swap },
  openingboard: { takes: 'block', run: openingStep },
};

function start(state: GomocupState, { text }: Call): void {
  const size = parseSides(text);
  if (/^\d+\s+\d+$/.test(text)) state.isYixin = true;
  newGame(state, size);
}

function newGame(state: GomocupState, size: Size): void {
  state.start(size);
  state.say('OK');
}

function begin(state: GomocupState, { request }: Call): Promise<void> {
  if (state.list.stones.length > 0) throw new InputError('the game has begun already');
  return state.move(state.list, 'us', request);
}

function turn(state: GomocupState, { text, request }: Call): Promise<void> {
  // Yixin-Board lets people change sides, and keeps only to the order of the stones.
  const opponent = state.isYixin ? state.list.nextOwner : 'them';
  return state.move(state.afterTurn(opponent, state.coordinates.points(text)), rivalOf(opponent), request);
}

function takeBack(state: GomocupState, { text }: Call): void {
  state.list = state.coordinates.points(text).reduce((list, point) => list.without(point), state.list);
  state.say('OK');
}

function play(state: GomocupState, { text }: Call): void {
  const points = state.coordinates.points(text);
  state.list = state.afterTurn('us', points);
  state.say(state.coordinates.format(points));
}

async function openingStep(
  { rule, coordinates: { size }, brain, say }: GomocupState,
  call: Call,
): Promise<void> {
  const { actions } = await brain.decideOpening(
    roundOfLines(Game.start(rule, size), call.lines),
    call.request,
  );
  say(openingReply(actions, size));
}

async function swap(state: GomocupState, { lines, request }: Call): Promise<void> {
  const { coordinates } = state;
  const answer = await state.swap(
    lines.map((line) => coordinates.point(line)),
    request,
  );
  if (answer === 'stay') await state.move(state.list, 'us', request);
  else state.say(answer === 'swap' ? 'SWAP' : coordinates.format(answer));
}
