import { weightsNameFor } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import { parseRule } from '../../game/rules.js';
import type { PlacedPortion, SelfPlayData } from '../data-file.js';
import { gameFlags } from '../recipe.js';
import type { Slice } from './slice-worker.js';

/** Whole games are held out, because the positions of one game are much alike. */
const HOLD_OUT_EVERY = 20;
const MAX_HELD_OUT = 5000;
/** For the same reason a game is learnt in portions of at most so many positions, each at another time. */
const PORTION_POSITIONS = 64;

export interface FiledPortion extends PlacedPortion {
  readonly file: number;
}

/** A game that came twice would count double, and might be both learnt and held out. */
function refuseRepeats(files: readonly SelfPlayData[]): void {
  const holders = new Map<string, string>();
  for (const { path, settings, identities } of files) {
    for (const key of identities.map(
      (identity) => `${gameFlags(settings.rule, settings.size)} ${identity}`,
    )) {
      const holder = holders.get(key);
      if (holder !== undefined)
        throw new InputError(`${holder} and ${path} hold the same game; leave one of them out`);
      holders.set(key, path);
    }
  }
}

/** The games of some data files, which stay on the disk. */
export class Corpus {
  readonly training: FiledPortion[] = [];
  readonly heldOut: FiledPortion[] = [];
  /** Only Renju treats the sides differently enough to need a block for each. */
  readonly blocks: number;

  constructor(private readonly files: readonly SelfPlayData[]) {
    const rules = files.map(({ settings }) => parseRule(settings.rule));
    if (new Set(rules.map((rule) => `${rule.rowLength} ${rule.renjuBans} ${!rule.captures}`)).size > 1) {
      const names = [...new Set(rules.map(weightsNameFor))];
      throw new InputError(`the data mixes games that cannot share weights: ${names.join(', ')}`);
    }
    refuseRepeats(files);
    this.blocks = rules[0].renjuBans ? 2 : 1;

    // The last files are taken to be the newest, and so the best test.
    for (let file = files.length - 1; file >= 0; file--) {
      for (const [number, offset] of [...files[file].games].sort(([a], [b]) => a - b)) {
        const isHeldOut = number % HOLD_OUT_EVERY === 0 && this.heldOut.length < MAX_HELD_OUT;
        const count = Math.ceil((files[file].lengths.get(number) || 1) / PORTION_POSITIONS);
        for (let index = 0; index < count; index++)
          (isHeldOut ? this.heldOut : this.training).push({ file, offset, index, count });
      }
    }
    if (this.training.length === 0 || this.heldOut.length === 0)
      throw new InputError('there are too few games to train on');
  }

  /** How many portions so many games have, on average. */
  portionsIn(games: number): number {
    const allGames = this.files.reduce((sum, file) => sum + file.games.size, 0);
    return Math.ceil((games * (this.training.length + this.heldOut.length)) / allGames);
  }

  locate(portions: readonly FiledPortion[]): Slice['files'] {
    return this.files.map(({ path, settings }, index) => ({
      path,
      settings,
      portions: portions.filter(({ file }) => file === index),
    }));
  }
}
