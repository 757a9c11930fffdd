/** Positions as the library takes them, and its jobs that need no search. */

import { pickGame } from '../formats/collection.js';
import { readCollection } from '../formats/read.js';
import { WRITABLE_FORMATS, type WritableFormat } from '../formats/table.js';
import { writeRecord } from '../formats/write.js';
import { InputError, quoted } from '../game/errors.js';
import { Game } from '../game/game.js';
import { type Coords, parseMoves, parseSize } from '../game/notation.js';
import { parseRule } from '../game/rules.js';
import type { Rule, Size } from '../game/types.js';
import { judge as judgeGame, type Verdict } from '../game/verdict.js';
import { readProof } from '../proof/json.js';
import { type ProofCheck, verifyProof } from '../proof/verify.js';
import { recordOf } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { sceneOf } from '../render/scene.js';
import { writeSvg } from '../render/svg.js';

export interface GameOptions {
  /** A name such as `renju` or `ninuki+overline`. By default the file's, else `freestyle`. */
  readonly rule?: string;
  /** 15, or `'20x15'` with the width first. By default the file's, else the rule's. */
  readonly size?: number | string;
  /** `go` skips the letter i, in what goes in and in what comes out. */
  readonly coords?: Coords;
}

export interface MoveList extends GameOptions {
  /** In playing order, such as `'h8i9j10'` or `['h8', 'i9', 'j10']`. */
  readonly moves: string | readonly string[];
}

/** A string alone is the moves of a freestyle game on 15x15. */
export type PositionInput = string | MoveList | Game;

export interface FileOptions extends GameOptions {
  /** Which game of a collection, from 1. */
  readonly game?: number;
}

/** Replays the moves with the referee. The result is immutable, and its `play` gives the next position. */
export function toGame(position: PositionInput): Game {
  if (position instanceof Game) return position;
  const list = typeof position === 'string' ? { moves: position } : position;
  if (list?.moves === undefined) throw new InputError('a position needs its moves');
  const { rule = parseRule('freestyle'), size = rule.size, coords } = parsed(list);
  return Game.replay({ rule, size, moves: parseMoves(list.moves, size, coords) }, coords);
}

export function coordsOf(position: PositionInput): Coords | undefined {
  return typeof position === 'string' || position instanceof Game ? undefined : position.coords;
}

/** The result, captures, threats and forbidden points. */
export function judge(position: PositionInput): Verdict {
  return judgeGame(toGame(position), coordsOf(position));
}

/** Checks the text of a proof file with the referee alone. */
export function verify(proof: string): ProofCheck {
  return verifyProof(readProof(proof));
}

/** The main line of a file's content in any format that Tessera reads, or a diagram. */
export function readGame(content: string | Uint8Array, options: FileOptions = {}): Game {
  const known = parsed(options);
  return pickGame(
    readCollection(content, known).games,
    options.game,
    (record) => replayRecord(record, known).game,
  );
}

/** Bytes for `renlib`, and text for every other format. */
export function writeGame(position: PositionInput, format: 'renlib'): Uint8Array;
export function writeGame(position: PositionInput, format: Exclude<WritableFormat, 'renlib'> | 'svg'): string;
export function writeGame(position: PositionInput, format: WritableFormat | 'svg'): string | Uint8Array {
  const [game, coords] = [toGame(position), coordsOf(position)];
  if (format === 'svg') return writeSvg(sceneOf(game, { coords, numbers: true }));
  if (!WRITABLE_FORMATS.includes(format))
    throw new InputError(
      `unknown format ${quoted(format)}; the formats are ${WRITABLE_FORMATS.join(', ')}, svg`,
    );
  return writeRecord(recordOf(game.position), format, { coords });
}

function parsed({ rule, size, coords }: GameOptions): { rule?: Rule; size?: Size; coords?: Coords } {
  return {
    rule: rule === undefined ? undefined : parseRule(rule),
    size: size === undefined ? undefined : parseSize(size),
    coords,
  };
}
