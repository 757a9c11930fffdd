/** A position in which a player went wrong, with every answer that is accepted. */

import { isAmong } from '../engine/fallback.js';
import type { Game } from '../game/game.js';
import { type Coords, formatMove, formatMoves, formatSize } from '../game/notation.js';
import type { Move, Point } from '../game/types.js';
import type { MistakeKind } from '../review/reasons/explanation.js';

export const PUZZLE_KINDS = ['win', 'defend', 'improve'] as const;

export type PuzzleKind = (typeof PUZZLE_KINDS)[number];

export type Turn = readonly Point[];

export interface Puzzle {
  readonly game: Game;
  readonly kind: PuzzleKind;
  /** The best first. In Connect6, a lone stone leaves the other free. */
  readonly solutions: readonly Turn[];
  /** Under `improve`, where too many turns are good to list them all: the win rate that any other must reach. */
  readonly leastWinRate?: number;
  /** The win to find, the opponent's threat, or the best line. */
  readonly line: readonly Point[];
  readonly played: readonly Move[];
  readonly reasonKind: MistakeKind;
}

/** With its points by name, as `--json` prints it and progress stores it. A turn of two stones is one string. */
export interface NamedPuzzle extends Pick<Puzzle, 'kind' | 'leastWinRate' | 'reasonKind'> {
  readonly rule: string;
  readonly size: string;
  readonly setup?: object;
  readonly moves: readonly string[];
  readonly solutions: readonly string[];
  readonly line: readonly string[];
  readonly played: string;
}

export function isSolution(solutions: readonly Turn[], turn: readonly Move[]): boolean {
  const stones = turn.filter((move) => move !== 'pass');
  return solutions.some((solution) => solution.every((stone) => isAmong(stone, stones)));
}

/** The same for the same stones, captures and turn, in whatever order they were played. */
export function positionKey(game: Game): string {
  return JSON.stringify([game.rule.name, game.size, game.toSetup()]);
}

export function namePuzzle(
  { game, solutions, line, played, ...facts }: Puzzle,
  coords?: Coords,
): NamedPuzzle {
  const { rule, size, setup, moves } = game;
  const names = (list: readonly Move[]): string[] => list.map((move) => formatMove(move, size, coords));
  return {
    rule: rule.name,
    size: formatSize(size),
    setup: setup && { ...setup, first: names(setup.first), second: names(setup.second) },
    moves: names(moves),
    ...facts,
    solutions: solutions.map((turn) => formatMoves(turn, size, coords)),
    line: names(line),
    played: formatMoves(played, size, coords),
  };
}
