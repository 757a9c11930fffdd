import { InputError } from '../game/errors.js';
import { whyIllegal } from '../game/legality.js';
import { afterPass, type State } from '../game/state.js';
import type { Move, Point, Rule, Side, Size } from '../game/types.js';
import { blocksOf, possibleStops, sameTurn, winningTurn } from './defences.js';
import { keyOf } from './orientation.js';
import { type Attack, EARLIER_PART, endsTheGame } from './proof.js';
import { afterMove, everyMove } from './states.js';
import { type Zone, Zones } from './zones.js';

/** Far more than one part of a real proof needs. It stops one whose branches multiply without end. */
const MAX_MOVES_PLAYED = 100_000_000;
const MOVES_BETWEEN_REPORTS = 2 ** 14;
/** Past this many bytes, what has been checked is forgotten, and checked again if it comes up. */
const MAX_REMEMBERED_BYTES = 2 ** 28;
const BYTES_PER_POSITION = 400;

/** Where a proof fails: the moves that lead there, and what is wrong. */
export interface Gap {
  readonly line: readonly Move[];
  readonly cause: string;
}

/** A win holds, with its zone, or it fails. */
export type ZoneOrGap = Zone | Gap;

export function isGap(finding: ZoneOrGap): finding is Gap {
  return !(finding instanceof Uint8Array);
}

export interface VerifierHooks {
  /** The zone of a position that an earlier part has proved. */
  readonly cite?: (state: State) => Zone | undefined;
  readonly onMoves?: (movesPlayed: number) => void;
}

/** Plays one side's attacks out on the referee. */
export class Verifier {
  readonly zones: Zones;
  movesPlayed = 0;
  /** The positions in which each attack is known to win. */
  private readonly checked = new Map<Attack, Map<string, Zone>>();
  private rememberedBytes = 0;
  private moveLimit = 0;

  constructor(
    private readonly rule: Rule,
    size: Size,
    private readonly attacker: Side,
    private readonly hooks: VerifierHooks = {},
  ) {
    this.zones = new Zones(rule, size, attacker);
  }

  check(state: State, root: Attack): ZoneOrGap {
    this.moveLimit = this.movesPlayed + MAX_MOVES_PLAYED;
    try {
      return this.checkAttack(state, root, false);
    } finally {
      this.forget();
    }
  }

  /** In a threat, every move must threaten to win at once. */
  private checkAttack(before: State, attack: Attack, inThreat: boolean, lastDefence?: Point): ZoneOrGap {
    if (attack === EARLIER_PART)
      return this.hooks.cite?.(before) ?? { line: [], cause: 'no earlier part proves this position' };
    const line = attack.stones;
    let state = before;
    for (const stone of line) {
      const fault =
        state.toMove === this.attacker ? whyIllegal(this.rule, state, stone) : 'too many stones in one turn';
      if (fault) return { line, cause: fault };
      state = this.play(state, stone);
      if (state.result) return this.checkEnd(state, line) ?? this.zones.ofWin(before, stone);
    }
    if (state.toMove === this.attacker) return { line, cause: 'the turn needs another stone' };
    const finding =
      state.stonesLeft === 2
        ? (this.checkBlocks(state, attack) ?? this.zones.everywhere())
        : this.checkDefences(state, attack, inThreat, lastDefence);
    if (isGap(finding)) return after(line, finding);
    this.zones.keepPlayable(finding, before, line[0]);
    return finding;
  }

  private checkDefences(state: State, attack: Attack, inThreat: boolean, lastDefence?: Point): ZoneOrGap {
    const { zones } = this;
    // A pass would not show that Boat's five is still to be broken.
    const threat = state.fiveToBreak
      ? undefined
      : attack.threats.find((each) => this.winsAtOnce(state, each));
    if (!threat && !state.fiveToBreak) {
      if (endsTheGame(attack)) return { line: [], cause: 'the line stops before the game is won' };
      if (inThreat) return { line: [], cause: 'it does not threaten to win at once' };
    }
    const shared = zones.applyTo(state) ? this.zoneAfterPass(state, attack, threat) : undefined;
    const { defences, zone } = shared
      ? zones.share(state, shared)
      : { defences: this.movesAgainst(state, threat, lastDefence), zone: zones.everywhere() };
    if (!threat && !shared && defences.length === 0) return { line: [], cause: 'the game is drawn' };

    // Ends come first, so that the lines below can count on the defender having had no winning move here.
    const played = defences.map((move: Move) => ({ move, next: this.play(state, move) }));
    for (const { move, next } of played) {
      const gap = next.result && this.checkEnd(next, [move]);
      if (gap) return gap;
      if (next.result?.reason === 'forbidden') zones.keepRuling(zone, state.grid, move as Point);
    }
    for (const { move, next } of played) {
      if (next.result) continue;
      const finding = this.checkAnswer(next, attack, move === 'pass' ? [] : [move], inThreat);
      if (isGap(finding)) return after([move], finding);
      zones.merge(zone, finding);
    }
    return zone;
  }

