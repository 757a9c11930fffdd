import type { Game } from '../game/game.js';
import { whyIllegal } from '../game/legality.js';
import { isOpeningOver } from '../game/opening.js';
import { afterPass, type State } from '../game/state.js';
import type { Move, Rule } from '../game/types.js';
import { placementOf } from './orientation.js';
import type { Part } from './proof.js';
import { afterMove, everyMove, stateOf } from './states.js';
import { after, type Gap, isGap, Verifier } from './verifier.js';
import type { Zone } from './zones.js';

/**
 * The positions that the parts of a proof have shown to be won so far. Only the zone of each is kept, so a
 * proof can be far larger than memory.
 */
export class ProvedPositions {
  readonly start: State;
  private readonly rule: Rule;
  private readonly verifier: Verifier;
  /** In the standard orientation. */
  private readonly zones = new Map<string, Zone>();

  constructor(game: Game, onMoves?: (movesPlayed: number) => void) {
    this.rule = game.rule;
    this.start = stateOf(game);
    const cite = (state: State): Zone | undefined => this.zoneOf(state);
    this.verifier = new Verifier(game.rule, game.size, game.toMove, { cite, onMoves });
  }

  get movesPlayed(): number {
    return this.verifier.movesPlayed;
  }

  /** Undefined unless the position, with the attacker to move, is proved. */
  zoneOf(state: State): Zone | undefined {
    const { key, orientation } = placementOf(state);
    const zone = this.zones.get(key);
    return zone && orientation.cellsFromStandard(zone);
  }

  /** Takes a position as proved, on the word of another verifier. */
  assume(state: State, zone: Zone): void {
    const { key, orientation } = placementOf(state);
    this.zones.set(key, orientation.cellsToStandard(zone));
  }

  /** Checks a part, and keeps it if it holds. */
  prove({ line, root }: Part): Gap | null {
    const state = this.stateAfter(line);
    if ('cause' in state) return state;
    const finding = this.verifier.check(state, root);
    if (isGap(finding)) return after(line, finding);
    this.assume(state, finding);
    return null;
  }

  /** Whether one part can answer many defences here: the one for the position after a pass. */
  canShare(state: State): boolean {
    return this.verifier.zones.applyTo(state);
  }

  /** The defender is to move: the moves that need a part of their own. */
  defencesIn(state: State): Move[] {
    const shared = this.canShare(state) ? this.zoneOf(afterPass(state, false)) : undefined;
    return shared ? this.verifier.zones.share(state, shared).defences : everyMove(this.rule, state);
  }

  private stateAfter(line: readonly Move[]): State | Gap {
    const { rule, start } = this;
    // A key says neither what an opening rule still asks, nor how much of a turn is left.
    if (line.length > 0 && (rule.stonesPerTurn > 1 || !isOpeningOver(start.played, rule.opening, start.grid)))
      return { line, cause: 'within an opening rule, or with two stones a turn, a proof has only one part' };
    let state = start;
    for (const [index, move] of line.entries()) {
      const fault = move === 'pass' && !state.fiveToBreak ? null : whyIllegal(rule, state, move);
      if (fault) return { line: line.slice(0, index + 1), cause: fault };
      state = afterMove(rule, state, move);
    }
    return state.toMove === start.toMove ? state : { line, cause: 'a part starts with the winner to move' };
  }
}
