import { InputError, quoted } from '../../game/errors.js';
import { type Coords, formatMove, parseMove, splitMoves } from '../../game/notation.js';
import type { Round, SwapChoice } from '../../game/round.js';
import { choiceWord } from './narration.js';

const CHOICES: readonly SwapChoice[] = ['first', 'second', 'add'];

/** The round after the points and choices on a typed line. If one is refused, none is played. */
export function afterEntry(round: Round, line: string, coords?: Coords): Round {
  return splitMoves(line.toLowerCase()).reduce((before, word) => {
    if (before.toAct !== round.toAct) throw new InputError(`${quoted(word)}: that is more than one turn`);
    return afterWord(before, word, coords);
  }, round);
}

function afterWord(round: Round, word: string, coords?: Coords): Round {
  const choice = CHOICES.find((each) => word === each || word === choiceWord(round, each));
  if (choice) return round.choose(choice);
  if (word !== 'pass' && !/\d/.test(word)) {
    throw new InputError(`${quoted(word)} is neither a point nor a command; help lists them`);
  }
  const { game } = round;
  const move = parseMove(word, game.size, coords);
  // The referee would let the stone stand and lose, which is seldom what a person meant.
  const ban = move !== 'pass' && game.ban(move);
  if (ban)
    throw new InputError(`${formatMove(move, game.size, coords)} is forbidden: Black may make no ${ban}`);
  return round.play(move, coords);
}
