/** The library's readers and writers. They are most of its weight, so nothing that searches imports them. */

import { pickGame } from '../formats/collection.js';
import { readCollection } from '../formats/read.js';
import { WRITABLE_FORMATS, type WritableFormat } from '../formats/table.js';
import { writeRecord } from '../formats/write.js';
import { InputError, quoted, withCode } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { LiveGame } from '../play/live-game.js';
import { openProof } from '../proof/json.js';
import type { ProofCheck } from '../proof/verify.js';
import { verifyFile } from '../proof/verify-file.js';
import { recordOf } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import { recordOfRound } from '../record/saved-round.js';
import { sceneOf } from '../render/scene.js';
import { writeSvg } from '../render/svg.js';
import { checkOptions, checkText, FILE_CHECKS, refuseOptions } from './arguments.js';
import { type GameOptions, type PositionInput, parsedOptions, toGame } from './positions.js';

export interface FileOptions extends GameOptions {
  /** Which game of a collection, from 1. */
  readonly game?: number;
  /** The code page of a file's bytes, such as `gbk`. By default it is guessed. */
  readonly encoding?: string;
}

/** Checks the text of a proof file with the referee alone. */
export function verify(proof: string): ProofCheck {
  checkText('proof', proof);
  return withCode('bad-file', () => verifyFile(openProof(proof)).check);
}

/** The main line of a file's content in any format that Tessera reads, or a diagram. */
export function readGame(content: string | Uint8Array, options: FileOptions = {}): Game {
  if (typeof content !== 'string' && !ArrayBuffer.isView(content))
    throw new InputError('content: give a string or a Uint8Array');
  const { game, encoding, ...stated } = checkOptions(options, FILE_CHECKS, 'readGame');
  const known = parsedOptions(stated);
  return withCode('bad-file', () => {
    const { games, usualGame } = readCollection(content, { ...known, encoding });
    return pickGame(games, game ?? usualGame, (record) => replayRecord(record, known).game);
  });
}

/** Bytes for `renlib`, and text for every other format. */
export function writeGame(position: PositionInput, format: 'renlib'): Uint8Array;
export function writeGame(position: PositionInput, format: Exclude<WritableFormat, 'renlib'> | 'svg'): string;
export function writeGame(
  position: PositionInput,
  format: WritableFormat | 'svg',
  options?: unknown,
): string | Uint8Array {
  refuseOptions(options, 'writeGame');
  const game = toGame(position);
  const { coords } = game;
  if (format === 'svg') return writeSvg(sceneOf(game, { coords, numbers: true }));
  if (!WRITABLE_FORMATS.includes(format))
    throw new InputError(
      `unknown format ${quoted(String(format))}; the formats are ${WRITABLE_FORMATS.join(', ')}, svg`,
    );
  const record = position instanceof LiveGame ? recordOfRound(position) : recordOf(game.position);
  return writeRecord(record, format, { coords });
}
