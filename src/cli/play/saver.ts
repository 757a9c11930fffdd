import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { FORMATS, formatOfFileName } from '../../formats/table.js';
import { droppedBy, writeCollection } from '../../formats/write.js';
import { atPlace, InputError } from '../../game/errors.js';
import { readBytes, readText, writeFileAtomically } from '../../hosts/files.js';
import { realPathOf } from '../../hosts/real-paths.js';
import type { LiveGame } from '../../play/live-game.js';
import { restoreGame } from '../../play/saved-game.js';
import { parseJson } from '../../record/json-text.js';
import { recordOfRound } from '../../record/saved-round.js';
import { note } from '../common/output.js';

const DEFAULT_PATH = 'tessera-game.json';
const MAX_BYTES = 1 << 20;
const PICTURE = /\.(svg|png|html?)$/i;

export async function readSaved(path: string): Promise<LiveGame> {
  const text = await readText(path, MAX_BYTES);
  return atPlace(path, () => restoreGame(parseJson(text)));
}

/** Writes the game to files, and replaces only those that hold an earlier state of it. */
export class Saver {
  private readonly own = new Set<string>();
  /** Those of its own files that hold a game before this one. */
  private earlier = new Set<string>();
  private lastPath: string;

  /** `admitted` is the file of `--save`, which was checked before the game began. */
  constructor(resumed?: string, admitted?: string) {
    for (const path of [resumed, admitted]) if (path) this.own.add(realPathOf(path));
    this.lastPath = resumed ?? DEFAULT_PATH;
  }

  beginAnotherGame(): void {
    this.earlier = new Set(this.own);
  }

  /** In the format that the name says, or else as a game to resume. Returns what to tell the player. */
  async save(live: LiveGame, path: string = this.lastPath): Promise<string[]> {
    if (existsSync(path) && !this.own.has(realPathOf(path))) {
      throw new InputError(`${path} already exists: save under another name`);
    }
    if (PICTURE.test(path)) throw new InputError(`${path}: play saves games; tessera show draws them`);
    const format = formatOfFileName(path);
    const records = live.rounds.slice(format && !FORMATS[format].holdsMany ? -1 : 0).map(recordOfRound);
    const content = format ? writeCollection(records, format) : `${JSON.stringify(live)}\n`;
    if (this.earlier.has(realPathOf(path)) && existsSync(path)) await setAside(path);
    this.earlier.delete(realPathOf(path));
    await writeFileAtomically(path, content);
    this.own.add(realPathOf(path));
    this.lastPath = path;
    const argument = /^[\w./\\:-]+$/.test(path) ? path : JSON.stringify(path);
    const dropped = format ? droppedBy(records[records.length - 1], format) : [];
    if (records.length < live.rounds.length) dropped.push('the earlier rounds');
    const game = `${argument}${records.length > 1 ? ` --game ${records.length}` : ''}`;
    return [
      `Saved. To go on: tessera play ${format ? `${game} --rule ${live.game.rule.name}` : `--resume ${argument}`}`,
      ...(dropped.length > 0 ? [`That format has no place for: ${dropped.join(', ')}.`] : []),
    ];
  }
}

/** Copies `game.json` to the first of `game-1.json`, `game-2.json` and so on that is free. */
async function setAside(path: string): Promise<void> {
  const { dir, name, ext } = parse(path);
  const numbered = (number: number): string => join(dir, `${name}-${number}${ext}`);
  let number = 1;
  while (existsSync(numbered(number))) number++;
  await writeFileAtomically(numbered(number), await readBytes(path));
  note(`the game that ${path} held is now in ${numbered(number)}`);
}
