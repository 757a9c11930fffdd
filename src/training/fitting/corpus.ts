import { weightsNameFor } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import { parseRule } from '../../game/rules.js';
import type { SelfPlayData } from '../data-file.js';
import { gameFlags } from '../recipe.js';
import type { Slice } from './slice-worker.js';

/** Whole games are held out, because the positions of one game are much alike. */
const HOLD_OUT_EVERY = 20;
const MAX_HELD_OUT = 5000;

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

/** The games of some data files, each known by one number that says where it lies. They stay on the disk. */
export class Corpus {
  readonly training: number[] = [];
  readonly heldOut: number[] = [];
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
        (isHeldOut ? this.heldOut : this.training).push(offset * files.length + file);
      }
    }
    if (this.training.length === 0 || this.heldOut.length === 0)
      throw new InputError('there are too few games to train on');
  }

  locate(games: readonly number[]): Slice['files'] {
    const { files } = this;
    const located = files.map(({ path, settings }) => ({ path, settings, offsets: [] as number[] }));
    for (const game of games) located[game % files.length].offsets.push(Math.floor(game / files.length));
    return located;
  }
}
