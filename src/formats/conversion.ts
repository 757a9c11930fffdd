import type { Coords } from '../game/notation.js';
import { withoutBadLines } from '../record/bad-lines.js';
import type { Selection } from '../record/selection.js';
import type { WritableFormat } from './table.js';
import { droppedBy, type GameFile, newGameFile } from './write.js';

/** Games on their way into one file, and what that file has no place for. */
export class Conversion {
  /** In words. */
  readonly dropped = new Set<string>();
  private readonly file: GameFile;

  constructor(
    private readonly format: WritableFormat,
    private readonly coords?: Coords,
  ) {
    this.file = newGameFile(format, { coords });
  }

  /** A finished game with no result gets the referee's. Returns a warning if variations cannot be played. */
  add({ record: given, game }: Selection): readonly string[] {
    const record = withoutBadLines({ ...given, warnings: [] }, this.coords);
    const judged = game.result ? { winner: game.result.winner } : undefined;
    this.file.add({ ...record, info: { ...record.info, result: record.info.result ?? judged } });
    for (const part of droppedBy(record, this.format)) this.dropped.add(part);
    return record.warnings ?? [];
  }

  content(): string | Uint8Array {
    return this.file.content();
  }
}
