import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { cellOf, centreOf, distance, samePoint } from '../game/geometry.js';
import { SIDES } from '../game/sides.js';
import { losesAtOnce, suddenThreats, unfinishedRows, winningTurns } from '../game/sudden-wins.js';
import type { Point } from '../game/types.js';
import type { SearchRequest } from '../search/types.js';

type Choice = Pick<SearchRequest, 'only' | 'exclude'>;

/** Each further stone in an unfinished row counts this many times as much. */
const GROWTH = 12;
/** Building a row is worth a little more than spoiling one as long. */
const OWN_ROW = 1.5;
/** In a turn of two stones, only so many of the most urgent are tried for each. */
const STONES_PAIRED = 16;

/** A turn found without a search: a win, else the most urgent one that does not lose at once. */
export function fallbackTurn(game: Game, choice: Choice = {}): Point[] {
  const win = winningTurns(game).find((turn) => isLegalTurn(game, turn, choice));
  if (win) return win;
  const threats = suddenThreats(game);
  let mostUrgent: Point[] | undefined;
  for (const turn of turnsByUrgency(game, choice)) {
    if (!losesAtOnce(game, turn, threats)) return turn;
    mostUrgent ??= turn;
  }
  // In Renju every point left may be forbidden, and one of them must still be named.
  const stone = mostUrgent
    ? undefined
    : pointsByUrgency(game, choice).find((point) => !game.whyIllegal(point));
  if (stone) return [stone];
  if (!mostUrgent) throw new InputError('every point that could be played is excluded');
  return mostUrgent;
}

/** Whether these stones are one whole turn, within the choice and on no forbidden point. */
export function isLegalTurn(game: Game, turn: readonly Point[], { only, exclude }: Choice = {}): boolean {
  if (turn.length === 0) return false;
  const [stone, ...rest] = turn;
  if (!game.allows(stone) || isAmong(stone, exclude) || (only && !isAmong(stone, only))) return false;
  const next = game.play(stone);
  const isOver = next.result !== null || game.stonesLeft === 1;
  return isOver ? rest.length === 0 : isLegalTurn(next, rest, { exclude });
}

export function isAmong(point: Point, points: readonly Point[] = []): boolean {
  return points.some((other) => samePoint(point, other));
}

function* turnsByUrgency(game: Game, choice: Choice): Generator<Point[]> {
  let tries = game.rule.stonesPerTurn > 1 ? STONES_PAIRED : Infinity;
  for (const stone of pointsByUrgency(game, choice)) {
    if (!game.allows(stone)) continue;
    const next = game.stonesLeft > 1 ? game.play(stone) : undefined;
    if (!next || next.result) yield [stone];
    else for (const rest of turnsByUrgency(next, { exclude: choice.exclude })) yield [stone, ...rest];
    if (--tries === 0) return;
  }
}

/** By the unfinished rows through them, and then by their nearness to the centre. */
function pointsByUrgency(game: Game, { only, exclude }: Choice): Point[] {
  const { rule, size, toMove } = game;
  const grid = game.grid();
  const inRows = new Float64Array(grid.cells.length);
  for (const side of SIDES) {
    for (const gaps of unfinishedRows(grid, rule, side)) {
      const weight = GROWTH ** (rule.rowLength - gaps.length) * (side === toMove ? OWN_ROW : 1);
      for (const gap of gaps) inRows[cellOf(size, gap)] += weight;
    }
  }
  const centre = centreOf(size);
  return (only ?? grid.pointsWith('empty'))
    .filter((point) => !isAmong(point, exclude))
    .map((point) => ({ point, urgency: inRows[cellOf(size, point)] - distance(point, centre) / size.width }))
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ point }) => point);
}
