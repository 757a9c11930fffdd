import { InputError } from '../../game/errors.js';
import { READ_INFO_KEYS } from '../../protocol/gomocup/info.js';
import { type Entrant, type PlayerSettings, type Program, programWord, stemOf } from './settings.js';

export type EngineLimits = Omit<PlayerSettings, 'name' | 'info' | 'toleranceMs'>;

/** An engine as the user gave it. */
export interface EngineSpec {
  readonly name?: string;
  readonly limits: EngineLimits;
  readonly program: Omit<Program, 'info'>;
  readonly info: Readonly<Record<string, string>>;
}

const DEFAULT_TURN_MS = 1000;
const NUMBER = /^-?\d+(\.\d+)?$/;

/** Names the engines, and fills in from `common` whatever one does not set itself. */
export function entrantsOf(
  specs: readonly EngineSpec[],
  common: Omit<PlayerSettings, 'name'> = { info: {}, toleranceMs: 0 },
): Entrant[] {
  for (const spec of specs) checkInfoKeys(spec);
  const names = namesOf(specs);
  return specs.map(({ limits, program, info }, index) => {
    const entries = Object.entries({ ...common.info, ...info });
    const numbers = Object.fromEntries(entries.filter(([, value]) => NUMBER.test(value)));
    const texts = Object.fromEntries(entries.filter(([key]) => !(key in numbers)));
    const given = { name: names[index], ...common, ...limits, info: numbers };
    // As in the protocol, a game time of 0 is no limit.
    const settings = { ...given, gameMs: given.gameMs || undefined };
    const isLimited = settings.gameMs || settings.nodes || settings.depth || program.protocol !== 'gomocup';
    if (!isLimited) settings.turnMs ??= DEFAULT_TURN_MS;
    return { settings, program: { ...program, info: texts } };
  });
}

/** A worker's engines, by name. Its own `INFO` keys, numbers too, come after the match's. */
export function hostedPrograms(specs: readonly EngineSpec[]): Map<string, Program> {
  for (const spec of specs) checkInfoKeys(spec);
  const names = namesOf(specs);
  return new Map(specs.map(({ program, info }, index) => [names[index], { ...program, info }]));
}

/** The protocol has a brain ignore the keys that it does not know, so one that is misspelt would go unseen. */
function checkInfoKeys({ program, info }: EngineSpec): void {
  if (stemOf(programWord(program.argv) ?? '') !== 'tessera') return;
  const unknown = Object.keys(info).find((key) => !READ_INFO_KEYS.includes(key.toLowerCase()));
  if (unknown !== undefined)
    throw new InputError(`Tessera reads no info.${unknown}; its keys are ${READ_INFO_KEYS.join(', ')}`);
}

function namesOf(specs: readonly EngineSpec[]): string[] {
  const taken = specs.flatMap(({ name }) => name ?? []);
  return specs.map(({ name, program: { argv } }) => {
    if (name) return name;
    const stem = stemOf(programWord(argv) ?? '').slice(0, 90) || 'engine';
    let free = stem;
    for (let copy = 2; taken.includes(free); copy++) free = `${stem}-${copy}`;
    taken.push(free);
    return free;
  });
}
