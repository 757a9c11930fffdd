/**
 * The reports of a long proof, a line each, as a state file keeps them. After a line that says what is being
 * solved, each has a checksum, the report, and the part that it proved if it did, with tabs between.
 */

import { checksum } from '../../../eval/checksum.js';
import { atPlace, InputError } from '../../../game/errors.js';
import type { Game } from '../../../game/game.js';
import { formatMoves, formatPoint, parseMoves, parsePoint, parsePoints } from '../../../game/notation.js';
import type { Point, Size } from '../../../game/types.js';
import { readPart, writePart } from '../../../proof/json.js';
import { positionToJson } from '../../../record/position-json.js';
import type { Answer } from '../../../solver/types.js';
import type { SolveOptions, StateFile, StateWriter } from '../solve-types.js';
import { checkStateHeader, type StateHeader, writeStateHeader } from '../state-header.js';
import type { StepReport } from './plan.js';

interface JournalLine {
  readonly after: string;
  readonly only?: string;
  readonly exclude?: string;
  readonly result: Answer;
  readonly nodes: number;
  readonly guess?: [point: string, score: number];
  readonly win?: { readonly moves: string; readonly zone: string };
}

export class Journal {
  private readonly size: Size;
  private writer?: StateWriter;
  private readonly header: StateHeader;

  constructor(
    private readonly file: StateFile,
    { position, size }: Game,
    { depth, only, exclude }: Pick<SolveOptions, 'depth' | 'only' | 'exclude'>,
  ) {
    this.size = size;
    const sorted = (points?: readonly Point[]): string | undefined =>
      points && [...new Set(points.map((point) => formatPoint(point, size)))].sort().join(' ');
    const question = {
      ...positionToJson(position, { joined: true }),
      depth,
      only: sorted(only),
      exclude: sorted(exclude),
    };
    this.header = { command: 'solve', version: 1, question };
  }

  /** The reports of earlier runs. An empty file is started. */
  *open(): Generator<StepReport> {
    this.writer = this.file.open();
    let isEmpty = true;
    for (const [entry, part] of this.entries(() => (isEmpty = false)))
      yield this.reportOf(JSON.parse(entry), part);
    if (isEmpty) this.writer.append(writeStateHeader(this.header));
  }

  add(report: StepReport): void {
    const { line, win } = report;
    const part = win ? writePart({ line, root: win.attack() }, this.size) : '';
    const text = `${JSON.stringify(this.entryOf(report))}\t${part}`;
    this.writer?.append(`${checksumOf(text)}\t${text}`);
  }

  /** Its parts can still be read. */
  close(): void {
    this.writer?.close();
  }

  /** The parts that these reports proved, as lines of a proof file. */
  *parts(reports: ReadonlySet<number>): Generator<string> {
    let number = 0;
    for (const [, part] of this.entries()) if (reports.has(number++)) yield part;
  }

  private *entries(onHeader?: () => void): Generator<string[]> {
    let number = 0;
    for (const line of this.file.lines()) {
      if (++number === 1) {
        atPlace(this.file.name, () => checkStateHeader(line, this.header));
        onHeader?.();
        continue;
      }
      if (line.trim() === '') continue;
      const [sum, ...fields] = line.split('\t').map((field) => field.trimEnd());
      if (fields.length !== 2 || sum !== checksumOf(fields.join('\t')))
        throw this.refusal(`the state file is damaged at line ${number}`);
      yield fields;
    }
  }

  private entryOf({ line, only, exclude, result, nodes, guess, win }: StepReport): JournalLine {
    const { size } = this;
    return {
      after: formatMoves(line, size),
      only: only && formatMoves(only, size),
      exclude: exclude && formatMoves(exclude, size),
      result,
      nodes,
      guess: guess && [formatPoint(guess.point, size), guess.score],
      win: win && { moves: formatMoves(win.moves, size), zone: win.zone.join('') },
    };
  }

  private reportOf(
    { after, only, exclude, result, nodes, guess, win }: JournalLine,
    part: string,
  ): StepReport {
    const { size } = this;
    return {
      line: parseMoves(after, size),
      only: only ? parsePoints(only, size) : undefined,
      exclude: exclude ? parsePoints(exclude, size) : undefined,
      result,
      nodes,
      guess: guess && { point: parsePoint(guess[0], size), score: guess[1] },
      win: win && {
        moves: parsePoints(win.moves, size),
        zone: Uint8Array.from(win.zone, Number),
        attack: () => readPart(part, size).root,
      },
    };
  }

  private refusal(cause: string): InputError {
    return new InputError(`${this.file.name}: ${cause}`);
  }
}

/** For a proof that has no state file. */
export function fileInMemory(): StateFile {
  const lines: string[] = [];
  const writer: StateWriter = {
    append(text) {
      for (const line of text.split('\n')) lines.push(line);
    },
    close: () => {},
  };
  return { name: 'memory', open: () => writer, lines: () => lines };
}

function checksumOf(text: string): string {
  return checksum(new TextEncoder().encode(text)).toString(16);
}
