/** From the command line to the first position. */

import { startClocks, type TimeControl } from '../../game/clocks.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { centreOf, samePoint } from '../../game/geometry.js';
import type { ByPlayer, Player } from '../../game/players.js';
import { freshSeed, pick, seededRandom } from '../../game/random.js';
import { Round } from '../../game/round.js';
import { FREESTYLE, GOMOKU, parseRule } from '../../game/rules.js';
import { matchWinner, startMatch } from '../../game/scoring.js';
import type { BySide, Side } from '../../game/types.js';
import { DEFAULT_LEVEL } from '../../play/levels.js';
import type { Seat, Sitting } from '../../play/sitting.js';
import { type GameRecord, mainMoves } from '../../record/record.js';
import type { LimitFlags, PositionFlags } from '../common/flags.js';
import { loadGame, openSource } from '../common/position.js';
import { UsageError } from '../common/program.js';
import { readSaved } from './saved.js';

export interface PlayFlags extends PositionFlags, LimitFlags {
  readonly side?: Side | 'black' | 'white' | 'both' | 'none';
  readonly level?: number;
  readonly turnTime?: number;
  readonly gameTime?: number;
  readonly increment?: number;
  readonly score?: BySide<number>;
  readonly save?: string;
  readonly resume?: string;
  readonly book: boolean;
}

export interface Start {
  readonly sitting: Sitting;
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
  const saved = flags.resume ?? (/\.json$/i.test(words.join(' ')) ? words.join(' ') : undefined);
  return saved === undefined ? startNew(words, flags) : resume(saved, flags);
}

async function resume(path: string, flags: PlayFlags): Promise<Start> {
  const settled = SETTLED.find((flag) => flags[flag] !== undefined);
  if (settled) {
    const name = settled.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageError(`--${name} cannot change a saved game`);
  }
  const sitting = await readSaved(path);
  const { level = sitting.level, seed = sitting.seed } = flags;
  return { sitting: { ...sitting, level, seed }, resumed: path };
}

async function startNew(words: readonly string[], flags: PlayFlags): Promise<Start> {
  if (words[0] === '-')
    throw new UsageError('standard input brings the moves, so give the position in a file');
  const source = await openSource(words, flags);
  const games = source.games.map((read) => () => gomokuByDefault(read()));
  const { game, ruleAssumed } = loadGame({ ...source, games }, flags);
  if (game.result) throw new InputError('that game has ended; --move N starts after its first N moves');

  const { level = DEFAULT_LEVEL, seed = freshSeed() } = flags;
  const side = sideOfPlayerOne(game, flags);
  const opener: Player = side ? (side === 'first' ? 0 : 1) : pick(seededRandom(seed), [0, 1]);
  const sitting: Sitting = {
    seats: seatsFor(flags),
    level,
    seed,
    standing: { ...startMatch(opener), totals: totalsFor(game, flags) },
    round: Round.start(game, opener),
    clocks: startClocks(controlFor(flags)),
  };
  return { sitting, byLot: !side, ruleAssumed };
}

/** A game that did not begin on the centre cannot be held to that opening rule. */
function gomokuByDefault(record: GameRecord): GameRecord {
  if (!record.ruleAssumed || record.rule !== FREESTYLE) return record;
  const [first] = mainMoves(record);
  const fits = !first || (first !== 'pass' && samePoint(first, centreOf(record.size)));
  return { ...record, rule: fits ? GOMOKU : parseRule('gomoku+free') };
}

/** Whoever brings a position wants to move in it. On an empty board the side may be left to chance. */
function sideOfPlayerOne(game: Game, { side }: PlayFlags): Side | undefined {
  if (side === 'first' || side === 'second') return side;
  if (side === 'black' || side === 'white') return game.rule.colours.first === side ? 'first' : 'second';
  return game.setup || game.moveCount > 0 ? game.toMove : undefined;
}

function seatsFor({ side }: PlayFlags): ByPlayer<Seat> {
  return [side === 'none' ? 'engine' : 'person', side === 'both' ? 'person' : 'engine'];
}

function totalsFor({ rule }: Game, { score }: PlayFlags): ByPlayer<number> {
  if (!score) return [0, 0];
  if (!rule.points) throw new UsageError('--score needs a rule that counts points, such as ninuki+points');
  const totals = [score.first, score.second] as const;
  if (matchWinner(totals) !== null) throw new InputError(`--score ${totals}: that match has ended`);
  return totals;
}

/** A limit of 0 is no limit. */
function controlFor({ turnTime, gameTime, increment }: PlayFlags): TimeControl {
  if (increment && !gameTime) throw new UsageError('--increment needs --game-time');
  return { turnMs: turnTime || undefined, gameMs: gameTime || undefined, incrementMs: increment };
}
