/** From the command line to the first position. */

import type { TimeControl } from '../../game/clocks.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import type { ByPlayer, Seat } from '../../game/players.js';
import { freshSeed } from '../../game/random.js';
import { startMatch } from '../../game/scoring.js';
import type { BySide, Side } from '../../game/types.js';
import { gomokuByDefault, openerFor } from '../../play/defaults.js';
import { LiveGame } from '../../play/live-game.js';
import type { PositionFlags } from '../common/flags.js';
import type { JobFlags } from '../common/jobs.js';
import { loadGame, openSource } from '../common/position.js';
import { UsageError } from '../common/program.js';
import { readSaved } from './saver.js';

export interface PlayFlags extends PositionFlags, JobFlags {
  readonly side?: Side | 'black' | 'white' | 'both' | 'none';
  readonly level?: number;
  readonly turnTime?: number;
  readonly gameTime?: number;
  readonly increment?: number;
  readonly score?: BySide<number>;
  readonly save?: string;
  readonly resume?: string;
  readonly coach?: boolean;
}

export interface Start {
  readonly live: LiveGame;
  /** Lots were drawn for who opens. */
  readonly byLot?: boolean;
  readonly ruleAssumed?: boolean;
  /** The saved game that this goes on with. */
  readonly resumed?: string;
}

/** What a saved game has settled. */
const SETTLED = [
  'rule',
  'size',
  'toMove',
  'captured',
  'game',
  'move',
  'side',
  'score',
  'turnTime',
  'gameTime',
  'increment',
] as const;

export async function startFrom(words: readonly string[], flags: PlayFlags): Promise<Start> {
  if (flags.resume !== undefined && words.length > 0)
    throw new UsageError('give a position or --resume, not both');
  const saved = savedGameIn(words, flags);
  return saved === undefined ? startNew(words, flags) : resume(saved, flags);
}

export function savedGameIn(words: readonly string[], flags: PlayFlags): string | undefined {
  return flags.resume ?? (/\.json$/i.test(words.join(' ')) ? words.join(' ') : undefined);
}

async function resume(path: string, flags: PlayFlags): Promise<Start> {
  const settled = SETTLED.find((flag) => flags[flag] !== undefined);
  if (settled) {
    const name = settled.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageError(`--${name} cannot change a saved game`);
  }
  const saved = await readSaved(path);
  const { level = saved.level, seed = saved.seed } = flags;
  return { live: LiveGame.resume({ ...saved, level, seed }), resumed: path };
}

async function startNew(words: readonly string[], flags: PlayFlags): Promise<Start> {
  if (words[0] === '-')
    throw new UsageError('standard input brings the moves, so give the position in a file');
  const source = await openSource(words, flags);
  const games = source.games.map((read) => () => gomokuByDefault(read()));
  const { game, ruleAssumed } = loadGame({ ...source, games }, flags);
  if (game.result) throw new InputError('that game has ended; --move N starts after its first N moves');

  const { level, seed = freshSeed() } = flags;
  const { opener, byLot } = openerFor(game, sideFor(game, flags), seed);
  const standing = { ...startMatch(opener), totals: totalsFor(game, flags) };
  const settings = { seats: seatsFor(flags), level, seed, standing, control: controlFor(flags) };
  return { live: LiveGame.start(game, settings), byLot, ruleAssumed };
}

function sideFor({ rule }: Game, { side }: PlayFlags): Side | undefined {
  if (side === 'black' || side === 'white') return rule.colours.first === side ? 'first' : 'second';
  return side === 'first' || side === 'second' ? side : undefined;
}

function seatsFor({ side }: PlayFlags): ByPlayer<Seat> {
  return [side === 'none' ? 'engine' : 'person', side === 'both' ? 'person' : 'engine'];
}

function totalsFor({ rule }: Game, { score }: PlayFlags): ByPlayer<number> {
  if (!score) return [0, 0];
  if (!rule.points) throw new UsageError('--score needs a rule that counts points, such as ninuki+points');
  return [score.first, score.second];
}

function controlFor({ turnTime, gameTime, increment }: PlayFlags): TimeControl {
  if (increment && !gameTime) throw new UsageError('--increment needs --game-time');
  return { turnMs: turnTime, gameMs: gameTime, incrementMs: increment };
}
