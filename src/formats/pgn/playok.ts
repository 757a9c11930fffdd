/** PlayOK's Gomoku: exactly five, opened by Swap2. Its tags and its result name seats, not final colours. */

import { atPlace, InputError, quoted } from '../../game/errors.js';
import { parseSize } from '../../game/notation.js';
import { STANDARD } from '../../game/rules.js';
import { opponent } from '../../game/sides.js';
import { addLine, emptyRecord } from '../../record/draft.js';
import type { GameInfo, GameRecord } from '../../record/record.js';
import type { ReadOptions } from '../collection.js';
import { type PgnGame, pointsOf } from './syntax.js';

const GAME_TYPE = /^(\d+)(?:\s*,\s*(\d+))?/;
const GOMOKU = '61';
const CHOICE = /^(black|white)$/i;
const IDLE_TURN = '--';
const PROPOSED_STONES = 3;

export function isFromPlayOk(game: PgnGame): boolean {
  return /playok|kurnik/i.test(game.tag('site') ?? '') || GAME_TYPE.test(game.tag('gametype') ?? '');
}

export function readPlayOkGame(game: PgnGame, options: ReadOptions): GameRecord {
  const [, type = GOMOKU, side] = GAME_TYPE.exec(game.tag('gametype') ?? '') ?? [];
  if (type !== GOMOKU)
    throw new InputError(
      `line ${game.line}: PlayOK's game type ${quoted(type)} is not Gomoku, which is ${GOMOKU}`,
    );
  const size = side ? atPlace(`line ${game.line}`, () => parseSize(side)) : undefined;
  const record = emptyRecord(options, { rule: STANDARD, size });
  const words = game.words.filter(({ text }) => text !== IDLE_TURN);
  const stones = words.filter(({ text }) => !CHOICE.test(text));
  addLine(record.root, pointsOf(stones, record.size, options.coords ?? 'standard'));
  game.requireEnd();

  const opening = openingOf(words.map(({ text }) => text));
  const isSwapped = opening.swaps?.[0];
  const [black, white] = isSwapped ? ['white', 'black'] : ['black', 'white'];
  const { result } = game;
  const info = {
    ...opening,
    players: { first: game.tag(black), second: game.tag(white) },
    result: isSwapped && result?.winner ? { winner: opponent(result.winner) } : result,
    ...game.facts({ BR: game.tag(`${black}elo`), WR: game.tag(`${white}elo`) }),
  };
  return { ...record, info };
}

/** After three stones the second seat names its colour. If it adds two instead, the first seat does. */
function openingOf(words: readonly string[]): Pick<GameInfo, 'swaps' | 'openingStones'> {
  const openingStones = words.findIndex((word) => CHOICE.test(word));
  if (openingStones < 0) return {};
  const swapsWith = openingStones > PROPOSED_STONES ? 'white' : 'black';
  return { openingStones, swaps: [words[openingStones].toLowerCase() === swapsWith] };
}
