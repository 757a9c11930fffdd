/** `OPENINGBOARD`, which asks for the step of a Renju opening that is due. Gomocup's protocol has no such command. */

import { InputError, quoted } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { type Action, isChoice, Round, SWAP_CHOICES, type SwapChoice } from '../../game/round.js';
import type { Size } from '../../game/types.js';
import { CoordinateFormat, pointsInReply } from './wire.js';

const CHOICE_WORDS: Readonly<Record<SwapChoice, string>> = {
  first: 'BLACK',
  second: 'WHITE',
  add: 'ADD',
  offer: 'OFFER',
};

/** Follows the stones that came with the starting position, among which nobody could swap. */
const GIVEN = 'GIVEN';

function wordOf(action: Action, size: Size): string {
  if (isChoice(action)) return CHOICE_WORDS[action];
  return typeof action === 'object' ? new CoordinateFormat(size).format([action]) : String(action);
}

function actionOf(word: string): Action | undefined {
  const choice = SWAP_CHOICES.find((each) => CHOICE_WORDS[each] === word.toUpperCase());
  const points = pointsInReply(word);
  return choice ?? (/^\d{1,9}$/.test(word) ? Number(word) : points?.length === 1 ? points[0] : undefined);
}

/** Everything that has been done, one action a line. */
export function openingLines({ history: [{ game }], actions }: Round): string[] {
  const words = (list: readonly Action[]): string[] => list.map((action) => wordOf(action, game.size));
  const given = game.moveCount > 0 ? [...words(game.moves), GIVEN] : [];
  return ['OPENINGBOARD', ...given, ...words(actions), 'DONE'];
}

/** From the lines between the command and its `DONE`. */
export function roundOfLines(empty: Game, lines: readonly string[]): Round {
  const givenAt = lines.findIndex((line) => line.toUpperCase() === GIVEN);
  const given = lines
    .slice(0, Math.max(0, givenAt))
    .map((line) => new CoordinateFormat(empty.size).point(line));
  return lines.slice(givenAt + 1).reduce(
    (round, line) => {
      const action = actionOf(line);
      if (action === undefined)
        throw new InputError(`${quoted(line)}: expected x,y, a count, BLACK, WHITE or OFFER`);
      return round.act(action);
    },
    Round.start(empty.playAll(given), 0),
  );
}

export function openingReply(actions: readonly Action[], size: Size): string {
  return ['OPENING', ...actions.map((action) => wordOf(action, size))].join(' ');
}

/** Undefined for a line that is no such reply, and empty for one that is garbled. */
export function actionsInReply(line: string): Action[] | undefined {
  const [word, ...words] = line.split(/\s+/);
  if (word.toUpperCase() !== 'OPENING') return undefined;
  const actions = words.map(actionOf);
  return actions.every((action) => action !== undefined) ? actions : [];
}
