/**
 * `INFO` has no reply, so a complaint about it arrives in the middle of a game. A throwaway process is therefore
 * sent the settings first, and then a second `START`: whatever comes before that `OK` is about them.
 */

import { isDeepStrictEqual } from 'node:util';
import { nearestRuleNumber, ruleOfNumber } from '../../formats/rule-numbers.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { formatSize } from '../../game/notation.js';
import type { Rule } from '../../game/types.js';
import { OWN_KEYS, startLine } from '../../protocol/gomocup/wire.js';
import type { Prompt } from './driver.js';
import { Fault } from './fault.js';
import { GomocupDriver, readOk } from './gomocup.js';
import { EngineProcess } from './process.js';
import type { Entrant } from './settings.js';

/** They end a turn in every rule, and no rule forces the next. */
const TRIAL_STONES = 3;

/**
 * Those of Tessera's own keys that upset this engine. Throws if it refuses the board, the rule or anything
 * that the user asked of it. An engine that hangs or dies for other reasons is left to lose its games.
 */
export async function keysToWithhold(entrant: Entrant, game: Game, signal: AbortSignal): Promise<string[]> {
  if (entrant.program.protocol !== 'gomocup') return [];
  const withheld = await upsettingKeys(entrant, game, signal);
  if (entrant.program.info.weights) await tryWeights(entrant, game, withheld, signal);
  return withheld;
}

async function upsettingKeys(entrant: Entrant, game: Game, signal: AbortSignal): Promise<string[]> {
  const linesWithout = (keys: readonly string[]): string[] =>
    new GomocupDriver(entrant, keys).configure(game);
  const faultAfter = (lines: readonly string[]): Promise<Fault | undefined> =>
    probe(entrant, game, { lines: [...lines, startLine(game.size)], read: readOk }, signal);
  if (!(await faultAfter(linesWithout([])))) return [];

  const common = linesWithout(OWN_KEYS);
  const fault = await faultAfter(common);
  if (fault) {
    const takesSecondStart = fault.kind === 'refusal' && !(await faultAfter([]));
    if (takesSecondStart) throw refusal(entrant, game, fault);
    return [];
  }

  const withheld: string[] = [];
  for (const key of OWN_KEYS) {
    const lines = linesWithout(OWN_KEYS.filter((other) => other !== key));
    const complaint = lines.length > common.length && (await faultAfter(lines));
    if (!complaint) continue;
    if (isAskedFor(key, entrant) || (key === 'rule_name' && !differsOnlyInOpening(game.rule)))
      throw refusal(entrant, game, complaint);
    withheld.push(key);
  }
  return withheld;
}

/** A value of 0 asks for no more than an engine without that key does. */
function isAskedFor(key: string, { settings, program }: Entrant): boolean {
  return (program.info[key] ?? settings.info[key] ?? '0') !== '0';
}

/** An engine reads its weights only when it searches, so it is asked for one shallow move. */
async function tryWeights(
  entrant: Entrant,
  game: Game,
  withheld: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const { settings, program } = entrant;
  const shallow = { ...settings, depth: 1, turnMs: program.startupMs / 2, gameMs: undefined };
  const driver = new GomocupDriver({ settings: shallow, program }, [...withheld, 'book']);
  let position = game;
  while (position.moveCount < TRIAL_STONES) position = position.play(position.legalPoints()[0]);
  const { lines, read } = driver.turn(position);
  const fault = await probe(entrant, game, { lines: [...driver.configure(game), ...lines], read }, signal);
  if (fault?.kind === 'refusal') throw refusal(entrant, game, fault);
}

/** What goes wrong between the first `OK` and the answer to the prompt. */
async function probe(
  entrant: Entrant,
  game: Game,
  prompt: Prompt<unknown>,
  signal: AbortSignal,
): Promise<Fault | undefined> {
  signal.throwIfAborted();
  const process = await EngineProcess.start(entrant.program);
  const kill = (): void => process.kill();
  const ask = (question: Prompt<unknown>): Promise<Fault | undefined> =>
    process.ask(question, entrant.program.startupMs).then(
      () => undefined,
      (error: unknown) => {
        signal.throwIfAborted();
        if (error instanceof Fault) return error;
        throw error;
      },
    );
  signal.addEventListener('abort', kill);
  try {
    signal.throwIfAborted();
    const fault = await ask({ lines: [startLine(game.size)], read: readOk });
    if (fault?.kind === 'refusal') throw refusal(entrant, game, fault);
    if (fault) return undefined;
    const complaint = await ask(prompt);
    await process.quit('END');
    return complaint;
  } finally {
    signal.removeEventListener('abort', kill);
    kill();
  }
}

/** From the rule that its number names. The referee and the opening's dialogue see to the rest. */
function differsOnlyInOpening(rule: Rule): boolean {
  const numbered = ruleOfNumber(nearestRuleNumber(rule));
  return isDeepStrictEqual(rule, { ...numbered, name: rule.name, size: rule.size, opening: rule.opening });
}

function refusal({ settings }: Entrant, { rule, size }: Game, fault: Fault): InputError {
  return new InputError(
    `${settings.name} refuses ${rule.name} on ${formatSize(size)} with these settings: ${fault.message}`,
  );
}
