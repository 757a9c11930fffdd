/** Positions as the library takes them, and its jobs that need no search. */

import { pickGame } from '../formats/collection.js';
import { readCollection } from '../formats/read.js';
import { WRITABLE_FORMATS, type WritableFormat } from '../formats/table.js';
import { writeRecord } from '../formats/write.js';
import { InputError, quoted } from '../game/errors.js';
import { Game } from '../game/game.js';
import { type Coords, formatMove, formatSize, moveFrom, parseSize } from '../game/notation.js';
import { FREESTYLE, parseRule } from '../game/rules.js';
import type { Point, Rule, Setup, Side, Size } from '../game/types.js';
import { judge as judgeGame, type Verdict } from '../game/verdict.js';
import { recordOfGame } from '../play/game-record.js';
import { LiveGame } from '../play/live-game.js';
import { openProof } from '../proof/json.js';
import type { ProofCheck } from '../proof/verify.js';
import { verifyFile } from '../proof/verify-file.js';
import { gameFromJson, type PositionDefaults } from '../record/position-json.js';
import { recordOf } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { sceneOf } from '../render/scene.js';
import { writeSvg } from '../render/svg.js';
import { checkOptions, checkText, FILE_CHECKS, POSITION_CHECKS } from './arguments.js';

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

/** A string alone is the moves of a freestyle game on 15x15. */
export type PositionInput = string | MoveList | SetUpPosition | Game | LiveGame;

export interface FileOptions extends GameOptions {
  /** Which game of a collection, from 1. */
  readonly game?: number;
  /** The code page of a file's bytes, such as `gbk`. By default it is guessed. */
  readonly encoding?: string;
}

/** Replays the moves with the referee. The result is immutable, and its `play` gives the next position. */
export function toGame(position: PositionInput): Game {
  if (position instanceof Game) return position;
  if (position instanceof LiveGame) return position.game;
  const fields: Partial<MoveList> = typeof position === 'string' ? { moves: position } : position;
  if ((fields?.moves ?? fields?.setup ?? null) === null) throw new InputError('a position needs its moves');
  const { moves, setup, ...options } = checkOptions(fields, POSITION_CHECKS);
  const known = parsed(options);
  const size = known.size ?? (known.rule ?? FREESTYLE).size;
  const byName = (list: PointsInput | undefined): unknown =>
    Array.isArray(list)
      ? list.map((point) =>
          typeof point === 'string' ? point : formatMove(moveFrom(point, size), size, known.coords),
        )
      : list;
  const stones =
    typeof setup === 'object'
      ? { ...setup, first: byName(setup.first), second: byName(setup.second) }
      : setup;
  return gameFromJson({ moves: byName(moves), setup: stones }, known);
}

/** The result, captures, threats and forbidden points. */
export function judge(position: PositionInput): Verdict {
  const game = toGame(position);
  return judgeGame(game, game.coords);
}

/** Checks the text of a proof file with the referee alone. */
export function verify(proof: string): ProofCheck {
  return verifyFile(openProof(checkText('proof', proof))).check;
}

/** The main line of a file's content in any format that Tessera reads, or a diagram. */
export function readGame(content: string | Uint8Array, options: FileOptions = {}): Game {
  if (typeof content !== 'string' && !ArrayBuffer.isView(content))
    throw new InputError('content: give a string or a Uint8Array');
  const { game, encoding, ...stated } = checkOptions(options, FILE_CHECKS);
  const known = parsed(stated);
  return pickGame(
    readCollection(content, { ...known, encoding }).games,
    game,
    (record) => replayRecord(record, known).game,
  );
}

/** Bytes for `renlib`, and text for every other format. */
export function writeGame(position: PositionInput, format: 'renlib'): Uint8Array;
export function writeGame(position: PositionInput, format: Exclude<WritableFormat, 'renlib'> | 'svg'): string;
export function writeGame(position: PositionInput, format: WritableFormat | 'svg'): string | Uint8Array {
  const game = toGame(position);
  const { coords } = game;
  if (format === 'svg') return writeSvg(sceneOf(game, { coords, numbers: true }));
  if (!WRITABLE_FORMATS.includes(format))
    throw new InputError(
      `unknown format ${quoted(String(format))}; the formats are ${WRITABLE_FORMATS.join(', ')}, svg`,
    );
  const record = position instanceof LiveGame ? recordOfGame(position) : recordOf(game.position);
  return writeRecord(record, format, { coords });
}

/** A rule or a size may be given as a `Game` gives it out. */
function parsed({ rule, size, coords }: GameOptions): PositionDefaults {
  const name = typeof rule === 'object' ? rule.name : rule;
  if (rule !== undefined && typeof name !== 'string') throw new InputError('rule: give a name such as renju');
  return {
    rule: name === undefined ? undefined : parseRule(name),
    size: size === undefined ? undefined : parseSize(typeof size === 'object' ? formatSize(size) : size),
    coords,
  };
}
