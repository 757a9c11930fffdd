import { excerpt } from '../../formats/printable.js';
import { hasRuleNumber, nearestRuleNumber } from '../../formats/rule-numbers.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import type { Action, Round } from '../../game/round.js';
import { actionsInReply, openingLines } from '../../protocol/gomocup/opening-wire.js';
import { CoordinateFormat, NO_TIME_LIMIT, pointsInReply, startLine } from '../../protocol/gomocup/wire.js';
import type { Stone } from '../../protocol/stone-list.js';
import { type Driver, type EngineAnswer, type Prompt, turnsOf } from './driver.js';
import { Fault } from './fault.js';
import { type Entrant, turnLimitMs } from './settings.js';

/** It never asks `ABOUT`, which some engines leave unanswered. */
export class GomocupDriver implements Driver {
  readonly farewell = 'END';
  private started = false;
  /** Whether the engine has been sent this game's board, so that the last turn is all that it lacks. */
  private following = false;

  constructor(
    private readonly entrant: Entrant,
    /** The `INFO` keys that this engine must not be sent. */
    private readonly withheld: readonly string[] = [],
  ) {}

  greet({ size }: Game): Prompt<true> {
    // Some engines keep their stones through a second START.
    const command = this.started ? 'RESTART' : startLine(size);
    this.started = true;
    this.following = false;
    return { lines: [command], read: readOk };
  }

  configure({ rule }: Game): string[] {
    const { settings, program } = this.entrant;
    const info = {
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
      messages: 1,
      ...settings.info,
      ...program.info,
    };
    return infoLines({ ...info, ...Object.fromEntries(this.withheld.map((key) => [key, undefined])) });
  }

  turn(game: Game, leftMs?: number): Prompt<EngineAnswer> {
    const turns = turnsOf(game);
    const lines = this.following
      ? [`TURN ${new CoordinateFormat(game.size).format(turns[turns.length - 1].points)}`]
      : boardLines(game);
    this.following = true;
    return timed(lines, leftMs);
  }

  opening(game: Game, leftMs?: number): Prompt<EngineAnswer> {
    const coordinates = new CoordinateFormat(game.size);
    const stones = turnsOf(game).flatMap(({ points }) => points.map((point) => coordinates.format([point])));
    return timed(['SWAP2BOARD', ...stones, 'DONE'], leftMs);
  }

  /** The command is our own, so an engine that lacks it ends the match, and forfeits no game. */
  renjuStep(round: Round, leftMs?: number): Prompt<Action[]> {
    const unfit = new InputError(
      `${this.entrant.settings.name} does not know OPENINGBOARD, so it can play ${round.game.rule.name} only from openings of 6 stones or more`,
    );
    if (this.withheld.includes('rule_name')) throw unfit;
    const read = (line: string): Action[] | undefined => {
      if (/^(ERROR )?UNKNOWN\b/i.test(line)) throw unfit;
      return actionsInReply(unlessRefusal(line));
    };
    return { ...timed(openingLines(round), leftMs), read };
  }
}

/** The whole game in playing order, with any stones that were taken since. */
function boardLines(game: Game): string[] {
  const stones = turnsOf(game).flatMap(({ side, points }) =>
    points.map((point): Stone => ({ point, owner: side === game.toMove ? 'us' : 'them' })),
  );
  return stones.length === 0 ? ['BEGIN'] : new CoordinateFormat(game.size).boardLines(stones);
}

function timed(lines: readonly string[], leftMs: number = NO_TIME_LIMIT): Prompt<EngineAnswer> {
  return { lines: [...infoLines({ time_left: leftMs }), ...lines], read: readAnswer };
}

export function readOk(line: string): true | undefined {
  return /^OK$/i.test(unlessRefusal(line)) || undefined;
}

function readAnswer(line: string, send: (line: string) => void): EngineAnswer | undefined {
  // An engine that only suggests its move has not played it yet.
  const [, suggested] = /^SUGGEST\s+(.{1,200})$/i.exec(line) ?? [];
  if (suggested) send(`PLAY ${suggested}`);
  if (/^SWAP$/i.test(unlessRefusal(line))) return 'swap';
  return pointsInReply(line);
}

function unlessRefusal(line: string): string {
  if (/^(ERROR|UNKNOWN)\b/i.test(line)) throw new Fault('refusal', `it said "${excerpt(line, 400)}"`);
  return line;
}

function infoLines(info: Readonly<Record<string, string | number | undefined>>): string[] {
  return Object.entries(info)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `INFO ${key} ${typeof value === 'number' ? Math.floor(value) : value}`);
}
