/** Opens a file or pasted text. The readers are large, so the page loads this only when it has one. */

import { pickGame, type ReadOptions } from '../../formats/collection.js';
import { decodeText } from '../../formats/encoding.js';
import { readCollection } from '../../formats/read.js';
import type { Format } from '../../formats/table.js';
import { atPlace, InputError } from '../../game/errors.js';
import { readProof } from '../../proof/json.js';
import type { Proof } from '../../proof/proof.js';
import { verifyProof } from '../../proof/verify.js';
import { withoutBadLines } from '../../record/bad-lines.js';
import { replayRecord } from '../../record/replay.js';
import { GameTree } from '../../record/tree.js';
import type { PageFile } from './files.js';

export interface ReadingChoices extends ReadOptions {
  /** Which game of a collection, from 1. */
  readonly game?: number;
}

export interface OpenedGame {
  readonly tree: GameTree;
  readonly format: Format;
  /** Which game it is, of a file that has several. */
  readonly number?: number;
  /** What the reader had to assume or leave out. */
  readonly remarks: readonly string[];
}

/** No format of games starts so. */
const JSON_START = /^\s*\{\s*"/;

export function readSource(
  { name, content }: PageFile,
  options: ReadingChoices,
): OpenedGame | { proof: Proof } {
  return atPlace(name, () =>
    JSON_START.test(textOf(content.slice(0, 64))) ? { proof: provenIn(content) } : gameIn(content, options),
  );
}

function gameIn(content: PageFile['content'], options: ReadingChoices): OpenedGame {
  const { format, games, warnings } = readCollection(content, options);
  const coords = options.coords ?? options.usualCoords;
  return pickGame(games, options.game, (read) => {
    const { game, afterEnd } = replayRecord(read, { coords, keepAfterEnd: true });
    const record = withoutBadLines(read, coords);
    const remarks = [
      games.length > 1 && `This is game ${options.game ?? 1} of ${games.length}.`,
      record.ruleAssumed && `It names no rule, so ${game.rule.name} is assumed.`,
      afterEnd.length > 0 && 'The moves after the end of the game are not shown.',
      ...[...warnings, ...(record.warnings ?? [])].map((warning) => `Note: ${warning}.`),
    ];
    return {
      tree: GameTree.open(record).toStoredStart(),
      format,
      number: games.length > 1 ? (options.game ?? 1) : undefined,
      remarks: remarks.filter((remark) => remark !== false),
    };
  });
}

/** Only a proof that the referee accepts is opened. */
function provenIn(content: PageFile['content']): Proof {
  const proof = readProof(textOf(content));
  const check = verifyProof(proof);
  if (!check.valid) throw new InputError(`the proof does not hold: ${check.reason}`);
  return proof;
}

function textOf(content: PageFile['content']): string {
  return typeof content === 'string' ? content : decodeText(content);
}