  /** The zone of the line that wins if the defender does nothing, where there is one. */
  private zoneAfterPass(state: State, attack: Attack, threat: Attack | undefined): Zone | undefined {
    const passed = afterPass(state, false);
    if (threat) return this.zones.ofWin(passed, threat.stones[0]);
    const finding = this.checkAnswer(passed, attack, [], false);
    return isGap(finding) ? undefined : finding;
  }

  /** Without a zone: the moves that can touch a win at once, or else all. */
  private movesAgainst(state: State, threat: Attack | undefined, lastDefence?: Point): Move[] {
    const { rule } = this;
    if (!threat) return everyMove(rule, state);
    const stops = possibleStops(rule, state, threat.stones[0], lastDefence);
    return stops.filter((move) => !whyIllegal(rule, state, move));
  }

  /** Connect6: the threats must take both stones to block, so only the blocks are left to answer. */
  private checkBlocks(state: State, attack: Attack): Gap | null {
    const counter = winningTurn(this.rule, state);
    if (counter) return { line: counter, cause: 'the defender wins' };
    const threats = attack.threats.filter((threat) => this.winsAtOnce(state, threat));
    if (threats.length === 0) return { line: [], cause: 'it does not threaten to win at once' };
    for (const block of blocksOf(threats.map(({ stones }) => stones))) {
      if (block.length === 1) return { line: block, cause: 'one stone stops all the threats' };
      const finding = this.checkAnswer(this.play(this.play(state, block[0]), block[1]), attack, block, false);
      if (isGap(finding)) return after(block, finding);
    }
    return null;
  }

  private checkAnswer(state: State, attack: Attack, defence: readonly Point[], inThreat: boolean): ZoneOrGap {
    const [stone] = defence;
    const answer = attack.replies.find(({ stones }) => sameTurn(stones, defence))?.answer;
    if (answer && !inThreat) return this.checkOnce(state, answer, stone);
    for (const next of answer ? [answer, ...attack.threats] : attack.threats) {
      const finding = this.checkAttack(state, next, true, stone);
      if (!isGap(finding)) return finding;
    }
    if (attack.otherwise && !inThreat) return this.checkOnce(state, attack.otherwise, stone);
    return { line: [], cause: 'this defence has no answer, and no threat beats it' };
  }

  /** Branches can meet again, and what follows is then checked once. */
  private checkOnce(state: State, attack: Attack, lastDefence?: Point): ZoneOrGap {
    if (attack.replies.length <= 1 && !attack.otherwise)
      return this.checkAttack(state, attack, false, lastDefence);
    const key = keyOf(state);
    const finding = this.checked.get(attack)?.get(key) ?? this.checkAttack(state, attack, false, lastDefence);
    if (isGap(finding)) return finding;
    this.rememberedBytes += BYTES_PER_POSITION + finding.length;
    if (this.rememberedBytes > MAX_REMEMBERED_BYTES) this.forget();
    this.checked.set(attack, (this.checked.get(attack) ?? new Map<string, Zone>()).set(key, finding));
    return finding;
  }

  private forget(): void {
    this.checked.clear();
    this.rememberedBytes = 0;
  }

  private checkEnd({ result }: State, line: readonly Move[]): Gap | null {
    if (result?.winner === this.attacker) return null;
    return { line, cause: result?.winner ? 'the defender wins' : 'the game is drawn' };
  }

  /** Whether the threat's first turn would end the game if the defender did nothing. */
  private winsAtOnce(state: State, { stones }: Attack): boolean {
    let next: State = { ...afterPass(state, false), stonesLeft: this.rule.stonesPerTurn };
    for (const stone of stones) {
      if (next.toMove !== this.attacker || whyIllegal(this.rule, next, stone)) return false;
      next = this.play(next, stone);
    }
    return next.result?.winner === this.attacker;
  }

  private play(state: State, move: Move): State {
    if (++this.movesPlayed > this.moveLimit) {
      throw new InputError(
        `checking it takes more than the limit of ${MAX_MOVES_PLAYED.toLocaleString('en')} moves`,
      );
    }
    if (this.movesPlayed % MOVES_BETWEEN_REPORTS === 0) this.hooks.onMoves?.(this.movesPlayed);
    return afterMove(this.rule, state, move);
  }
}

export function after(moves: readonly Move[], { line, cause }: Gap): Gap {
  return { line: [...moves, ...line], cause };
}
