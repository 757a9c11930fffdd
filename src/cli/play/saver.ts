import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import type { WritableFormat } from '../../formats/table.js';
import { writeRecord } from '../../formats/write.js';
import { atPlace, InputError } from '../../game/errors.js';
import { readText, writeFileAtomically } from '../../hosts/files.js';
import { recordOfGame } from '../../play/game-record.js';
import type { LiveGame } from '../../play/live-game.js';
import { parseJson } from '../../record/position-json.js';
import { restoreGame, savedGame } from './saved.js';

const DEFAULT_PATH = 'tessera-game.json';
const MAX_BYTES = 1 << 20;

/** These names ask for the moves alone, in a form that other programs read. */
const RECORD_FORMATS: Readonly<Record<string, WritableFormat>> = {
  '.sgf': 'sgf',
  '.psq': 'psq',
  '.lib': 'renlib',
  '.pos': 'pos',
  '.txt': 'pos',
};

export async function readSaved(path: string): Promise<LiveGame> {
  const text = await readText(path, MAX_BYTES);
  return atPlace(path, () => restoreGame(parseJson(text)));
}

/** Writes the game to files, and replaces only those that hold an earlier state of it. */
export class Saver {
  private readonly own = new Set<string>();
  private lastPath: string;

  constructor(resumed?: string) {
    if (resumed) this.own.add(resolve(resumed));
    this.lastPath = resumed ?? DEFAULT_PATH;
  }

  /** In the format that the name says, or else as a game to resume. Returns what to type to go on from it. */
  async save(live: LiveGame, path: string = this.lastPath): Promise<string> {
    if (existsSync(path) && !this.own.has(resolve(path))) {
      throw new InputError(`${path} already exists: save under another name`);
    }
    const format = RECORD_FORMATS[extname(path).toLowerCase()];
    const content = format ? writeRecord(recordOfGame(live), format) : `${JSON.stringify(savedGame(live))}\n`;
    await writeFileAtomically(path, content);
    this.own.add(resolve(path));
    this.lastPath = path;
    const argument = /^[\w./\\:-]+$/.test(path) ? path : JSON.stringify(path);
    return `tessera play ${format ? `${argument} --rule ${live.game.rule.name}` : `--resume ${argument}`}`;
  }
}
