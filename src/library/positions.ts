/** Positions as the library takes them, and its jobs that need no search. */

import { InputError, withCode } from '../game/errors.js';
import { Game } from '../game/game.js';
import { type Coords, formatMove, formatSize, moveFrom, parseSize } from '../game/notation.js';
import { FREESTYLE, parseRule } from '../game/rules.js';
import type { Point, Rule, Setup, Side, Size } from '../game/types.js';
import { judge as judgeGame, type Verdict } from '../game/verdict.js';
import { LiveGame } from '../play/live-game.js';
import { parseJson } from '../record/json-text.js';
import { gameFromJson, type PositionDefaults } from '../record/position-json.js';
import { SAVED_FORMAT } from '../record/saved-round.js';
import { checkOptions, POSITION_CHECKS, refuseOptions, SETUP_CHECKS } from './arguments.js';

export interface GameOptions {
  /** A name such as `renju` or `ninuki+overline`. By default the file's, else `freestyle`. */
  readonly rule?: string | Rule;
  /** 15, or `'20x15'` with the width first. By default the file's, else the rule's. */
  readonly size?: number | string | Size;
  /** `go` skips the letter i, in what goes in and in what comes out. A `Game` keeps it. */
  readonly coords?: Coords;
}

/** By name, in a list or in one string, or as a `Game` gives them out. */
export type PointsInput = string | readonly (string | Point)[];

/** Stones placed before the moves, in no order. */
export interface SetupInput extends Partial<Omit<Setup, Side>> {
  readonly first?: PointsInput;
  readonly second?: PointsInput;
}

export interface MoveList extends GameOptions {
  /** In playing order, such as `'h8i9j10'` or `['h8', 'i9', 'j10']`. */
  readonly moves: PointsInput;
  readonly setup?: SetupInput;
}

export interface SetUpPosition extends Partial<MoveList> {
  readonly setup: SetupInput;
}

/** A string is the moves of a freestyle game on 15x15, or the JSON of a game. */
export type PositionInput = string | MoveList | SetUpPosition | Game | LiveGame;

/** Replays the moves with the referee. The result is immutable, and its `play` gives the next position. */
export function toGame(position: PositionInput): Game;
export function toGame(position: PositionInput, extra?: unknown): Game {
  refuseOptions(extra, 'toGame');
  if (position instanceof Game) return position;
  if (position instanceof LiveGame) return position.game;
  const given = typeof position === 'string' ? fieldsIn(position) : position;
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new InputError('a position is a string of moves, or an object with its moves');
  // A saved game is also a position.
  if ('format' in given && given.format === SAVED_FORMAT) return gameFromJson(given);
  const { moves, setup, ...options } = checkOptions(
    given as Partial<MoveList>,
    POSITION_CHECKS,
    'a position',
  );
  if (moves === undefined && setup === undefined) throw new InputError('a position needs its moves');
  const known = parsedOptions(options);
  const size = known.size ?? (known.rule ?? FREESTYLE).size;
  const byName = (list: PointsInput | undefined): unknown =>
    Array.isArray(list)
      ? list.map((point) =>
          typeof point === 'string' ? point : formatMove(moveFrom(point, size), size, known.coords),
        )
      : list;
  const stones =
    typeof setup === 'object'
      ? {
          ...checkOptions(setup, SETUP_CHECKS, 'a setup'),
          first: byName(setup.first),
          second: byName(setup.second),
        }
      : setup;
  return gameFromJson({ moves: byName(moves), setup: stones }, known);
}

function fieldsIn(text: string): unknown {
  return text.trimStart().startsWith('{') ? parseJson(text) : { moves: text };
}

/** The result, captures, threats and forbidden points. */
export function judge(position: PositionInput): Verdict;
export function judge(position: PositionInput, extra?: unknown): Verdict {
  refuseOptions(extra, 'judge');
  const game = toGame(position);
  return judgeGame(game, game.coords);
}

/** A rule or a size may be given as a `Game` gives it out. */
export function parsedOptions({ rule, size, coords }: GameOptions): PositionDefaults {
  const name = typeof rule === 'object' ? rule.name : rule;
  if (rule !== undefined && typeof name !== 'string') throw new InputError('rule: give a name such as renju');
  return {
    rule: name === undefined ? undefined : withCode('bad-rule', () => parseRule(name)),
    size: size === undefined ? undefined : parseSize(typeof size === 'object' ? formatSize(size) : size),
    coords,
  };
}
