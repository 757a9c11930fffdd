import { hasRuleNumber, nearestRuleNumber } from '../../formats/rule-numbers.js';
import { excerpt } from '../../formats/text.js';
import type { Game } from '../../game/game.js';
import { CoordinateFormat, NO_TIME_LIMIT, pointsInReply, startLine } from '../../protocol/gomocup/wire.js';
import type { Stone } from '../../protocol/stone-list.js';
import { type Answer, type Dialect, type Request, turnsOf } from './dialect.js';
import { Fault } from './fault.js';
import { type Entrant, turnLimitMs } from './settings.js';

/** It never asks `ABOUT`, which some engines leave unanswered. */
export class GomocupDialect implements Dialect {
  readonly farewell = 'END';
  private started = false;
  /** Whether the engine has been sent this game's board, so that the last turn is all that it lacks. */
  private following = false;

  constructor(private readonly entrant: Entrant) {}

  greet({ size }: Game): Request<true> {
    // Some engines keep their stones through a second START.
    const command = this.started ? 'RESTART' : startLine(size);
    this.started = true;
    this.following = false;
    return { lines: [command], read: (line) => /^OK$/i.test(unlessRefusal(line)) || undefined };
  }

  configure({ rule }: Game): string[] {
    const { settings, program } = this.entrant;
    return infoLines({
      rule: nearestRuleNumber(rule),
      rule_name: hasRuleNumber(rule) ? undefined : rule.name,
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
      ? [`TURN ${new CoordinateFormat(game.size).format(turns[turns.length - 1].points)}`]
      : boardLines(game);
    this.following = true;
    return timed(lines, leftMs);
  }

  opening(game: Game, leftMs?: number): Request<Answer> {
    const coordinates = new CoordinateFormat(game.size);
    const stones = turnsOf(game).flatMap(({ points }) => points.map((point) => coordinates.format([point])));
    return timed(['SWAP2BOARD', ...stones, 'DONE'], leftMs);
  }
}

/** The whole game in playing order, with any stones that were taken since. */
function boardLines(game: Game): string[] {
  const stones = turnsOf(game).flatMap(({ side, points }) =>
    points.map((point): Stone => ({ point, owner: side === game.toMove ? 'us' : 'them' })),
  );
  return stones.length === 0 ? ['BEGIN'] : new CoordinateFormat(game.size).boardLines(stones);
}

function timed(lines: readonly string[], leftMs: number = NO_TIME_LIMIT): Request<Answer> {
  return { lines: [...infoLines({ time_left: leftMs }), ...lines], read: readAnswer };
}

function readAnswer(line: string): Answer | undefined {
  if (/^SWAP$/i.test(unlessRefusal(line))) return 'swap';
  return pointsInReply(line);
}

function unlessRefusal(line: string): string {
  if (/^(ERROR|UNKNOWN)\b/i.test(line)) throw new Fault('refusal', `it said "${excerpt(line, 120)}"`);
  return line;
}

function infoLines(info: Readonly<Record<string, string | number | undefined>>): string[] {
  return Object.entries(info)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `INFO ${key} ${typeof value === 'number' ? Math.floor(value) : value}`);
}
