import { Game } from '../../src/game/game.js';
import { formatPoint, parseColumn, parseMoves, parsePoints, parseSize } from '../../src/game/notation.js';
import { parseRule } from '../../src/game/rules.js';
import type { Point, Rule, Setup } from '../../src/game/types.js';

type Extras = Partial<Pick<Setup, 'toMove' | 'captured' | 'stonesLeft'>> & { size?: number | string };

const ruleOf = (rule: Rule | string) => (typeof rule === 'string' ? parseRule(rule) : rule);

/**
 * A game from a drawing of part of the board: numbered rows over a line of column letters.
 * `X` is the first side, which has a whole turn to play unless `extras` says otherwise, and `O` the second.
 * Any other mark is an empty point.
 */
export function fromDiagram(ruleOrName: Rule | string, diagram: string, extras: Extras = {}): Game {
  const rule = ruleOf(ruleOrName);
  const { size: sizeText, ...turn } = extras;
  const size = sizeText ? parseSize(sizeText) : rule.size;
  const rows = diagram
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const columns = rows.pop() ?? [];
  const stones = (mark: string) =>
    rows.flatMap(([number, ...marks]) => {
      if (marks.length !== columns.length) throw new Error(`row ${number} does not match the column letters`);
      return columns
        .filter((_, index) => marks[index] === mark)
        .map((column) => ({ x: parseColumn(column), y: size.height - Number(number) }));
    });
  const start = {
    toMove: 'first',
    captured: { first: 0, second: 0 },
    stonesLeft: rule.stonesPerTurn,
  } as const;
  return Game.start(rule, size, { first: stones('X'), second: stones('O'), ...start, ...turn });
}

/** A game from its moves, such as `h8 i9 j10`. */
export function fromMoves(ruleOrName: Rule | string, moves: string | string[], size?: number | string): Game {
  const start = Game.start(ruleOf(ruleOrName), size ? parseSize(size) : undefined);
  return start.playAll(parseMoves(moves, start.size));
}

/** Points as sorted names, to compare as a set. */
export function names(game: Game, points: readonly Point[]): string[] {
  return points.map((point) => formatPoint(point, game.size)).sort();
}

export function pointsOf(game: Game, text: string): Point[] {
  return parsePoints(text, game.size);
}

/** Two points that make a double three, far apart, so that any move at all wins in four turns. */
export const TWO_FORKS = `
  11 . . . . . . . . . X X .
  10 . . . . . . . . . . . X
  9  . . . . . . . . . . . X
  7  . . . X . . . . . . . .
  6  . . . X . . . . . . . .
  5  . . . . X X . . . . . .
     a b c d e f g h i j k l`;
