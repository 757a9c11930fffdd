/** Games between people and levels, as the library starts and stores them. */

import type { TimeControl } from '../game/clocks.js';
import { InputError, OptionError, withCode } from '../game/errors.js';
import type { ByPlayer, Player, Seat } from '../game/players.js';
import { startMatch } from '../game/scoring.js';
import { LiveGame } from '../play/live-game.js';
import { restoreGame } from '../play/saved-game.js';
import { parseJson } from '../record/json-text.js';
import { COORDS_CHECKS, checkOptions, checkText, LIVE_GAME_CHECKS } from './arguments.js';
import { type GameOptions, type PositionInput, toGame } from './positions.js';

export interface LiveGameOptions extends TimeControl {
  /** By default player 0 is a person, and player 1 the engine. */
  readonly seats?: ByPlayer<Seat>;
  /** From 1 to 6; 3 by default. */
  readonly level?: number;
  /** Fixes the engine's random choices. */
  readonly seed?: number;
  /** Who holds the first side before any swap; player 0 by default. */
  readonly opener?: Player;
  /** Under `+points`: each player's total so far. */
  readonly totals?: ByPlayer<number>;
}

/** From a position, or from the empty board of a rule and size. */
export function startGame(position: PositionInput | GameOptions, options: LiveGameOptions = {}): LiveGame {
  const {
    seats,
    level,
    seed,
    opener = 0,
    totals = [0, 0],
    ...control
  } = checkOptions(options, LIVE_GAME_CHECKS, 'startGame');
  const hasNoMoves = position?.constructor === Object && !('moves' in (position as object));
  const game = toGame((hasNoMoves ? { ...(position as GameOptions), moves: [] } : position) as PositionInput);
  if (totals.some(Boolean) && !game.rule.points)
    throw new OptionError('totals', 'they need a rule that counts points, such as ninuki+points');
  return LiveGame.start(game, { seats, level, seed, control, standing: { ...startMatch(opener), totals } });
}

/** One line of JSON, which `tessera play --resume` also reads. */
export function saveGame(live: LiveGame): string {
  if (!(live instanceof LiveGame)) throw new InputError('give a game that startGame or resumeGame made');
  return JSON.stringify(live);
}

export function resumeGame(text: string, options: Pick<GameOptions, 'coords'> = {}): LiveGame {
  const { coords } = checkOptions(options, COORDS_CHECKS, 'resumeGame');
  checkText('text', text);
  return withCode('bad-file', () => restoreGame(parseJson(text), coords));
}
