import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { type WritableFormat, writeRecord } from '../../formats/write.js';
import { InputError } from '../../game/errors.js';
import { bySide } from '../../game/sides.js';
import { writeFileAtomically } from '../../hosts/files.js';
import type { Sitting } from '../../play/sitting.js';
import { recordOf } from '../../record/record.js';
import { nameOf } from './narration.js';
import { savedText } from './saved.js';

const DEFAULT_PATH = 'tessera-game.json';

/** These names ask for the moves alone, in a form that other programs read. */
const RECORD_FORMATS: Readonly<Record<string, WritableFormat>> = {
  '.sgf': 'sgf',
  '.psq': 'psq',
  '.lib': 'renlib',
  '.pos': 'pos',
  '.txt': 'pos',
};

/** Writes the game to files, and replaces only those that hold an earlier state of it. */
export class Saver {
  private readonly own = new Set<string>();
  private lastPath: string;

  constructor(resumed?: string) {
    if (resumed) this.own.add(resolve(resumed));
    this.lastPath = resumed ?? DEFAULT_PATH;
  }

  /** Returns what to type to go on from the file. */
  async save(sitting: Sitting, path: string = this.lastPath): Promise<string> {
    if (existsSync(path) && !this.own.has(resolve(path))) {
      throw new InputError(`${path} already exists: save under another name`);
    }
    const format = RECORD_FORMATS[extname(path).toLowerCase()];
    await writeFileAtomically(path, format ? recordIn(format, sitting) : savedText(sitting));
    this.own.add(resolve(path));
    this.lastPath = path;
    const argument = /^[\w./\\:-]+$/.test(path) ? path : JSON.stringify(path);
    return `tessera play ${format ? `${argument} --rule ${sitting.round.game.rule.name}` : `--resume ${argument}`}`;
  }
}

function recordIn(format: WritableFormat, sitting: Sitting): string | Uint8Array {
  const { round } = sitting;
  const players = bySide((side) => {
    const player = round.playerOf(side);
    return player === null ? undefined : nameOf(sitting, player);
  });
  return writeRecord(recordOf(round.game.position, { players }), format);
}
