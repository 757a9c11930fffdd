/** A puzzle in words, and what to draw for it, for the shell and the page. */

import type { Game } from '../game/game.js';
import { type Coords, columnName, formatMoves } from '../game/notation.js';
import { colourName, opponent } from '../game/sides.js';
import type { Point } from '../game/types.js';
import { describeStatus } from '../game/verdict.js';
import { isTactic, turnsInWin } from '../review/reasons/explanation.js';
import { legalStart } from '../review/reasons/shapes.js';
import { describeReason, MISTAKE_NAMES, winInWords } from '../review/reasons/words.js';
import { type Attempt, answerOf, HINT_STEPS } from './attempt.js';
import type { PuzzleKind, Turn } from './puzzle.js';

export interface Picture {
  readonly game: Game;
  /** Stones not yet played. */
  readonly line?: readonly Point[];
  readonly marked?: readonly Point[];
}

const TASKS: Readonly<Record<PuzzleKind, string>> = {
  win: 'find the win',
  defend: 'defend',
  improve: 'find a better move',
};

const WRONG: Readonly<Record<PuzzleKind, string>> = {
  win: 'lets the forced win slip',
  defend: 'does not hold',
  improve: 'is not among the best',
};

const SOLUTIONS_NAMED = 6;

/** Such as `Black to move: find the win`. */
export function describeTask({ puzzle, game }: Attempt): string {
  return `${describeStatus(game)}: ${game === puzzle.game ? TASKS[puzzle.kind] : 'finish the win'}`;
}

/** The latest step: what the position is about, then where to look, then the move. */
export function describeHint(attempt: Attempt, coords?: Coords): string {
  const { puzzle, game, line, hints } = attempt;
  const turn = answerOf(attempt);
  if (hints === HINT_STEPS) return `Play ${formatMoves(turn, game.size, coords)}.`;
  if (hints === 2) return `Look in column ${columnName(turn[0].x, coords)}.`;
  if (puzzle.kind === 'win') return `There is ${winInWords(turnsInWin(game, line))}.`;
  if (puzzle.kind === 'improve')
    return `The mistake was ${formatMoves(puzzle.played, game.size, coords)}: ${MISTAKE_NAMES[puzzle.reasonKind]}.`;
  const threat = game.skipTurn();
  const start = formatMoves(line.slice(0, threat.stonesLeft), game.size, coords);
  return `${colourName(game.rule, threat.toMove)} threatens ${winInWords(turnsInWin(threat, line))}, starting at ${start}.`;
}

export function describeOutcome(attempt: Attempt, coords?: Coords): string | undefined {
  const { puzzle, game, outcome, line } = attempt;
  const named = (stones: Turn): string => formatMoves(stones, game.size, coords);
  const other = colourName(game.rule, opponent(puzzle.game.toMove));
  switch (outcome?.kind) {
    case undefined:
      return undefined;
    case 'resisted':
      return `Right: ${named(outcome.turn)}. ${other} answers ${named(outcome.defence)}.`;
    case 'unsettled':
      return `The solver cannot settle ${named(outcome.turn)}, so it does not count. Look for a more direct win.`;
    case 'solved':
      return `Solved: ${named(outcome.turn)}. ${game.result ? `${describeStatus(game)}. ` : ''}${describeSolutions(attempt, coords)}`;
    case 'shown':
      return `${puzzle.kind === 'win' ? `The win: ${named(line)}. ` : ''}${describeSolutions(attempt, coords)}`;
    case 'wrong': {
      const { turn, explanation } = outcome;
      return [
        `${named(turn)} ${WRONG[puzzle.kind]}.`,
        isTactic(explanation.kind) && describeReason(game, game.toMove, explanation, coords),
        explanation.refutation.length > 0 && `Refutation: ${named(explanation.refutation)}.`,
      ]
        .filter(Boolean)
        .join(' ');
    }
  }
}

export function listSolutions({ game, solutions }: Attempt['puzzle'], coords?: Coords): string {
  const names = solutions.slice(0, SOLUTIONS_NAMED).map((turn) => formatMoves(turn, game.size, coords));
  const more = solutions.length - names.length;
  return names.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function describeSolutions({ puzzle }: Attempt, coords?: Coords): string {
  if (puzzle.kind === 'win') return `Winning starts: ${listSolutions(puzzle, coords)}.`;
  return `${puzzle.solutions.length === 1 ? 'The only answer was' : 'The answers were'} ${listSolutions(puzzle, coords)}.`;
}

/** A wrong turn stands on the board with its refutation, and an answer that is shown is drawn as a line. */
export function pictureOf(attempt: Attempt): Picture {
  const { puzzle, game, outcome, line } = attempt;
  if (outcome?.kind === 'shown')
    return { game, line: legalStart(game, puzzle.kind === 'win' ? line : answerOf(attempt)) };
  if (outcome?.kind !== 'wrong') return { game };
  const { refutation, stones } = outcome.explanation;
  return { game: game.playAll(outcome.turn), line: refutation, marked: stones };
}
