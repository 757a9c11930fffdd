/** Reads the actions that a person types. */

import { InputError, quoted } from '../game/errors.js';
import { type Coords, formatMove, parseMove, splitMoves } from '../game/notation.js';
import { type Action, type Round, SWAP_CHOICES } from '../game/round.js';
import { opponent } from '../game/sides.js';
import type { LiveGame } from './live-game.js';
import { choiceWord } from './words.js';

/** The game after the actions on a line, which are one player's. If one is refused, none is taken. */
export function afterTyping(live: LiveGame, line: string, coords?: Coords): LiveGame {
  return splitMoves(line.toLowerCase()).reduce((before, word) => {
    if (before.toAct !== live.toAct) throw new InputError(`${quoted(word)}: that is more than one turn`);
    return before.act(actionOf(before.round, word, coords), coords);
  }, live);
}

function actionOf(round: Round, word: string, coords?: Coords): Action {
  const { game, toAct } = round;
  const held = round.heldBy(toAct ?? round.opener);
  if (word === 'stay') return held;
  if (word === 'swap') return opponent(held);
  const choice = SWAP_CHOICES.find((each) => word === each || word === choiceWord(game, each));
  if (choice) return choice;
  if (/^\d+$/.test(word)) return Number(word);
  if (word !== 'pass' && !/\d/.test(word)) {
    throw new InputError(`${quoted(word)} is neither a point nor a command; help lists them`);
  }
  const move = parseMove(word, game.size, coords);
  // The referee would let the stone stand and lose, which is seldom what a person meant.
  const ban = game.ban(move);
  if (ban)
    throw new InputError(`${formatMove(move, game.size, coords)} is forbidden: Black may make no ${ban}`);
  return move;
}
