/** Files in and out of the page. Nothing leaves the browser. */

import { pickGame, type ReadOptions } from '../../formats/collection.js';
import { decodeText } from '../../formats/encoding.js';
import { readCollection } from '../../formats/read.js';
import type { WritableFormat } from '../../formats/table.js';
import { FORMATS } from '../../formats/table.js';
import { droppedBy, writeRecord } from '../../formats/write.js';
import { atPlace, InputError } from '../../game/errors.js';
import type { Proof } from '../../proof/proof.js';
import { verifyProof } from '../../proof/verify.js';
import { MAX_FILE_BYTES, megabytes } from '../../record/limits.js';
import { checkVariations, replayRecord } from '../../record/replay.js';
import { Study } from './study.js';

export interface Source {
  readonly name: string;
  readonly content: Uint8Array | string;
}

export interface OpenOptions extends ReadOptions {
  /** Which game of a collection, from 1. */
  readonly game?: number;
}

export interface Opened {
  readonly study: Study;
  /** What the reader had to assume or leave out. */
  readonly remarks: readonly string[];
}

/** Long enough for the browser to have started the download. */
const DOWNLOAD_GRACE_MS = 60_000;

export async function sourceOf(file: File): Promise<Source> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(`${file.name}: larger than the limit of ${megabytes(MAX_FILE_BYTES)}`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: the browser cannot read it`);
  });
  return { name: file.name, content: new Uint8Array(bytes) };
}

export function openGame({ name, content }: Source, options: OpenOptions): Opened {
  return atPlace(name, () => {
    const { games } = readCollection(content, options);
    return pickGame(games, options.game, (record) => {
      const { game, afterEnd } = replayRecord(record, { coords: options.coords, keepAfterEnd: true });
      checkVariations(record, options.coords);
      const study = new Study(record);
      study.goToEnd();
      const remarks = [
        games.length > 1 && `This is game ${options.game ?? 1} of ${games.length}.`,
        record.ruleAssumed && `It names no rule, so ${game.rule.name} is assumed.`,
        afterEnd.length > 0 && 'The moves after the end of the game are not shown.',
      ];
      return { study, remarks: remarks.filter((remark) => remark !== false) };
    });
  });
}

/** No format of games starts with a brace. */
export function looksLikeProof({ content }: Source): boolean {
  return /^\s*\{\s*"/.test(textOf(content.slice(0, 64)));
}

/** Only a proof that the referee accepts is opened. */
export async function openProof({ name, content }: Source): Promise<Proof> {
  const { readProof } = await import('../../proof/json.js');
  return atPlace(name, () => {
    const proof = readProof(textOf(content));
    const verdict = verifyProof(proof);
    if (!verdict.valid) throw new InputError(`the proof does not hold: ${verdict.reason}`);
    return proof;
  });
}

/** Returns what the format has no place for. */
export function saveGame({ record }: Study, format: WritableFormat, options: ReadOptions): string[] {
  download(`game.${FORMATS[format].endings[0]}`, writeRecord(record, format, options));
  return droppedBy(record, format);
}

export async function saveProof(proof: Proof): Promise<void> {
  const { writeProof } = await import('../../proof/json.js');
  download('proof.json', writeProof(proof));
}

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

function textOf(content: Source['content']): string {
  return typeof content === 'string' ? content : decodeText(content);
}
