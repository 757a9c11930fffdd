import { atPlace, InputError, quoted } from '../game/errors.js';
import { Game } from '../game/game.js';
import { parsePoint } from '../game/notation.js';
import { parseRule } from '../game/rules.js';
import type { Point, Rule, Size } from '../game/types.js';
import { checkLimit } from '../record/limits.js';
import {
  addLine,
  emptyRecord,
  type GameInfo,
  type GameRecord,
  type LazyRecord,
  mainMoves,
  type ReadOptions,
} from '../record/record.js';
import { unexpectedLine } from './number-rows.js';
import { filledLines, type TextLine } from './text.js';

interface PgnGame {
  /** Under lower-case names. */
  readonly tags: Map<string, string>;
  readonly moveLines: TextLine[];
  readonly line: number;
}

export const PGN_TAG = /^[ \t]{0,100}\[[ \t]{0,9}([^"\n\][]{1,60})"(.{0,1000})"[ \t]{0,9}\]/m;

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
const OPENING_STONES = 4;
const SIZE: Size = { width: 19, height: 19 };
const RESULTS = new Map<string, GameInfo['result']>([
  ['1-0', { winner: 'first' }],
  ['0-1', { winner: 'second' }],
  ['1/2-1/2', { winner: null }],
]);
const GAME_END = /^(1-0|0-1|1\/2-1\/2|0-0|\?|\*|resigns?|forfeits?)$/i;
const SGF_TAGS = { EV: 'event', PC: 'site', RO: 'round' };

/** Each game has an odd number, its speed form the next, and its turn-based form 50 more. */
export function penteOrgRules(gameNumber: number): Rule[] {
  const game = gameNumber > 0 && GAMES[((gameNumber % TURN_BASED) - 1) >> 1];
  return game ? rulesOf(game[0]) : [];
}

/** Only rated games had to follow the opening rule, and the file may not say which kind it holds. */
export function fitOpening(record: GameRecord, rules: readonly Rule[]): GameRecord {
  const moves = mainMoves(record).slice(0, OPENING_STONES);
  const allows = (rule: Rule): boolean => {
    let game = Game.start(rule, record.size);
    return moves.every((move) => {
      if (game.whyIllegal(move)) return false;
      game = game.play(move);
      return true;
    });
  };
  return { ...record, rule: rules.find(allows) ?? rules[rules.length - 1] };
}

export function readPgn(text: string, options: ReadOptions): LazyRecord[] {
  const games: PgnGame[] = [];
  for (const line of filledLines(text)) {
    const tag = PGN_TAG.exec(line.text);
    const name = tag?.[1].trim().toLowerCase() ?? '';
    const last = games.at(-1);
    if (tag && (!last || last.moveLines.length > 0 || last.tags.has(name))) {
      checkLimit(games.push({ tags: new Map(), moveLines: [], line: line.number }), 'games in a file');
    }
    if (tag) games[games.length - 1].tags.set(name, tag[2].replace(/\\(.)/g, '$1').trim());
    else last?.moveLines.push(line);
  }
  return games.map((game) => () => readGame(game, options));
}

function rulesOf(gameName: string): Rule[] {
  const letters = (name: string): string => name.toLowerCase().replace(/^(speed|turn.based)|[\s-]/g, '');
  const [, ...rules] = GAMES.find(([name]) => letters(name) === letters(gameName)) ?? [];
  if (rules.length > 0) return rules.map((name) => parseRule(name));
  const known = GAMES.filter((game) => game.length > 1).map(([name]) => name);
  throw new InputError(`Tessera does not play ${quoted(gameName)}; it reads ${known.join(', ')}`);
}

function readGame(game: PgnGame, options: ReadOptions): GameRecord {
  const { tags, line } = game;
  const name = tags.get('game') ?? tags.get('gametype');
  if (!name && tags.has('plycount')) {
    throw new InputError(`line ${line}: this PGN holds chess moves; from c-gomoku-cli, open its SGF instead`);
  }
  const rules = options.rule ? [] : atPlace(`line ${line}`, () => rulesOf(name ?? 'Pente'));
  const record = emptyRecord(options, { rule: name ? rules[0] : undefined, size: SIZE }, rules[0]);
  const { moves, end } = readMoves(game, record.size);
  addLine(record.root, moves);
  const info = infoOf(tags, record.rule, RESULTS.get(tags.get('result') ?? '') ?? RESULTS.get(end));
  return options.rule ? { ...record, info } : fitOpening({ ...record, info }, rules);
}

function readMoves(
  { tags, moveLines, line: firstLine }: PgnGame,
  size: Size,
): { moves: Point[]; end: string } {
  const moves: Point[] = [];
  for (const line of moveLines) {
    checkLimit(line.text.length, 'characters in a line');
    for (const word of line.text.match(/\d+\.+|[^\s,]+/g) ?? []) {
      if (GAME_END.test(word)) return { moves, end: word };
      if (word.endsWith('.')) continue;
      if (!/^[a-z]\d+$/i.test(word)) throw unexpectedLine({ ...line, text: word }, 'a move such as K10');
      const place = `line ${line.number}, move ${moves.length + 1}`;
      checkLimit(moves.push(atPlace(place, () => parsePoint(word, size, 'go'))), 'moves in a line');
    }
  }
  // The site repeats the result after the last move.
  if (tags.get('site')?.toLowerCase() === 'pente.org' || moves.length === 0) {
    throw new InputError(
      `line ${moveLines.at(-1)?.number ?? firstLine}: the file is cut short: no result follows the moves`,
    );
  }
  return { moves, end: '' };
}

function infoOf(tags: PgnGame['tags'], rule: Rule, result: GameInfo['result']): GameInfo {
  const facts = Object.entries(SGF_TAGS).map(([sgfName, name]) => [sgfName, tags.get(name)]);
  const date = tags.get('date')?.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$1-$2');
  return {
    players: {
      first: tags.get('player 1 name') ?? tags.get(rule.colours.first),
      second: tags.get('player 2 name') ?? tags.get(rule.colours.second),
    },
    result,
    tags: Object.fromEntries([...facts, ['DT', date]].filter(([, value]) => value && value !== '-')),
  };
}
