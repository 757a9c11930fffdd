/** A reviewed game as data, and in words. */

import type { Game } from '../game/game.js';
import { type Coords, formatMove, formatMoves } from '../game/notation.js';
import { colourName, opponent, SIDES } from '../game/sides.js';
import type { Move, Point, Side } from '../game/types.js';
import type { Flaw } from '../record/record.js';
import { winRate } from '../search/score.js';
import type { Line } from '../search/types.js';
import type { Explanation, MistakeKind } from './reasons/explanation.js';
import { describeReason } from './reasons/words.js';

export interface Review {
  readonly game: Game;
  /** In playing order, through the last move. A partial review lacks the earliest. */
  readonly moves: readonly MoveReview[];
  /** It was stopped before it reached the first move asked for. */
  readonly partial: boolean;
}

/** What a move is worth to the side that plays it. */
export interface Worth {
  /** From 0 to 1. */
  readonly winRate: number;
  /** Stones still to be played, this one included: negative when losing, or null. */
  readonly mate: number | null;
}

export interface Choice extends Worth {
  /** The move, and the play that is expected after it. */
  readonly line: readonly Point[];
}

/** One stone or pass. A Connect6 turn is graded as a whole, at its first stone. */
export interface MoveReview extends Worth {
  /** Counted from 1. */
  readonly number: number;
  readonly side: Side;
  readonly move: Move;
  /** The moves that are graded here: this one, both stones of a Connect6 turn, or none for its second stone. */
  readonly turn: readonly Move[];
  /** The win rate given away. Null for a stone of the opening, which is not graded. */
  readonly loss: number | null;
  /** Under `+points`: how many more points the better move scores, where that is the loss. */
  readonly pointsLost: number;
  readonly better: Choice | null;
  readonly flaw: Flaw | null;
  /** The better move wins by force, and no forced win was found after this one. */
  readonly missedWin: boolean;
  /** This move loses by force, and no forced loss was found after the better one. */
  readonly allowedWin: boolean;
  readonly lostGame: boolean;
  /** Of a flawed move. */
  readonly explanation?: Explanation;
}

export const FLAW_MARKS: Readonly<Record<Flaw, string>> = { inaccuracy: '?!', mistake: '?', blunder: '??' };

const FLAW_NAMES: Readonly<Record<Flaw, [one: string, many: string]>> = {
  inaccuracy: ['inaccuracy', 'inaccuracies'],
  mistake: ['mistake', 'mistakes'],
  blunder: ['blunder', 'blunders'],
};
const STONES_SHOWN = 8;

