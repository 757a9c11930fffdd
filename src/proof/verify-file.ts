/** Checks a proof file a part at a time, and holds on to none. */

import { Game } from '../game/game.js';
import type { Coords } from '../game/notation.js';
import type { Position } from '../game/types.js';
import { PartReader, type ProofFile } from './json.js';
import type { Part } from './proof.js';
import { ProvedPositions } from './proved-positions.js';
import { failure, HAS_ENDED, type ProofCheck } from './verify.js';

export interface VerifyProgress {
  readonly partsChecked: number;
  readonly partCount: number;
  readonly movesPlayed: number;
}

export interface VerifyOptions {
  readonly coords?: Coords;
  readonly onProgress?: (progress: VerifyProgress) => void;
  /** In its place, for a proof by lemmas. */
  readonly onLemmas?: (checked: number, count: number) => void;
}

export interface FileCheck {
  readonly position: Position;
  readonly check: ProofCheck;
}

export function verifyFile(file: ProofFile, options: VerifyOptions = {}): FileCheck {
  const checker = new PartChecker(file, options);
  for (const part of file.parts) if (!checker.accepts(part)) break;
  return checker.result();
}

/** For a file of version 2, of any length. */
export async function verifyLines(
  lines: AsyncIterable<string>,
  options: VerifyOptions = {},
): Promise<FileCheck> {
  const reader = new PartReader();
  let checker: PartChecker | undefined;
  for await (const line of lines) {
    const part = reader.read(line);
    if (!part) continue;
    checker ??= new PartChecker(reader.header, options);
    if (!checker.accepts(part)) return checker.result();
  }
  reader.finish();
  return (checker ?? new PartChecker(reader.header, options)).result();
}

class PartChecker {
  private readonly game: Game;
  private readonly proved: ProvedPositions;
  private partsChecked = 0;
  private fault: ProofCheck | undefined;

  constructor(
    private readonly header: Omit<ProofFile, 'parts'>,
    private readonly options: VerifyOptions,
  ) {
    const { position, partCount } = header;
    this.game = Game.replay(position, options.coords);
    this.fault = this.game.result ? HAS_ENDED : undefined;
    this.proved = new ProvedPositions(this.game, (movesPlayed) =>
      options.onProgress?.({ partsChecked: this.partsChecked, partCount, movesPlayed }),
    );
  }

  accepts(part: Part): boolean {
    const gap = !this.fault && this.proved.prove(part);
    if (gap) this.fault = failure(this.game, gap, this.options.coords);
    this.partsChecked++;
    return !this.fault;
  }

  result(): FileCheck {
    const { game, proved } = this;
    const check: ProofCheck = proved.zoneOf(proved.start)
      ? { valid: true, winner: game.toMove }
      : { valid: false, reason: 'the start: no part proves it' };
    return { position: this.header.position, check: this.fault ?? check };
  }
}
