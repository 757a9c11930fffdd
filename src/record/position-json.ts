/** A position as JSON: a line of `--batch`, an argument of the library, or part of a proof or a saved game. */

import * as z from 'zod/mini';
import { atPlace, InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { type Coords, formatMove, formatSize, parsePoints, parseSize, splitMoves } from '../game/notation.js';
import { FREESTYLE, parseRule, RENJU } from '../game/rules.js';
import { sideOfStone } from '../game/sides.js';
import type { Move, Position, Rule, Setup, Side, Size } from '../game/types.js';
import { type Assumptions, assumedVariant } from './assumed.js';
import { parseOpeningMoves, startsWithOpeningName } from './opening-moves.js';
import { COUNT, checked } from './schema.js';

/** They stand in for a rule or a size that the JSON leaves out. */
export interface PositionDefaults extends Assumptions {
  readonly rule?: Rule;
  readonly size?: Size;
  readonly coords?: Coords;
}

const points = z.union([z.string(), z.array(z.string())], 'expected an array of points, or one string');
const counts = z.union(
  [
    z.object({ first: z.prefault(COUNT, 0), second: z.prefault(COUNT, 0) }),
    z.pipe(
      z.tuple([COUNT, COUNT]),
      z.transform(([first, second]) => ({ first, second })),
    ),
  ],
  'expected a count of stones for first and for second',
);

const setupSchema = z.object({
  first: z.prefault(points, []),
  second: z.prefault(points, []),
  toMove: z.nullish(z.enum(['first', 'second'])),
  captured: z.nullish(counts),
  stonesLeft: z.optional(z.literal([1, 2])),
});

const positionSchema = z.object({
  rule: z.nullish(z.string()),
  size: z.nullish(z.union([z.number(), z.string()], 'expected a number, or a string such as "20x15"')),
  setup: z.nullish(setupSchema),
  moves: z.optional(points),
});

/** Other fields are ignored. No referee checks the moves. */
export function positionFromJson(json: unknown, defaults: PositionDefaults = {}): Position {
  const fields = checked(positionSchema, json);
  if (fields.moves === undefined && !fields.setup) throw new InputError('moves: the field is missing');
  const words = typeof fields.moves === 'string' ? splitMoves(fields.moves) : (fields.moves ?? []);
  const named = fields.rule ? parseRule(fields.rule) : defaults.rule;
  const fixed = fields.size == null ? defaults.size : parseSize(fields.size);
  const usual = startsWithOpeningName(words) ? RENJU : FREESTYLE;
  const { rule, size } = named
    ? { rule: named, size: fixed ?? named.size }
    : assumedVariant(defaults, usual, fixed);
  const setup = fields.setup && setupFrom(fields.setup, rule, size, defaults.coords);
  return { rule, size, ...(setup && { setup }), moves: parseOpeningMoves(words, size, defaults.coords) };
}

export function gameFromJson(json: unknown, defaults: PositionDefaults = {}): Game {
  return Game.replay(positionFromJson(json, defaults), defaults.coords);
}

function setupFrom(fields: z.infer<typeof setupSchema>, rule: Rule, size: Size, coords?: Coords): Setup {
  const stones = (side: Side): Setup[Side] => atPlace('setup', () => parsePoints(fields[side], size, coords));
  const [first, second] = [stones('first'), stones('second')];
  const captured = fields.captured ?? { first: 0, second: 0 };
  const played = first.length + second.length + captured.first + captured.second;
  const toMove = fields.toMove ?? sideOfStone(rule, played);
  return { first, second, toMove, captured, stonesLeft: fields.stonesLeft };
}

/** A list of points is an array of names, or with `joined` one string. */
export function positionToJson({ rule, size, setup, moves }: Position, { joined = false } = {}): object {
  const names = (list: readonly Move[]): string | string[] => {
    const words = list.map((move) => formatMove(move, size));
    return joined ? words.join(' ') : words;
  };
  return {
    rule: rule.name,
    size: formatSize(size),
    setup: setup && { ...setup, first: names(setup.first), second: names(setup.second) },
    moves: names(moves),
  };
}
