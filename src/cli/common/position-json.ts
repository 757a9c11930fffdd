/** A position as JSON: a line of `--batch`, or part of a saved game. */

import { z } from 'zod';
import { atPlace, InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { formatMove, formatSize, parseMoves, parsePoints, parseSize } from '../../game/notation.js';
import { FREESTYLE, parseRule } from '../../game/rules.js';
import type { Move, Rule, Setup, Side, Size } from '../../game/types.js';
import type { GameFlags } from './flags.js';

const points = z.union([z.string(), z.array(z.string())], 'expected an array of points, or one string');
const count = z.int().nonnegative();
const counts = z.union(
  [
    z.object({ first: count.default(0), second: count.default(0) }),
    z.tuple([count, count]).transform(([first, second]) => ({ first, second })),
  ],
  'expected a count of stones for first and for second',
);

const setupSchema = z.object({
  first: points.default([]),
  second: points.default([]),
  toMove: z.enum(['first', 'second']).nullish(),
  captured: counts.nullish(),
  stonesLeft: z.literal([1, 2]).optional(),
});

const positionSchema = z.object({
  rule: z.string().nullish(),
  size: z.union([z.number(), z.string()], 'expected a number, or a string such as "20x15"').nullish(),
  setup: setupSchema.nullish(),
  moves: points.optional(),
});

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON (${(error as Error).message.replace(/\p{Cc}/gu, ' ')})`);
  }
}

/** The value as the schema reads it, or an error that names the first field at fault. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError([path.join('.'), message.replace('Invalid input: ', '')].filter(Boolean).join(': '));
}

/** The flags stand in for a rule or a size that the JSON leaves out. */
export function gameFromJson(json: unknown, flags: GameFlags = {}): Game {
  const fields = checked(positionSchema, json);
  if (fields.moves === undefined && !fields.setup) throw new InputError('moves: the field is missing');
  const rule = fields.rule ? parseRule(fields.rule) : (flags.rule ?? FREESTYLE);
  const size = fields.size == null ? (flags.size ?? rule.size) : parseSize(fields.size);
  const setup = fields.setup ? setupFrom(fields.setup, rule, size, flags) : undefined;
  const moves = parseMoves(fields.moves ?? [], size, flags.coords);
  return Game.replay({ rule, size, setup, moves }, flags.coords);
}

function setupFrom(
  fields: z.infer<typeof setupSchema>,
  rule: Rule,
  size: Size,
  { coords }: GameFlags,
): Setup {
  const stones = (side: Side): Setup[Side] => atPlace('setup', () => parsePoints(fields[side], size, coords));
  const [first, second] = [stones('first'), stones('second')];
  const captured = fields.captured ?? { first: 0, second: 0 };
  const played = first.length + second.length + captured.first + captured.second;
  const turns = Math.ceil(played / rule.stonesPerTurn);
  const toMove = fields.toMove ?? (turns % 2 === 0 ? 'first' : 'second');
  return { first, second, toMove, captured, stonesLeft: fields.stonesLeft };
}

export function gameToJson({ rule, size, setup, moves }: Game): object {
  const names = (list: readonly Move[]): string[] => list.map((move) => formatMove(move, size));
  return {
    rule: rule.name,
    size: formatSize(size),
    setup: setup && { ...setup, first: names(setup.first), second: names(setup.second) },
    moves: names(moves),
  };
}
