import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { whyIllegal } from '../game/legality.js';
import { type Coords, formatMoves } from '../game/notation.js';
import { afterPass, afterStone, type State, stateFrom } from '../game/state.js';
import type { Move, Point, Rule, Side } from '../game/types.js';
import { blocksOf, possibleStops, sameTurn, winningTurn } from './defences.js';
import { type Attack, endsTheGame, type Proof } from './proof.js';

/** Far more than a real proof needs. It stops one whose branches multiply without end. */
const MAX_MOVES_PLAYED = 100_000_000;

export type ProofCheck =
  { readonly valid: true; readonly winner: Side } | { readonly valid: false; readonly reason: string };

/** Where a proof fails: the moves that lead there, and what is wrong. */
interface Gap {
  readonly line: readonly Move[];
  readonly cause: string;
}

/** Checks a proof with the referee alone. Throws an `InputError` if its position is not a legal one. */
export function verifyProof({ position, root }: Proof, coords?: Coords): ProofCheck {
  return verifyAttack(Game.replay(position, coords), root, coords);
}

export function verifyAttack(game: Game, root: Attack, coords?: Coords): ProofCheck {
  if (game.result) return { valid: false, reason: 'the game has already ended' };
  const state = stateFrom(game.rule, game.size, game.toSetup());
  const gap = new Verifier(game.rule, game.toMove).checkAttack(state, root, false);
  if (!gap) return { valid: true, winner: game.toMove };
  return { valid: false, reason: `${formatMoves(gap.line, game.size, coords)}: ${gap.cause}` };
}

class Verifier {
  /** The positions in which each attack is known to win. */
  private readonly checked = new Map<Attack, Set<string>>();
  private movesPlayed = 0;

  constructor(
    private readonly rule: Rule,
    private readonly attacker: Side,
  ) {}

  /** In a threat, every move must threaten to win at once. */
  checkAttack(before: State, attack: Attack, inThreat: boolean, lastDefence?: Point): Gap | null {
    const line = attack.stones;
    let state = before;
    for (const stone of line) {
      const fault =
        state.toMove === this.attacker ? whyIllegal(this.rule, state, stone) : 'too many stones in one turn';
      if (fault) return { line, cause: fault };
      state = this.play(state, stone);
      if (state.result) return this.checkEnd(state, line);
    }
    if (state.toMove === this.attacker) return { line, cause: 'the turn needs another stone' };
    const gap =
      state.stonesLeft === 2
        ? this.checkBlocks(state, attack)
        : this.checkDefences(state, attack, inThreat, lastDefence);
    return gap && after(line, gap);
  }

  private checkDefences(state: State, attack: Attack, inThreat: boolean, lastDefence?: Point): Gap | null {
    const { rule } = this;
    // A pass would not show that Boat's five is still to be broken.
    const threat = state.fiveToBreak
      ? undefined
      : attack.threats.find((each) => this.winsAtOnce(state, each));
    if (!threat && !state.fiveToBreak) {
      if (endsTheGame(attack)) return { line: [], cause: 'the line stops before the game is won' };
      if (inThreat) return { line: [], cause: 'it does not threaten to win at once' };
    }
    const moves: Move[] = threat
      ? possibleStops(rule, state, threat.stones[0], lastDefence)
      : [...state.grid.pointsWith('empty'), 'pass'];
    const defences = moves
      .filter((move) => !whyIllegal(rule, state, move))
      .map((move) => ({ move, next: this.play(state, move) }));
    if (!threat && defences.length === 0) return { line: [], cause: 'the game is drawn' };

    // Ends come first, so that the lines below can count on the defender having had no winning move here.
    for (const { move, next } of defences) {
      const gap = next.result && this.checkEnd(next, [move]);
      if (gap) return gap;
    }
    for (const { move, next } of defences) {
      const gap = !next.result && this.checkAnswer(next, attack, move === 'pass' ? [] : [move], inThreat);
      if (gap) return after([move], gap);
    }
    return null;
  }

  /** Connect6: the threats must take both stones to block, so only the blocks are left to answer. */
  private checkBlocks(state: State, attack: Attack): Gap | null {
    const counter = winningTurn(this.rule, state);
    if (counter) return { line: counter, cause: 'the defender wins' };
    const threats = attack.threats.filter((threat) => this.winsAtOnce(state, threat));
    if (threats.length === 0) return { line: [], cause: 'it does not threaten to win at once' };
    for (const block of blocksOf(threats.map(({ stones }) => stones))) {
      if (block.length === 1) return { line: block, cause: 'one stone stops all the threats' };
      const gap = this.checkAnswer(this.play(this.play(state, block[0]), block[1]), attack, block, false);
      if (gap) return after(block, gap);
    }
    return null;
  }

  private checkAnswer(
    state: State,
    attack: Attack,
    defence: readonly Point[],
    inThreat: boolean,
  ): Gap | null {
    const [stone] = defence;
    const answer = attack.replies.find(({ stones }) => sameTurn(stones, defence))?.answer;
    if (answer && !inThreat) return this.checkOnce(state, answer, stone);
    const tries = answer ? [answer, ...attack.threats] : attack.threats;
    if (tries.some((next) => !this.checkAttack(state, next, true, stone))) return null;
    return { line: [], cause: 'this defence has no answer, and no threat beats it' };
  }

  /** Branches can meet again, and what follows is then checked once. */
  private checkOnce(state: State, attack: Attack, lastDefence: Point): Gap | null {
    const { grid, captured } = state;
    const key = `${String.fromCharCode(...grid.cells)} ${captured.first} ${captured.second}`;
    const known = this.checked.get(attack) ?? new Set();
    if (known.has(key)) return null;
    const gap = this.checkAttack(state, attack, false, lastDefence);
    if (!gap) this.checked.set(attack, known.add(key));
    return gap;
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
    if (++this.movesPlayed > MAX_MOVES_PLAYED) {
      throw new InputError(
        `checking it takes more than the limit of ${MAX_MOVES_PLAYED.toLocaleString('en')} moves`,
      );
    }
    return move === 'pass' ? afterPass(state, false) : afterStone(this.rule, state, move);
  }
}

function after(moves: readonly Move[], { line, cause }: Gap): Gap {
  return { line: [...moves, ...line], cause };
}