export function choiceOf({ moves, score, mate }: Line): Choice {
  return { winRate: mate === null ? winRate(score) : Number(mate > 0), mate, line: moves };
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function firstSideRate({ side, winRate }: MoveReview): number {
  return side === 'first' ? winRate : 1 - winRate;
}

/** The line that the move should have been, if it is worth a reader's time. A forced win is given whole. */
export function adviceFor(move: MoveReview): readonly Point[] {
  const { better, missedWin } = move;
  if (!better || faultsOf(move).length === 0) return [];
  return missedWin ? better.line : better.line.slice(0, STONES_SHOWN);
}

/** The start of the advice that takes the place of the turn played. */
export function betterTurn(move: MoveReview): readonly Point[] {
  return adviceFor(move).slice(0, move.turn.length);
}

/** What is wrong with a move, in short phrases. None for a sound move. */
export function faultsOf({ flaw, missedWin, allowedWin, pointsLost, lostGame }: MoveReview): string[] {
  return [
    flaw,
    missedWin && 'missed a forced win',
    allowedWin && 'allowed a forced win',
    pointsLost > 0 && `gave away ${pointsLost} ${pointsLost === 1 ? 'point' : 'points'}`,
    lostGame && 'lost the game',
  ].filter((phrase) => typeof phrase === 'string');
}

/** Why a flawed move was bad, in one sentence. */
export function reasonFor(
  game: Game,
  { side, explanation }: MoveReview,
  coords?: Coords,
): string | undefined {
  return explanation && describeReason(game, side, explanation, coords);
}

/** Such as `Black 12%. Blunder, lost the game. Better: h8 i9 (54%).` */
export function describeMove(game: Game, move: MoveReview, coords?: Coords): string {
  const { rule, size } = game;
  const faults = faultsOf(move).join(', ');
  const advice = formatMoves(adviceFor(move), size, coords);
  const sentences = [
    move.loss === null && 'Opening stone, not graded',
    describeWorth(move, colourName(rule, move.side), colourName(rule, opponent(move.side))),
    faults.replace(/^./, (letter) => letter.toUpperCase()),
    reasonFor(game, move, coords)?.slice(0, -1),
    advice && move.better && `Better: ${advice} (${percent(move.better.winRate)})`,
  ];
  return `${sentences.filter(Boolean).join('. ')}.`;
}

/** What was left out, a line for each side's play, and one for the move that lost the game. */
export function summarise(review: Review, coords?: Coords): string[] {
  const { game, moves } = review;
  const sides = SIDES.flatMap((side) => {
    const graded = moves.filter((move) => move.side === side && move.loss !== null && move.turn.length > 0);
    return graded.length > 0 ? [`${colourName(game.rule, side)}: ${describePlay(graded)}`] : [];
  });
  const lines = [...describeExtent(review), ...sides];
  const losing = moves.find(({ lostGame }) => lostGame);
  if (!losing) return lines;
  const [played, better] = [losing.turn, betterTurn(losing)].map((turn) =>
    formatMoves(turn, game.size, coords),
  );
  const loser = colourName(game.rule, losing.side);
  return [...lines, `${loser} lost the game at move ${losing.number}, ${played}; ${better} was better`];
}

/** With its points by name, as `--json` prints it. */
export interface NamedReview {
  readonly rule: string;
  /** The review was stopped, and lacks the earliest moves. */
  readonly partial: boolean;
  readonly losingMove: number | null;
  readonly moves: readonly (Omit<MoveReview, 'move' | 'turn' | 'better' | 'explanation'> & {
    readonly move: string;
    readonly turn: readonly string[];
    readonly better: (Worth & { readonly move: string; readonly line: readonly string[] }) | null;
    /** These four are of a flawed move. */
    readonly reason?: string;
    readonly reasonKind?: MistakeKind;
    /** The stones that the reason concerns. */
    readonly reasonStones?: readonly string[];
    readonly refutation?: readonly string[];
  })[];
}

export function reviewToJson({ game, moves, partial }: Review, coords?: Coords): NamedReview {
  const { rule, size } = game;
  const nameOf = (move: Move): string => formatMove(move, size, coords);
  return {
    rule: rule.name,
    partial,
    losingMove: moves.find(({ lostGame }) => lostGame)?.number ?? null,
    moves: moves.map(({ better, explanation, ...move }) => ({
      ...move,
      move: nameOf(move.move),
      turn: move.turn.map(nameOf),
      better: better && { move: nameOf(better.line[0]), ...better, line: better.line.map(nameOf) },
      ...(explanation && {
        reason: describeReason(game, move.side, explanation, coords),
        reasonKind: explanation.kind,
        reasonStones: explanation.stones.map(nameOf),
        refutation: explanation.refutation.map(nameOf),
      }),
    })),
  };
}

function describeExtent({ game: { moveCount }, moves, partial }: Review): string[] {
  if (moves.length === moveCount) return [];
  const done = moves.length === 1 ? `move ${moveCount} is` : `moves ${moves[0]?.number} to ${moveCount} are`;
  const extent = moves.length === 0 ? 'no move is graded' : `only ${done} graded`;
  return [`Partial review${partial ? ', stopped early' : ''}: ${extent}`];
}

function describeWorth({ winRate, mate }: Worth, mover: string, other: string): string {
  if (mate === null) return `${mover}'s win rate is ${percent(winRate)}`;
  return `${mate > 0 ? mover : other} ${Math.abs(mate) === 1 ? 'has won' : 'wins by force'}`;
}

function describePlay(graded: readonly MoveReview[]): string {
  const meanLoss = graded.reduce((sum, { loss }) => sum + (loss ?? 0), 0) / graded.length;
  const counts = Object.entries(FLAW_NAMES).map(([flaw, [one, many]]) => {
    const count = graded.filter((move) => move.flaw === flaw).length;
    return `${count} ${count === 1 ? one : many}`;
  });
  return `mean loss ${(100 * meanLoss).toFixed(1)}%, ${counts.join(', ')}`;
}
