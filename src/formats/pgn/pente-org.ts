/** pente.org's export, which other Pente programs follow. Its columns skip the letter I. */

import { atPlace, InputError, quoted } from '../../game/errors.js';
import type { Coords } from '../../game/notation.js';
import { ourRuleName } from '../../game/rule-names.js';
import { parseRule } from '../../game/rules.js';
import type { Rule, Size } from '../../game/types.js';
import { addLine, emptyRecord } from '../../record/draft.js';
import type { GameInfo, GameRecord } from '../../record/record.js';
import type { ReadOptions } from '../collection.js';
import { fitOpening, rulesToFit } from '../rule-hints.js';
import { type PgnGame, pointsOf } from './syntax.js';

/** The site's games in the order of their numbers. A game was played under the first rule that allows its opening. */
const GAMES: readonly (readonly [name: string, ...rules: string[]])[] = [
  ['Pente', 'pente-tournament', 'pente'],
  ['Keryo-Pente', 'keryo-pente+tournament', 'keryo-pente'],
  ['Gomoku', 'standard'],
  ['D-Pente', 'd-pente', 'd-pente+free'],
  ['G-Pente', 'g-pente'],
  ['Poof-Pente', 'poof-pente+tournament', 'poof-pente'],
  ['Connect6', 'connect6'],
  ['Boat-Pente', 'boat-pente', 'boat-pente+centre'],
  ['DK-Pente'],
  ['Go'],
  ['Go (9x9)'],
  ['Go (13x13)'],
  ['O-Pente'],
  ['Swap2-Pente'],
  ['Swap2-Keryo'],
];
const TURN_BASED = 50;
const SIZE: Size = { width: 19, height: 19 };
const COLUMNS_GUESSED =
  'the file does not say whether its columns skip i; they are read as if they do (--coords)';

/** Each game has an odd number, its speed form the next, and its turn-based form 50 more. */
export function penteOrgRules(gameNumber: number): Rule[] {
  const game = gameNumber > 0 && GAMES[((gameNumber % TURN_BASED) - 1) >> 1];
  return game ? rulesOf(game[0]) : [];
}

export function readPenteOrgGame(game: PgnGame, options: ReadOptions): GameRecord {
  const name = game.tag('game') ?? game.tag('gametype');
  const rules = options.rule ? [] : atPlace(`line ${game.line}`, () => rulesOf(name ?? 'Pente'));
  const draft = emptyRecord(options, { rule: name ? rules[0] : undefined, size: SIZE }, rules[0]);
  const isFromSite = game.tag('site')?.toLowerCase() === 'pente.org';
  const coords = options.coords ?? (isFromSite ? 'go' : coordsShownBy(game));
  addLine(draft.root, pointsOf(game.words, draft.size, coords ?? 'go'));
  if (isFromSite || game.words.length === 0) game.requireEnd();

  const isGuessed = !coords && !name && game.words.some(({ text }) => /^[j-z]/i.test(text));
  const record = {
    ...draft,
    info: infoOf(game, draft.rule),
    ...(coords !== 'standard' && { coords: 'go' as const }),
    ...(isGuessed && { warnings: [COLUMNS_GUESSED] }),
  };
  return options.rule ? record : fitOpening(record, rules);
}

function coordsShownBy({ words }: PgnGame): Coords | undefined {
  return words.some(({ text }) => /^i/i.test(text)) ? 'standard' : undefined;
}

function rulesOf(gameName: string): Rule[] {
  const letters = (name: string): string => name.toLowerCase().replace(/^(speed|turn.based)|[\s-]/g, '');
  const [, ...rules] = GAMES.find(([name]) => letters(name) === letters(gameName)) ?? [];
  if (rules.length > 0) return rules.map((name) => parseRule(name));
  const other = ourRuleName(gameName);
  if (other) return rulesToFit(parseRule(other));
  const known = GAMES.filter((game) => game.length > 1).map(([name]) => name);
  throw new InputError(`Tessera does not play ${quoted(gameName)}; it reads ${known.join(', ')}`);
}

function infoOf(game: PgnGame, { colours }: Rule): GameInfo {
  const ratingTag = (colour: string): string => (colour === 'black' ? 'BR' : 'WR');
  return {
    players: {
      first: game.tag('player 1 name') ?? game.tag(colours.first),
      second: game.tag('player 2 name') ?? game.tag(colours.second),
    },
    result: game.result,
    ...game.facts({
      [ratingTag(colours.first)]: game.tag('player 1 rating'),
      [ratingTag(colours.second)]: game.tag('player 2 rating'),
    }),
  };
}
