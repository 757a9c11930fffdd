/** What `play` says. */

import { allowedMs, formatClock, gameLeftMs } from '../../game/clocks.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { type ByPlayer, byPlayer, type Player } from '../../game/players.js';
import type { Round, SwapChoice } from '../../game/round.js';
import { MATCH_POINTS, matchWinner } from '../../game/scoring.js';
import { colourName } from '../../game/sides.js';
import { describeBoard, describeStatus } from '../../game/verdict.js';
import { LEVELS } from '../../play/levels.js';
import {
  type Forfeit,
  people,
  pointsOfRound,
  roundWinner,
  type Sitting,
  standingAfter,
} from '../../play/sitting.js';
import { renderBoard } from '../common/board.js';
import { colours, counted, ruleLine } from '../common/output.js';

export const HELP = [
  'h8           play a point; several on a line in Connect6 or a swap opening; pass in Renju',
  'black, white take that colour in a swap opening; add, to place two more stones in Swap2',
  'hint         what the engine would do',
  'undo         take back your last stone or choice, and the reply',
  'board        show the board and the moves again',
  'save [FILE]  save the game to resume it; a name such as game.sgf saves the moves alone',
  'resign       give up the game',
  'new          start a new game',
  'quit         leave',
];

export function nameOf({ seats }: Sitting, player: Player): string {
  if (seats[0] !== seats[1]) return seats[player] === 'person' ? 'You' : 'Tessera';
  return `${seats[player] === 'person' ? 'Player' : 'Tessera'} ${player + 1}`;
}

/** `You win`, `Tessera wins`. */
function does(sitting: Sitting, player: Player, verb: string): string {
  const name = nameOf(sitting, player);
  return `${name} ${verb}${name === 'You' ? '' : 's'}`;
}

function both(sitting: Sitting, values: ByPlayer<number | string>): string {
  return byPlayer((player) => `${nameOf(sitting, player)} ${values[player]}`).join(', ');
}

export function welcome(sitting: Sitting, ruleAssumed?: boolean): string[] {
  const { round, seats, level } = sitting;
  return [
    ruleLine(round.game.rule, round.game.size, ruleAssumed),
    ...(seats.includes('engine') ? [`Level ${level} of ${LEVELS.length}: ${LEVELS[level - 1].name}`] : []),
    ...(people(sitting).length > 0 ? ['Type a point to play it, or help.'] : []),
  ];
}

export function roundHeading(sitting: Sitting, byLot?: boolean): string[] {
  const { round, standing } = sitting;
  const { rule, moveCount, setup } = round.game;
  const heading = `Round ${standing.roundsPlayed + 1} of a match to ${MATCH_POINTS}: ${both(sitting, standing.totals)}`;
  const opens = `${byLot ? 'Lots are drawn: ' : ''}${does(sitting, round.opener, 'open')}.`;
  return [
    ...(rule.points ? ['', colours.bold(heading)] : []),
    ...(moveCount === 0 && !setup ? [opens] : []),
    ...colourLine(sitting, round),
  ];
}

function colourLine(sitting: Sitting, round: Round): string[] {
  const sides = byPlayer((player) => round.sideOf(player));
  if (!sides[0] || !sides[1]) return [];
  return [
    `Colours: ${both(sitting, [colourName(round.game.rule, sides[0]), colourName(round.game.rule, sides[1])])}`,
  ];
}

/** The board, with captures, threats, bans and clocks under it. */
export function scene(sitting: Sitting, coords?: Coords): string[] {
  const { round, clocks } = sitting;
  const left = byPlayer((player) => formatClock(gameLeftMs(clocks, player)));
  return [
    '',
    renderBoard(round.game, { coords, threats: true }),
    ...describeBoard(round.game, coords),
    ...(clocks.control.gameMs ? [`Clocks: ${both(sitting, left)}`] : []),
  ];
}

export function prompt(sitting: Sitting, player: Player): string {
  const allowed = allowedMs(sitting.clocks, player);
  const clock = Number.isFinite(allowed) ? ` [${formatClock(allowed)}]` : '';
  return `${nameOf(sitting, player)}, ${request(sitting.round)}${clock}> `;
}

function request(round: Round): string {
  const { task, game } = round;
  const next = colourName(game.rule, game.toMove);
  if (task.kind === 'place') return `place ${counted(task.stones, 'opening stone')}, ${next} next`;
  if (task.kind !== 'choose') return describeStatus(game);
  return `choose ${task.choices.map((choice) => choiceWord(round, choice)).join(' or ')} (${next} moves next)`;
}

/** What a person types to make this choice. */
export function choiceWord({ game }: Round, choice: SwapChoice): string {
  return choice === 'add' || choice === 'offer' ? choice : game.rule.colours[choice];
}

/** What a player did to get from the sitting's round to a later one. */
export function account(sitting: Sitting, player: Player, after: Round, coords?: Coords): string[] {
  const { round: before } = sitting;
  const { rule, size, removed } = after.game;
  const choice = after.choices[before.choices.length];
  const moves = movesBetween(before, after, coords);
  const taken = removed.length > 0 ? `, which takes off ${formatMoves(removed, size, coords)}` : '';
  const lines: string[] = [];
  if (choice === 'add') lines.push(`${does(sitting, player, 'add')} two stones.`);
  else if (choice && choice !== 'offer')
    lines.push(
      `${does(sitting, player, 'take')} ${colourName(rule, choice)}.`,
      ...colourLine(sitting, after),
    );
  if (moves)
    lines.push(
      `${does(sitting, player, after.playerOf('first') === null ? 'place' : 'play')} ${moves}${taken}.`,
    );
  return lines;
}

function movesBetween(before: Round, { game }: Round, coords?: Coords): string {
  return formatMoves(game.moves.slice(before.game.moveCount), game.size, coords);
}

/** What to type to get from one round to a later one. */
export function advice(before: Round, after: Round, coords?: Coords): string {
  const choices = after.choices.slice(before.choices.length).map((choice) => choiceWord(before, choice));
  return `Hint: ${[...choices, movesBetween(before, after, coords)].join(' ').trim()}`;
}

export function ending(sitting: Sitting): string[] {
  const { round, forfeit } = sitting;
  const how = forfeit ? describeForfeit(sitting, forfeit) : describeStatus(round.game);
  const winner = roundWinner(sitting);
  const { points } = round.game.rule;
  const who = winner === null ? '' : ` ${does(sitting, winner, 'win')} the ${points ? 'round' : 'game'}.`;
  return [colours.bold(`${how}.${who}`), ...(points ? scoreLines(sitting) : [])];
}

function describeForfeit(sitting: Sitting, { loser, by }: Forfeit): string {
  return by === 'time' ? `${does(sitting, loser, 'run')} out of time` : does(sitting, loser, 'resign');
}

function scoreLines(sitting: Sitting): string[] {
  const { totals } = standingAfter(sitting);
  const winner = matchWinner(totals);
  return [
    `Points: ${both(sitting, pointsOfRound(sitting))}`,
    `Totals: ${both(sitting, totals)}`,
    ...(winner === null ? [] : [colours.bold(`${does(sitting, winner, 'win')} the match.`)]),
  ];
}

export function moveList({ round: { game } }: Sitting, coords?: Coords): string[] {
  return game.moveCount > 0 ? [`Moves: ${formatMoves(game.moves, game.size, coords)}`] : [];
}
