import { InputError } from '../../game/errors.js';
import { ENGINE_PARTS, type EnginePart, type Fingerprint, fingerprintOf } from '../players/fingerprint.js';
import type { Program } from '../players/settings.js';
import type { MatchPlan, PlayedGame } from './plan.js';

/** Holds each engine to the weights, the program and the database of its latest game. */
export class Lineup {
  private readonly latest = new Map<number, { readonly game: number; readonly known: Fingerprint }>();

  private constructor(
    private readonly plan: MatchPlan,
    /** The parts that may not change. */
    private readonly fixed: readonly EnginePart[],
    played: readonly PlayedGame[],
  ) {
    for (const game of played) this.remember(game);
  }

  /** Programs on this machine are checked at once. Those of workers may differ by system, but not in weights. */
  static async of(
    plan: MatchPlan,
    played: readonly PlayedGame[],
    local?: readonly Program[],
  ): Promise<Lineup> {
    const lineup = new Lineup(plan, local ? ENGINE_PARTS : ['weights'], played);
    for (const [engine, program] of local?.entries() ?? [])
      lineup.check(engine, await fingerprintOf(program, plan.rule));
    return lineup;
  }

  /** Throws if the game does not belong with the others. */
  admit(game: PlayedGame): void {
    for (const [engine, fingerprint] of fingerprintsIn(game)) this.check(engine, fingerprint);
    this.remember(game);
  }

  /** `engine` is a place in the plan. */
  private check(engine: number, fingerprint: Fingerprint): void {
    const { game, known } = this.latest.get(engine) ?? {};
    for (const part of this.fixed) {
      const [before, now] = [known?.[part], fingerprint[part]];
      if (!before || before.digest === now?.digest) continue;
      const change = `${before.file}, the ${part} of ${this.plan.engines[engine].name}, has changed since game ${game}`;
      throw new InputError(`${change}; --allow-changes counts the games together all the same`);
    }
  }

  private remember(game: PlayedGame): void {
    for (const [engine, known] of fingerprintsIn(game)) this.latest.set(engine, { game: game.number, known });
  }
}

/** An engine has none if its opponent faulted before it was started. */
function fingerprintsIn({ seats, fingerprints }: PlayedGame): [engine: number, Fingerprint][] {
  return (fingerprints ?? []).flatMap((each, seat) =>
    each.program || each.weights ? [[seats[seat], each]] : [],
  );
}
