import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { filledLines, type TextLine } from '../../formats/text.js';
import { atPlace, InputError } from '../../game/errors.js';
import { formatSize, parseSize } from '../../game/notation.js';
import { parseRule } from '../../game/rules.js';
import { readText } from '../../hosts/files.js';
import { AppendLog } from '../../hosts/log/append-log.js';
import { LINES } from '../../hosts/log/framing.js';
import { jsonOrNothing } from '../../record/json-text.js';
import { refuseNewer } from '../../record/versions.js';
import { type Program, playerSettings } from '../players/settings.js';
import { type MatchPlan, type PlayedGame, pairingsOf, playedGame } from './plan.js';

const FORMAT = 'tessera-match';
const VERSION = 1;

/** Whatever must stay the same for two runs to be one match, under the names that a message gives. */
const terms = z.looseObject({
  rule: z.string(),
  size: z.string(),
  engines: z.array(playerSettings).min(2),
  gauntlet: z.boolean(),
});

/** What the latest run asked for, which the next may change. Version 1.0.0 did not keep it. */
const aims = z.object({
  gamesPerPairing: z.int().positive(),
  excused: z.array(z.string()),
  sprt: z.object({ elo0: z.number(), elo1: z.number(), alpha: z.number(), beta: z.number() }).optional(),
});

const anyVersion = z.object({ format: z.literal(FORMAT), version: z.number() });
const header = z.object({ version: z.literal(VERSION), terms, aims: aims.optional() });

type Terms = z.infer<typeof terms>;
type Header = z.infer<typeof header>;

/** A match on disk, as JSON lines: its terms, then each game as it ends. */
export class MatchState {
  private constructor(
    private readonly log: AppendLog,
    readonly played: readonly PlayedGame[],
  ) {}

  /** Resumes the match in the file, or starts one if there is none. `openings` is their identity. */
  static async open(
    path: string,
    plan: MatchPlan,
    programs: readonly Program[],
    openings: string,
  ): Promise<MatchState> {
    const terms = termsOf(plan, programs, openings);
    const log = new AppendLog(path, { ...LINES, kind: 'state file' });
    try {
      const stored = await readState(path);
      // A match that was refused before its first game must not stand in the way of the corrected one.
      if (stored?.played.length) checkTerms(path, stored.terms, terms);
      const { gamesPerPairing, excused, sprt } = plan;
      const head = { format: FORMAT, version: VERSION, terms, aims: { gamesPerPairing, excused, sprt } };
      const played = stored?.played ?? [];
      // The aims may have changed, and an editor may have saved the file in another encoding.
      await log.restart([head, ...played].map((value) => `${JSON.stringify(value)}\n`).join(''));
      return new MatchState(log, played);
    } catch (error) {
      log.close();
      throw error;
    }
  }

  add(game: PlayedGame): void {
    this.log.append(JSON.stringify(game));
  }

  close(): void {
    this.log.close();
  }
}

/** Writes nothing, so the match may be running. */
export async function readMatch(path: string): Promise<{ plan: MatchPlan; played: PlayedGame[] }> {
  const stored = await readState(path);
  if (!stored) throw new InputError(`${path}: the file is empty`);
  const { terms, played } = stored;
  const { engines, gauntlet } = terms;
  const gamesPerPairing = Math.ceil(played.length / pairingsOf(terms).length);
  const { aims = { gamesPerPairing, excused: [] } } = stored;
  const board = atPlace(path, () => ({ rule: parseRule(terms.rule), size: parseSize(terms.size) }));
  return { plan: { ...board, engines, gauntlet, ...aims }, played };
}

async function readState(path: string): Promise<(Header & { played: PlayedGame[] }) | undefined> {
  const text = await readText(path);
  const [first, ...rest] = filledLines(text);
  if (!first) return undefined;
  const head = headerOf(path, jsonOrNothing(first.text));
  // A kill in the middle of a write leaves part of a line, and that game is played again.
  if (!text.endsWith('\n') && rest.length > 0 && jsonOrNothing(rest[rest.length - 1].text) === undefined)
    rest.pop();
  return { ...head, played: rest.map((line) => gameOf(path, line, head.terms)) };
}

function headerOf(path: string, json: unknown): Header {
  const version = anyVersion.safeParse(json).data?.version;
  if (version === undefined) throw new InputError(`${path}: it is not the state of a match`);
  atPlace(path, () => refuseNewer('a match state', version, VERSION));
  const { data } = header.safeParse(json);
  if (!data) throw new InputError(`${path}: line 1: the match's terms are damaged`);
  return data;
}

function termsOf(plan: MatchPlan, programs: readonly Program[], openings: string): Terms {
  return {
    rule: plan.rule.name,
    size: formatSize(plan.size),
    engines: [...plan.engines],
    commands: programs.map((program) => ({ ...program, startupMs: undefined, settleMs: undefined })),
    gauntlet: plan.gauntlet,
    'draw-after': plan.drawAfter,
    openings,
  };
}

function checkTerms(path: string, stored: Terms, terms: Terms): void {
  const given = JSON.parse(JSON.stringify(terms));
  const changed = Object.keys(terms).filter((key) => !isDeepStrictEqual(stored[key], given[key]));
  if (changed.length > 0) {
    throw new InputError(`${path}: it holds another match, which differs in: ${changed.join(', ')}`);
  }
}

function gameOf(path: string, line: TextLine, { engines }: Terms): PlayedGame {
  const { data } = playedGame.safeParse(jsonOrNothing(line.text));
  if (data?.seats.every((engine) => engine in engines)) return data;
  throw new InputError(`${path}: line ${line.number}: the game is damaged`);
}
