import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { isOnBoard } from '../game/geometry.js';
import { type Coords, formatMove, offBoard } from '../game/notation.js';
import { bySide, colourName, sideOfStone } from '../game/sides.js';
import type { BySide, Move, Point, Side } from '../game/types.js';
import { type GameRecord, mainLine, type RecordNode } from './record.js';
import { editedSetup, stonesBefore } from './setup.js';

/** A record's main line, as the referee saw it. */
export interface Replay {
  /** After the last move, or where the game ended. */
  readonly game: Game;
  /** Stones played after the end, as in a continuous game. */
  readonly afterEnd: readonly LateStone[];
}

export interface LateStone {
  readonly point: Point;
  readonly side: Side;
}

export interface ReplayOptions {
  readonly coords?: Coords;
  /** Otherwise a move after the end is bad input. */
  readonly keepAfterEnd?: boolean;
}

/** Throws an `InputError` that names the first illegal move. An edit in mid-game starts a new `Game`. */
export function replayRecord(record: GameRecord, { coords, keepAfterEnd }: ReplayOptions = {}): Replay {
  const nodes = mainLine(record);
  const written = coords ?? record.coords;
  let game = Game.start(record.rule, record.size, record.setup, coords);
  for (const [index, node] of nodes.entries()) {
    if (game.result && node.move && keepAfterEnd) {
      return { game, afterEnd: lateStones(game, nodes.slice(index), written) };
    }
    game = gameAfter(game, node, written);
  }
  return { game, afterEnd: [] };
}

export function gameAfter(game: Game, { move, side, edit, children }: RecordNode, coords?: Coords): Game {
  const { rule, size } = game;
  if (move && side && side !== game.toMove && !game.result) {
    const cause = `${colourName(rule, game.toMove)} is to move, not ${colourName(rule, side)}`;
    throw moveError(game.moveCount, move, cause, game, coords);
  }
  if (move) return game.play(move, coords);
  if (!edit) return game;
  const toMove = children[0]?.side ?? edit.toMove ?? game.toMove;
  return Game.start(rule, size, editedSetup(rule, game.toSetup(), { ...edit, toMove }), coords);
}

/** The stones on the board at the end of the record, those played after the game's end among them. */
export function finalStones({ game, afterEnd }: Replay): BySide<Point[]> {
  const grid = game.grid();
  for (const { point, side } of afterEnd) grid.put(point, side);
  return bySide((side) => grid.pointsWith(side));
}

function lateStones(game: Game, nodes: readonly RecordNode[], coords?: Coords): LateStone[] {
  const { rule, size, moveCount } = game;
  const grid = game.grid();
  const firstStone = (game.setup ? stonesBefore(rule, game.setup) : 0) + moveCount;
  return nodes.flatMap(({ move, side }, index) => {
    if (!move || move === 'pass') return [];
    const stone = { point: move, side: side ?? sideOfStone(rule, firstStone + index) };
    if (!isOnBoard(move, size)) throw moveError(moveCount + index, move, offBoard(size), game, coords);
    if (grid.at(move) !== 'empty' && !rule.captures) {
      throw moveError(moveCount + index, move, 'the point is taken', game, coords);
    }
    grid.put(move, stone.side);
    return [stone];
  });
}

function moveError(
  movesBefore: number,
  move: Move,
  cause: string,
  { size }: Game,
  coords?: Coords,
): InputError {
  return new InputError(`move ${movesBefore + 1}, ${formatMove(move, size, coords)}: ${cause}`);
}
