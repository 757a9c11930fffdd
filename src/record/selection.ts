/** The one position of a record that the user asks for. */

import { atPlace, InputError } from '../game/errors.js';
import { parseMoves } from '../game/notation.js';
import { colourName } from '../game/sides.js';
import type { BySide, Side } from '../game/types.js';
import { cutAfter, promote, routeOfMoves, routeToLine, withoutResult } from './lines.js';
import { type GameRecord, mainLine, type Route } from './record.js';
import { type Replay, type ReplayOptions, replayRecord } from './replay.js';

export interface SelectOptions extends ReplayOptions {
  /** A line's number in the file's order, or the moves from the start that lead into it. */
  readonly variation?: string;
  /** Stop after this many moves. */
  readonly move?: number;
  readonly toMove?: Side;
  readonly captured?: BySide<number>;
}

export interface Selection extends Replay {
  /** With the chosen line as its main line, as far as the chosen move. */
  readonly record: GameRecord;
  /** As the file has it. */
  readonly whole: GameRecord;
  /** Where the position is in `whole`. */
  readonly route: Route;
}

export function selectPosition(whole: GameRecord, options: SelectOptions): Selection {
  const { variation, move } = options;
  const start =
    variation === undefined ? [] : atPlace('--variation', () => routeOf(whole, variation, options));
  const promoted = start.some(Boolean) ? withoutResult(promote(whole, start)) : whole;
  const record = move === undefined ? promoted : cutAfter(promoted, move);
  const replay = replayRecord(record, options);
  checkFactsAgree(replay, options);
  return { ...replay, record, whole, route: mainLine(record).map((_, depth) => start[depth] ?? 0) };
}

function routeOf(record: GameRecord, variation: string, { coords }: SelectOptions): Route {
  if (/^\s*\d+\s*$/.test(variation)) return routeToLine(record, Number(variation));
  return routeOfMoves(record, parseMoves(variation, record.size, coords), coords);
}

/** Moves in order leave nothing for these options to complete, so they can only repeat the facts. */
function checkFactsAgree({ game }: Replay, { toMove, captured }: SelectOptions): void {
  if (game.setup && game.moveCount === 0) return;
  if (toMove && toMove !== game.toMove) {
    throw new InputError(
      `--to-move ${toMove}: after these moves ${colourName(game.rule, game.toMove)} is to move`,
    );
  }
  const { first, second } = game.captured;
  if (captured && !game.setup && (captured.first !== first || captured.second !== second)) {
    throw new InputError(
      `--captured ${captured.first},${captured.second}: these moves capture ${first},${second}`,
    );
  }
}
