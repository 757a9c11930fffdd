import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { bySide, sideOfStone } from '../game/sides.js';
import type { BySide, Point, Rule, Setup, Side } from '../game/types.js';
import { type BoardEdit, type GameRecord, mainLine } from './record.js';

const NONE_CAPTURED: BySide<number> = { first: 0, second: 0 };

/** An index for `sideOfStone` at which the turns go on as they do after the setup. */
export function stonesBefore(rule: Rule, { first, second, toMove, stonesLeft }: Setup): number {
  if (rule.stonesPerTurn === 1) return toMove === 'first' ? 0 : 1;
  const isHalfPlayed = (stonesLeft ?? (first.length === second.length ? 1 : 2)) === 1;
  return (toMove === 'first' ? 3 : 1) + Number(isHalfPlayed);
}

/** The stones after an edit. When the edit names no side to move, the stone counts must. */
export function editedSetup(rule: Rule, before: Omit<Setup, 'toMove'> | undefined, edit: BoardEdit): Setup {
  const owners = new Map<string, [Point, Side | 'empty']>();
  const place = (points: readonly Point[] | undefined, owner: Side | 'empty'): void => {
    for (const point of points ?? []) owners.set(`${point.x},${point.y}`, [point, owner]);
  };
  place(before?.first, 'first');
  place(before?.second, 'second');
  for (const owner of ['empty', 'first', 'second'] as const) place(edit[owner], owner);

  const stonesOf = (side: Side): Point[] =>
    [...owners.values()].filter(([, owner]) => owner === side).map(([point]) => point);
  const stones = { first: stonesOf('first'), second: stonesOf('second') };
  const captured = edit.captured ?? before?.captured;
  const toMove = edit.toMove ?? sideByCounts(rule, stones, captured);
  const { stonesLeft } = edit;
  return { ...stones, toMove, captured: captured ?? NONE_CAPTURED, ...(stonesLeft && { stonesLeft }) };
}

/** The main line as stones with no order, as a puzzle gives them. A pass only skips a side's stone. */
export function asStones(record: GameRecord, given: Partial<Pick<Setup, 'toMove' | 'captured'>>): GameRecord {
  const { rule, setup, root } = record;
  const nodes = mainLine(record);
  if (nodes.some(({ edit }) => edit))
    throw new InputError('--stones: this game has stones set between its moves');
  if (nodes.length === 0) return record;
  const before = setup ? stonesBefore(rule, setup) : 0;
  const stones = bySide((side) => [...(setup?.[side] ?? [])]);
  for (const [index, { move, side = sideOfStone(rule, before + index) }] of nodes.entries()) {
    if (typeof move === 'object') stones[side].push(move);
  }
  const toMove = given.toMove ?? sideOfStone(rule, before + nodes.length);
  const captured = given.captured ?? setup?.captured ?? NONE_CAPTURED;
  return { ...record, setup: { ...stones, toMove, captured }, root: { ...root, children: [] } };
}

/** An order of play that leads to a game's setup, for the formats that hold only moves. */
export function inventOrder({ rule, size, setup }: Pick<Game, 'rule' | 'size' | 'setup'>): Point[] {
  if (!setup) return [];
  const left = { first: [...setup.first], second: [...setup.second] };
  const order: Point[] = [];
  let game = Game.start(rule, size);
  const isQuiet = (point: Point): boolean => {
    if (game.whyIllegal(point)) return false;
    const { result, captured } = game.play(point);
    return (
      captured.first + captured.second === 0 && (!result || left.first.length + left.second.length === 1)
    );
  };
  while (left[game.toMove].length > 0) {
    const index = left[game.toMove].findIndex(isQuiet);
    if (index < 0) break;
    const [point] = left[game.toMove].splice(index, 1);
    order.push(point);
    game = game.play(point);
  }
  const unplayed = left.first.length + left.second.length + setup.captured.first + setup.captured.second;
  if (unplayed > 0 || (!game.result && game.toMove !== setup.toMove)) {
    throw new InputError(
      'this format holds only moves, and no order was found for the stones: use sgf or ascii',
    );
  }
  return order;
}

function sideByCounts(rule: Rule, stones: BySide<readonly Point[]>, captured?: BySide<number>): Side {
  const first = stones.first.length + (captured?.second ?? 0);
  const second = stones.second.length + (captured?.first ?? 0);
  if (rule.captures && !captured && first + second > 0) {
    throw new InputError('with captures, the stones do not tell who moves: give --to-move and --captured');
  }
  const turns = Array.from({ length: first + second }, (_, index) => sideOfStone(rule, index));
  if (turns.filter((side) => side === 'first').length !== first) {
    const counts = `${first} ${rule.colours.first} and ${second} ${rule.colours.second} stones`;
    throw new InputError(`${counts} do not tell who moves: give --to-move`);
  }
  return sideOfStone(rule, first + second);
}
