/** What the referee has to say about a game: as data for programs, and in words for people. */

import type { Game } from './game.js';
import { openingName } from './named-openings.js';
import { type Coords, formatMoves, formatPoint } from './notation.js';
import { roundPoints } from './scoring.js';
import { bySide, colourName, opponent } from './sides.js';
import { namedThreats, type Threat, type ThreatKind } from './threats.js';
import type { BySide, Point, Result, Side } from './types.js';

export interface Verdict {
  readonly winner: Side | null;
  readonly reason: Result['reason'] | null;
  readonly toMove: Side;
  /** Stones taken by each side. */
  readonly captured: BySide<number>;
  /** Stones on the board. */
  readonly stones: BySide<number>;
  /** Empty points barred to the side to move, for the shape that they make or by the opening rule. */
  readonly forbidden: readonly string[];
  readonly threats: readonly { side: Side; kind: ThreatKind; stones: readonly string[] }[];
  /** Which of Renju's 26 openings the first three stones make, such as `Kagetsu`. */
  readonly opening: string | null;
  /** Under `+points`: what each side scores if the round ends as it stands. */
  readonly points?: BySide<number>;
}

export function judge(game: Game, coords?: Coords): Verdict {
  const names = (points: readonly Point[]): string[] =>
    points.map((point) => formatPoint(point, game.size, coords));
  const empty = game.result ? [] : game.grid().pointsWith('empty');
  return {
    winner: game.result?.winner ?? null,
    reason: game.result?.reason ?? null,
    toMove: game.toMove,
    captured: game.captured,
    stones: bySide((side) => game.stones(side).length),
    forbidden: names(empty.filter((point) => !game.allows(point))),
    threats: namedThreats(game).map((threat) => ({ ...threat, stones: names(threat.stones) })),
    opening: openingName(game),
    ...(game.rule.points && { points: roundPoints(game) }),
  };
}

/** Who has won and how, or who is to move. */
export function describeStatus(game: Game): string {
  const { rule, result, toMove, stonesLeft } = game;
  if (!result) {
    const stones = rule.stonesPerTurn === 1 ? '' : stonesLeft === 1 ? ', one stone' : ', two stones';
    return `${colourName(rule, toMove)} to move${stones}`;
  }
  if (!result.winner)
    return `Draw: ${result.reason === 'passes' ? 'both sides passed' : 'no point is left to play'}`;
  const wins = `${colourName(rule, result.winner)} wins`;
  if (result.reason === 'captures') return `${wins} by taking ${game.captured[result.winner]} stones`;
  if (result.reason !== 'forbidden') return `${wins} with ${result.reason} in a row`;
  const ban = game.previous?.ban(game.lastMove as Point);
  return `${wins}: ${colourName(rule, opponent(result.winner))} made a forbidden ${ban}`;
}

/** Such as `White has a tria: j10 k10 l10`. */
export function describeThreat(game: Game, { side, kind, stones }: Threat, coords?: Coords): string {
  const article = kind.startsWith('open') ? 'an' : 'a';
  return `${colourName(game.rule, side)} has ${article} ${kind}: ${formatMoves(stones, game.size, coords)}`;
}

/** Such as `White 4, Black 2`. */
export function describeCounts(game: Game, counts: BySide<number>): string {
  return `${colourName(game.rule, 'first')} ${counts.first}, ${colourName(game.rule, 'second')} ${counts.second}`;
}

/** The lines that go under a picture of the board: captures, threats, and what the next stone may not do. */
export function describeBoard(
  game: Game,
  coords?: Coords,
  restrictions: readonly string[] = game.restrictions(),
): string[] {
  const { captures } = game.rule;
  const forbidden = game.forbidden();
  return [
    ...(captures ? [`Stones taken (${captures.goal} win): ${describeCounts(game, game.captured)}`] : []),
    ...namedThreats(game).map((threat) => describeThreat(game, threat, coords)),
    ...(forbidden.length > 0 ? [`Forbidden: ${formatMoves(forbidden, game.size, coords)}`] : []),
    ...restrictions.map((text) => `Opening rule: ${text}`),
  ];
}
