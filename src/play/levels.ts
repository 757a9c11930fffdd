/** The engine as an opponent for people: from one that a beginner can beat up to full strength. */

import { analysisOf, isScored } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { isAmong, isLegalTurn } from '../engine/fallback.js';
import { withSomeLimit } from '../engine/limits.js';
import type { Analysis, Finding, TurnOptions } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { distance, samePoint } from '../game/geometry.js';
import { freshSeed, pick, type Random, randomBelow, seededRandom, shuffled } from '../game/random.js';
import { SIDES } from '../game/sides.js';
import { losesAtOnce, suddenThreats, winningTurns } from '../game/sudden-wins.js';
import { symmetriesOf, transform } from '../game/symmetry.js';
import { namedThreats } from '../game/threats.js';
import type { Point } from '../game/types.js';
import { isDecided } from '../search/score.js';
import type { Line } from '../search/types.js';
import type { PointsOptions } from './points.js';
import { playTurn } from './study.js';

export interface Level {
  readonly name: string;
  /** The share of the points near the stones that it looks at. It never overlooks a four, or a last capture. */
  readonly sight: number;
  readonly depth?: number;
  /** For a turn of one stone. Two stones get four times as many, or the first depth would use them all. */
  readonly nodes?: number;
  /** It picks at random among the moves that score within this much of the best. */
  readonly slack: number;
}

/** Level 1 comes first. Only the last depends on the machine's speed. */
export const LEVELS: readonly Level[] = [
  { name: 'beginner', sight: 0.2, depth: 1, slack: 150 },
  { name: 'novice', sight: 0.55, depth: 1, slack: 150 },
  { name: 'casual', sight: 1, depth: 1, slack: 150 },
  { name: 'club', sight: 1, nodes: 2_000, slack: 30 },
  { name: 'expert', sight: 1, nodes: 20_000, slack: 0 },
  { name: 'full strength', sight: 1, slack: 0 },
];

export const MAX_LEVEL = LEVELS.length;
export const DEFAULT_LEVEL = 3;

/** For a turn with no limit of the caller's. */
export const DEFAULT_TURN_MS = 2000;

/** Up to this many stones, every level allows itself some slack, so that no two games are alike. */
const OPENING_STONES = 4;
const OPENING_SLACK = 25;

const LINES_TO_PICK_FROM = 4;
const NEARBY = 2;
const FEWEST_SEEN = 3;

export interface LevelOptions extends PointsOptions {
  /** From 1 to `MAX_LEVEL`. */
  readonly level: number;
}

export function levelOf(number: number): Level {
  const level = LEVELS[number - 1];
  if (!level) throw new InputError(`there is no level ${number}: they run from 1 to ${MAX_LEVEL}`);
  return level;
}

export function checkLevel(number: number): number {
  levelOf(number);
  return number;
}

/** One turn, whose line comes first. A seed fixes every random choice; without one, games vary. */
export async function chooseAtLevel(engine: Engine, game: Game, options: LevelOptions): Promise<Finding> {
  const level = levelOf(options.level);
  const { lines: linesAsked = 1 } = options;
  const random = seededRandom((options.seed ?? freshSeed()) * 4096 + game.moveCount);
  const stones = SIDES.flatMap((side) => game.stones(side));
  const slack = Math.max(level.slack, stones.length <= OPENING_STONES ? OPENING_SLACK : 0);
  const search: TurnOptions = {
    ...withSomeLimit(options, { timeMs: DEFAULT_TURN_MS }),
    ...(options.only ? {} : fieldOfView(game, stones, level.sight, options.exclude, random)),
    depth: least(level.depth, options.depth),
    nodes: least(level.nodes && level.nodes * game.rule.stonesPerTurn ** 2, options.nodes),
    lines: Math.max(linesAsked, slack > 0 ? LINES_TO_PICK_FROM : 1),
    // Otherwise all the lines to pick from could be mirror images of one move.
    distinct: options.distinct || (linesAsked === 1 && slack > 0),
    seed: randomBelow(random, 2 ** 31),
    unprepared: options.level < MAX_LEVEL,
  };
  const finding = await playTurn(engine, game, search);
  const isPlayable = (moves: readonly Point[]): boolean => {
    const turn = moves.slice(0, game.stonesLeft);
    return isLegalTurn(game, turn, options) && !losesAtOnce(game, turn);
  };
  const anyImageOf = (moves: readonly Point[]): readonly Point[] =>
    pick(random, [moves, ...mirrorImages(game, stones, moves).filter(isPlayable)]);
  if (!isScored(finding)) return { ...finding, best: anyImageOf(finding.best) };

  const others = linesWithin(slack, finding).filter(({ moves }) => isPlayable(moves));
  const picked = pick(random, [finding.lines[0], ...others]);
  const line = { ...picked, moves: anyImageOf(picked.moves) };
  const rest = finding.lines.filter((other) => other !== picked && !samePoint(other.moves[0], line.moves[0]));
  const lines = [line, ...rest].slice(0, linesAsked);
  const chosen = picked === finding.lines[0] ? finding : analysisOf(game, { ...finding, lines });
  return { ...chosen, best: line.moves.slice(0, game.stonesLeft), lines };
}

function least(one?: number, other?: number): number | undefined {
  return one && other ? Math.min(one, other) : (one ?? other);
}

/** Weak players lose by what they fail to notice, so a weak level searches only some of the points. */
function fieldOfView(
  game: Game,
  stones: readonly Point[],
  sight: number,
  exclude: readonly Point[] | undefined,
  random: Random,
): TurnOptions {
  if (sight === 1 || isUrgent(game)) return {};
  const legal = game.legalPoints();
  const nearby = legal.filter(
    (point) => !isAmong(point, exclude) && stones.some((stone) => distance(stone, point) <= NEARBY),
  );
  if (nearby.length <= FEWEST_SEEN) return {};
  const only = shuffled(random, nearby).slice(0, Math.max(FEWEST_SEEN, Math.round(nearby.length * sight)));
  if (game.stonesLeft === 1 && only.every((point) => losesAtOnce(game, [point]))) return {};
  return { only, exclude: legal.filter((point) => !isAmong(point, only)) };
}

/** There is a four on the board, or either side could end the game with its next turn. */
function isUrgent(game: Game): boolean {
  return (
    game.fiveToBreak ||
    namedThreats(game).some((threat) => threat.stones.length > 3) ||
    winningTurns(game).length + suddenThreats(game).length > 0
  );
}

/** The other lines that will do. No level throws away a win that it has seen, or walks into a loss that it has. */
function linesWithin(slack: number, { score, scoreKind, lines }: Analysis): Line[] {
  if (scoreKind === 'static' || isDecided(lines[0].score)) return [];
  return lines
    .slice(1, slack > 0 ? LINES_TO_PICK_FROM : 1)
    .filter((line) => Math.abs(score - line.score) <= slack);
}

/** The moves that are as good as these because the position is symmetric. */
function mirrorImages(game: Game, stones: readonly Point[], moves: readonly Point[]): Point[][] {
  const { size } = game;
  return symmetriesOf(size)
    .slice(1)
    .filter((symmetry) =>
      stones.every((stone) => game.at(transform(stone, symmetry, size)) === game.at(stone)),
    )
    .map((symmetry) => moves.map((point) => transform(point, symmetry, size)));
}
