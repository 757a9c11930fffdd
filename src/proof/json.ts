/** The proof file: JSON, with the attacks in a flat list so that shared branches are written once. */

import { z } from 'zod';
import { atPlace, InputError } from '../game/errors.js';
import { formatMoves, formatSize, parseMoves, parsePoints, parseSize } from '../game/notation.js';
import { parseRule } from '../game/rules.js';
import type { Point, Position, Size } from '../game/types.js';
import { type Attack, attacksIn, MAX_THREATS, MAX_TURNS_IN_A_LINE, type Proof } from './proof.js';

const FORMAT = 'tessera-proof';
const VERSION = 1;

export const MAX_PROOF_BYTES = 64 * 2 ** 20;
const MAX_ATTACKS = 1_000_000;

const COUNT = z.int().nonnegative();

const FILE = z.object({
  rule: z.string(),
  size: z.union([z.string(), z.number()]),
  setup: z
    .object({
      first: z.string(),
      second: z.string(),
      toMove: z.enum(['first', 'second']),
      captured: z.object({ first: COUNT, second: COUNT }),
      stonesLeft: z.literal([1, 2]).optional(),
    })
    .optional(),
  moves: z.string(),
  attacks: z.array(z.unknown()).min(1).max(MAX_ATTACKS),
});

const ATTACK = z.object({
  id: COUNT,
  play: z.string(),
  threats: z.array(COUNT).max(MAX_THREATS).default([]),
  replies: z.record(z.string(), COUNT).default({}),
});

export function writeProof({ position, root }: Proof): string {
  const { rule, size, setup, moves } = position;
  const attacks = attacksIn(root);
  const ids = new Map(attacks.map((attack, index) => [attack, index]));
  const entries = attacks.map(({ stones, threats, replies }, id) => ({
    id,
    play: formatMoves(stones, size),
    threats: threats.length > 0 ? threats.map((threat) => ids.get(threat)) : undefined,
    replies:
      replies.length > 0
        ? Object.fromEntries(replies.map((reply) => [formatMoves(reply.stones, size), ids.get(reply.answer)]))
        : undefined,
  }));
  const head = JSON.stringify({
    format: FORMAT,
    version: VERSION,
    rule: rule.name,
    size: formatSize(size),
    setup: setup && {
      ...setup,
      first: formatMoves(setup.first, size),
      second: formatMoves(setup.second, size),
    },
    moves: formatMoves(moves, size),
  });
  return `${head.slice(0, -1)},"attacks":[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]}\n`;
}

/** Reads the tree, without asking whether it proves anything. */
export function readProof(text: string): Proof {
  const file = shaped(FILE, parseEnvelope(text));
  const position = positionIn(file);
  return { position, root: linkAttacks(file.attacks, position.size) };
}

function parseEnvelope(text: string): unknown {
  if (text.length > MAX_PROOF_BYTES)
    throw new InputError(`larger than the limit of ${MAX_PROOF_BYTES / 2 ** 20} MB`);
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const kind = text.includes(FORMAT) ? 'the proof is damaged or cut short' : 'not a proof file';
    throw new InputError(`${kind} (${(error as Error).message.replace(/\s+/g, ' ')})`);
  }
  if (data?.format !== FORMAT) throw new InputError(`not a proof file: its "format" is not "${FORMAT}"`);
  if (data.version !== VERSION) {
    const found = typeof data.version === 'number' ? `version ${data.version}` : 'no version';
    throw new InputError(`the proof has ${found}, and this program reads version ${VERSION}`);
  }
  return data;
}

function positionIn(file: z.infer<typeof FILE>): Position {
  const size = parseSize(file.size);
  const position = { rule: parseRule(file.rule), size, moves: parseMoves(file.moves, size) };
  if (!file.setup) return position;
  const [first, second] = [file.setup.first, file.setup.second].map((text) =>
    atPlace('setup', () => parsePoints(text, size)),
  );
  return { ...position, setup: { ...file.setup, first, second } };
}

/** An attack names only those listed after it, so reading from the end needs no recursion and meets no cycle. */
function linkAttacks(entries: readonly unknown[], size: Size): Attack {
  const later = new Map<number, { readonly attack: Attack; readonly turns: number }>();
  const link = (entry: unknown): Attack => {
    const { id, play, threats, replies } = shaped(ATTACK, entry);
    if (later.has(id)) throw new InputError(`two attacks have the id ${id}`);
    let turns = 1;
    const follow = (target: number): Attack => {
      const found = later.get(target);
      if (!found) throw new InputError(`no later attack has the id ${target}`);
      turns = Math.max(turns, found.turns + 1);
      return found.attack;
    };
    const attack = {
      stones: parseTurn(play, size),
      threats: threats.map(follow),
      replies: Object.entries(replies).map(([turn, target]) => ({
        stones: parseTurn(turn, size),
        answer: follow(target),
      })),
    };
    if (turns > MAX_TURNS_IN_A_LINE)
      throw new InputError(`a line is longer than the limit of ${MAX_TURNS_IN_A_LINE} attacks`);
    later.set(id, { attack, turns });
    return attack;
  };
  const linkAt = (index: number): Attack =>
    atPlace(`entry ${index + 1} of "attacks"`, () => link(entries[index]));
  for (let index = entries.length - 1; index > 0; index--) linkAt(index);
  return linkAt(0);
}

function parseTurn(text: string, size: Size): Point[] {
  const stones = parsePoints(text, size);
  if (stones.length < 1 || stones.length > 2)
    throw new InputError(`a turn has one or two stones, not ${stones.length}`);
  return stones;
}

function shaped<T>(schema: z.ZodType<T>, data: unknown): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(path.length > 0 ? `${path.join('.')}: ${message}` : message);
}
