/** A reason in the players' words. */

import type { Game } from '../../game/game.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { colourName, opponent } from '../../game/sides.js';
import type { Side } from '../../game/types.js';
import type { Explanation, MistakeKind } from './explanation.js';

/** For a count of mistakes by their kind. */
export const MISTAKE_NAMES: Readonly<Record<MistakeKind, string>> = {
  'forbidden-move': 'playing a forbidden point',
  'instant-loss': 'losing on the spot',
  'missed-win': 'missing a win',
  'forced-ban': 'being forced onto a forbidden point',
  'ignored-four': 'ignoring a four',
  'ignored-three': 'ignoring a three',
  'wrong-block': 'blocking at the wrong end',
  'allowed-fork': 'allowing a fork',
  'allowed-capture': 'leaving stones to be taken',
  'wasted-four': 'wasting a four',
  'allowed-win': 'allowing a forced win',
  'missed-capture': 'missing a capture',
  'allowed-threat': 'handing over the initiative',
  'missed-threat': 'missing an attack',
  'wasted-three': 'wasting a three',
  'wrong-attack': 'attacking at the wrong point',
  'ignored-two': 'ignoring an open two',
  points: 'giving away points',
  unconfirmed: 'overlooking a deep win',
  position: 'losing ground',
};

const NUMBERS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

/** Such as `a win in three`. The winner's turns are counted. */
export function winInWords(turns: number): string {
  return `a win in ${NUMBERS[turns - 1] ?? turns}`;
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** One sentence about a turn of `side`, such as `It allows a four-three at j9, and White wins by force.` */
export function describeReason(
  { rule, size }: Game,
  side: Side,
  { kind, shape = '', turns = 1, isForced, ...points }: Explanation,
  coords?: Coords,
): string {
  const [own, other] = [side, opponent(side)].map((each) => colourName(rule, each));
  const [at, stones] = [points.at, points.stones].map((list) => formatMoves(list, size, coords));
  const win = `${winInWords(turns)}, ${turns === 1 ? 'at' : 'starting at'} ${at}`;
  const taken = `the ${points.stones.length === 2 ? 'pair' : 'stones'} ${stones}`;
  const makes = `${points.at.length === 1 ? 'makes' : 'make'} ${withArticle(shape)}`;
  const end = isForced ? `, and ${other} wins by force.` : '.';
  switch (kind) {
    case 'forbidden-move':
      return `It makes a forbidden ${shape}, which loses.`;
    case 'instant-loss':
      return `It ends the game, and ${other} wins ${shape === 'captures' ? 'by captures' : `with ${shape} in a row`}.`;
    case 'missed-win':
      return `It misses ${win}.`;
    case 'forced-ban':
      return `It lets ${other} force a forbidden point: ${own}'s only block, ${at}, makes ${withArticle(shape)}.`;
    case 'ignored-four':
      return `It ignores the ${shape} ${stones}, and ${other} wins at ${at}.`;
    case 'ignored-three':
      return `It ignores the ${shape} ${stones}, which ${other} extends at ${at}${isForced ? ' to win' : ''}.`;
    case 'wrong-block':
      return isForced
        ? `It blocks the ${shape}, and ${other} wins by force, starting at ${at}.`
        : `It blocks the ${shape}: the block at ${at} is better.`;
    case 'allowed-fork':
      return `It allows a ${shape} at ${at}${end}`;
    case 'allowed-capture':
      return `It leaves ${taken} to be taken at ${at}${end}`;
    case 'wasted-four':
      return `It wastes a four: ${other} blocks at ${at}${isForced ? ' and wins by force' : ''}.`;
    case 'allowed-win':
      return `It allows ${other} ${win}.`;
    case 'missed-capture':
      return `It misses taking ${taken} at ${at}.`;
    case 'allowed-threat':
      return `It hands ${other} the initiative: ${at} ${makes}.`;
    case 'missed-threat':
      return `It misses an attack: ${at} ${makes}.`;
    case 'wasted-three':
      return `It wastes ${withArticle(shape)}: ${other} blocks at ${at}.`;
    case 'wrong-attack':
      return `It makes the ${shape} at the wrong point: making it at ${at} is better.`;
    case 'ignored-two':
      return `It ignores the open two ${stones}, which ${other} can make into ${withArticle(shape)} at ${at}.`;
    case 'points':
      return `It scores fewer points than ${at} does.`;
    case 'unconfirmed':
      return 'The search sees a forced win that turns on this move, but the solver did not confirm it in time.';
    case 'position':
      return 'No tactic was found: the loss is one of position.';
  }
}
