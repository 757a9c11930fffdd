import type { Coords } from '../game/notation.js';
import { checkVariations } from '../record/replay.js';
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

  /** The referee checks the variations too, and gives its result to a finished game that has none. */
  add({ record, game }: Selection): void {
    checkVariations(record, this.coords);
    const judged = game.result ? { winner: game.result.winner } : undefined;
    this.file.add({ ...record, info: { ...record.info, result: record.info.result ?? judged } });
    for (const part of droppedBy(record, this.format)) this.dropped.add(part);
  }

  content(): string | Uint8Array {
    return this.file.content();
  }
}
