/**
 * The proof file. Version 1 is one JSON object, and is still written for a win by threats alone. Version 2
 * is a line of JSON for the position and one for each part, so that it can be read a line at a time.
 */

import * as z from 'zod/mini';
import { atPlace, InputError } from '../game/errors.js';
import { formatMoves, parseMoves } from '../game/notation.js';
import type { Position, Size } from '../game/types.js';
import { parseJson } from '../record/json-text.js';
import { positionFromJson, positionToJson } from '../record/position-json.js';
import { checked } from '../record/schema.js';
import { refuseNewer } from '../record/versions.js';
import { ATTACK_LIST, linkAttacks, listAttacks, parseTurn } from './attack-list.js';
import { linkParts } from './link.js';
import { citingPart, EARLIER_PART, hasQuietMove, type Part, type Proof } from './proof.js';

const FORMAT = 'tessera-proof';
const NEWEST_VERSION = 2;

/** For a file of version 1, and for each line of version 2. */
export const MAX_PROOF_BYTES = 64 * 2 ** 20;

/** A proof leaves nothing to be assumed. */
const POSITION = z.looseObject({ rule: z.string(), size: z.union([z.string(), z.number()]) });
const WHOLE_FILE = z.extend(POSITION, { attacks: ATTACK_LIST });
const HEADER = z.extend(POSITION, { parts: z.int().check(z.positive()) });
const PART = z.object({ after: z.string(), attacks: z.optional(ATTACK_LIST), play: z.optional(z.string()) });

/** A proof file as it is read. Its parts can be gone through once. */
export interface ProofFile {
  readonly position: Position;
  readonly partCount: number;
  readonly parts: Iterable<Part>;
}

export function writeProof({ position, root }: Proof): string {
  const { size } = position;
  if (hasQuietMove(root)) return `${writeHeader(position, 1)}\n${writePart({ line: [], root }, size)}\n`;
  const head = JSON.stringify({ format: FORMAT, version: 1, ...positionToJson(position, { joined: true }) });
  const entries = listAttacks(root, size).map((entry) => JSON.stringify(entry));
  return `${head.slice(0, -1)},"attacks":[\n${entries.join(',\n')}\n]}\n`;
}

export function writeHeader(position: Position, parts: number): string {
  return JSON.stringify({ format: FORMAT, version: 2, ...positionToJson(position, { joined: true }), parts });
}

export function writePart({ line, root }: Part, size: Size): string {
  const win =
    root.otherwise === EARLIER_PART
      ? { play: formatMoves(root.stones, size) }
      : { attacks: listAttacks(root, size) };
  return JSON.stringify({ after: formatMoves(line, size), ...win });
}

/** Reads the tree, without asking whether it proves anything. */
export function readProof(text: string): Proof {
  const { position, parts } = openProof(text);
  return linkParts(position, parts);
}

export function openProof(text: string): ProofFile {
  if (text.length > MAX_PROOF_BYTES)
    throw new InputError(`larger than the limit of ${MAX_PROOF_BYTES / 2 ** 20} MB`);
  if (startsInParts(text)) return openParts(text.split(/\r\n?|\n/));
  const file = checked(WHOLE_FILE, parseEnvelope(text, 1));
  const position = positionFromJson(file);
  return { position, partCount: 1, parts: [{ line: [], root: linkAttacks(file.attacks, position.size) }] };
}

/** Whether text starts as a file of version 2 does: with a line that counts its parts. */
export function startsInParts(text: string): boolean {
  return /^\s*\{[^\r\n]*"parts"/.test(text);
}

function openParts(lines: readonly string[]): ProofFile {
  const reader = new PartReader();
  const rest = lines.findIndex((line) => line.trim() !== '') + 1;
  for (const line of lines.slice(0, rest)) reader.read(line);
  function* parts(): Generator<Part> {
    for (const line of lines.slice(rest)) {
      const part = reader.read(line);
      if (part) yield part;
    }
    reader.finish();
  }
  return { ...reader.header, parts: parts() };
}

/** Reads a file of version 2 a line at a time. */
export class PartReader {
  private known: Omit<ProofFile, 'parts'> | undefined;
  private lineCount = 0;
  private partsRead = 0;

  get header(): Omit<ProofFile, 'parts'> {
    if (!this.known) throw new InputError('not a proof file: it is empty');
    return this.known;
  }

  /** Undefined for the header and for an empty line. */
  read(line: string): Part | undefined {
    this.lineCount++;
    if (line.trim() === '') return undefined;
    if (!this.known) {
      const header = checked(HEADER, parseEnvelope(line.trim(), 2));
      this.known = { position: positionFromJson(header), partCount: header.parts };
      return undefined;
    }
    this.partsRead++;
    return atPlace(`line ${this.lineCount}`, () => readPart(line, this.header.position.size));
  }

  finish(): void {
    const { partCount } = this.header;
    if (this.partsRead < partCount)
      throw new InputError(`the proof is cut short: it has ${this.partsRead} of its ${partCount} parts`);
  }
}

export function readPart(text: string, size: Size): Part {
  const { after, attacks, play } = checked(PART, parseJson(text, 'the proof is damaged or cut short'));
  const line = parseMoves(after, size);
  if (attacks) return { line, root: linkAttacks(attacks, size) };
  if (play === undefined) throw new InputError('a part needs "attacks" or "play"');
  return citingPart(line, parseTurn(play, size));
}

function parseEnvelope(text: string, version: number): unknown {
  const kind = text.includes(FORMAT) ? 'the proof is damaged or cut short' : 'not a proof file';
  const data = parseJson(text, kind) as { format?: unknown; version?: unknown } | null;
  if (data?.format !== FORMAT) throw new InputError(`not a proof file: its "format" is not "${FORMAT}"`);
  if (data.version === version) return data;
  if (typeof data.version !== 'number') throw new InputError('the proof has no version');
  refuseNewer('a proof', data.version, NEWEST_VERSION);
  throw new InputError(`the proof is damaged: it is not laid out as version ${data.version} is`);
}
