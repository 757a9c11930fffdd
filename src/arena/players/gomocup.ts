import { excerpt } from '../../formats/text.js';
import type { Game } from '../../game/game.js';
import type { Point, Rule } from '../../game/types.js';
import { type Answer, type Dialect, type Request, turnsOf } from './dialect.js';
import { Fault } from './fault.js';
import { type Entrant, turnLimitMs } from './settings.js';

/** The rules that the protocol's own number describes in full. */
const NUMBERED_RULES = ['freestyle', 'standard', 'renju', 'caro', 'caro+overline'];
const NO_GAME_LIMIT = 2 ** 31 - 1;
const POINT = /(-?\d+)\s*,\s*(-?\d+)/g;

/** It never asks `ABOUT`, which some engines leave unanswered. */
export class GomocupDialect implements Dialect {
  readonly farewell = 'END';
  private started = false;
  /** Whether the engine has been sent this game's board, so that the last turn is all that it lacks. */
  private following = false;

  constructor(private readonly entrant: Entrant) {}

  greet({ size: { width, height } }: Game): Request<true> {
    const start = width === height ? `START ${width}` : `RECTSTART ${width},${height}`;
    // Some engines keep their stones through a second START.
    const command = this.started ? 'RESTART' : start;
    this.started = true;
    this.following = false;
    return { lines: [command], read: (line) => /^OK$/i.test(unlessRefusal(line)) || undefined };
  }

  configure({ rule }: Game): string[] {
    const { settings, program } = this.entrant;
    return infoLines({
      rule: ruleNumber(rule),
      rule_name: NUMBERED_RULES.includes(rule.name) ? undefined : rule.name,
      timeout_turn: turnLimitMs(settings),
      timeout_match: settings.gameMs ?? 0,
      time_increment: settings.incrementMs,
      max_memory: settings.memoryMb && settings.memoryMb * 2 ** 20,
      hash_size: settings.hashMb && settings.hashMb * 2 ** 10,
      max_node: settings.nodes,
      max_depth: settings.depth,
      thread_num: settings.threads,
      ...settings.info,
      ...program.info,
    });
  }

  turn(game: Game, leftMs?: number): Request<Answer> {
    const turns = turnsOf(game);
    const lines = this.following
      ? [`TURN ${turns[turns.length - 1].points.map(pair).join(' ')}`]
      : boardLines(game);
    this.following = true;
    return timed(lines, leftMs);
  }

  opening(game: Game, leftMs?: number): Request<Answer> {
    const stones = turnsOf(game).flatMap(({ points }) => points.map(pair));
    return timed(['SWAP2BOARD', ...stones, 'DONE'], leftMs);
  }
}

/** The whole game in playing order, with any stones that were taken since. */
function boardLines(game: Game): string[] {
  const stones = turnsOf(game).flatMap(({ side, points }) =>
    points.map((point) => `${pair(point)},${side === game.toMove ? 1 : 2}`),
  );
  return stones.length === 0 ? ['BEGIN'] : ['BOARD', ...stones, 'DONE'];
}

function timed(lines: readonly string[], leftMs: number = NO_GAME_LIMIT): Request<Answer> {
  return { lines: [...infoLines({ time_left: leftMs }), ...lines], read: readAnswer };
}

function readAnswer(line: string): Answer | undefined {
  if (/^SWAP$/i.test(unlessRefusal(line))) return 'swap';
  if (!/^-?\d/.test(line) || line.length > 200 || line.replace(POINT, '').trim()) return undefined;
  return Array.from(line.matchAll(POINT), ([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

function unlessRefusal(line: string): string {
  if (/^(ERROR|UNKNOWN)\b/i.test(line)) throw new Fault('refusal', `it said "${excerpt(line, 120)}"`);
  return line;
}

/** The nearest that an engine can come without `rule_name`. */
function ruleNumber(rule: Rule): number {
  if (rule.renjuBans) return 4;
  return (rule.overlineWins.first ? 0 : 1) + (rule.closedFiveFails ? 8 : 0);
}

function infoLines(info: Readonly<Record<string, string | number | undefined>>): string[] {
  return Object.entries(info)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `INFO ${key} ${typeof value === 'number' ? Math.floor(value) : value}`);
}

function pair({ x, y }: Point): string {
  return `${x},${y}`;
}
