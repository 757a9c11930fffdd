/** What `play` prints. */

import { formatClock, gameLeftMs } from '../../game/clocks.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { byPlayer, type Player } from '../../game/players.js';
import { MATCH_POINTS } from '../../game/scoring.js';
import { colourName } from '../../game/sides.js';
import { describeBoard } from '../../game/verdict.js';
import { levelOf, MAX_LEVEL } from '../../play/levels.js';
import type { LiveGame } from '../../play/live-game.js';
import {
  describeActions,
  describeBoth,
  describeEnding,
  describeOpening,
  describeTask,
  does,
} from '../../play/words.js';
import { renderBoard } from '../common/board.js';
import { colours, ruleLine } from '../common/output.js';
import { arranged, type Screen } from './screen.js';

export const HELP = [
  'h8           play, offer or keep a point; a turn of several may go on one line; pass in Renju',
  'black, white take that colour at a swap, or say swap or stay',
  'add, offer   at a swap, place two more stones in Swap2, or offer fifth stones in Taraguchi',
  '3            declare that many fifth stones in Yamaguchi and Soosyrv',
  'hint         what the engine would do',
  'undo         take back your last stone or choice, and the reply',
  'board        show the board and the moves again',
  'save [FILE]  save the game to resume it; a name such as game.sgf saves it for other programs',
  'resign       give up the game',
  'new          start a new game',
  'quit         leave',
];

export function welcome({ game, seats, level, people }: LiveGame, ruleAssumed?: boolean): string[] {
  return [
    ruleLine(game.rule, game.size, ruleAssumed),
    ...(seats.includes('engine') ? [`Level ${level} of ${MAX_LEVEL}: ${levelOf(level).name}`] : []),
    ...(people.length > 0 ? ['Type a point to play it, or help.'] : []),
  ];
}

export function roundHeading(live: LiveGame, byLot?: boolean): string[] {
  const { round, standing } = live;
  const { rule, moveCount, setup } = live.game;
  const heading = `Round ${standing.roundsPlayed + 1} of a match to ${MATCH_POINTS}: ${describeBoth(live, standing.totals)}`;
  const opens = `${byLot ? 'Lots are drawn: ' : ''}${does(live, round.opener, 'open')}.`;
  return [
    ...(rule.points ? ['', colours.bold(heading)] : []),
    ...(moveCount === 0 && !setup ? [opens] : []),
    ...(round.isSettled ? [`Colours: ${coloursHeld(live)}`] : []),
  ];
}

function coloursHeld(live: LiveGame): string {
  return describeBoth(
    live,
    byPlayer((player) => colourName(live.game.rule, live.round.heldBy(player))),
  );
}

/** The board, with captures, threats, bans, the opening, the points and the clocks. */
export function scene(live: LiveGame, coords?: Coords, screen: Screen = process.stdout): string[] {
  const { game, round, clocks } = live;
  const left = byPlayer((player) => formatClock(gameLeftMs(clocks, player)));
  const offers = round.steps.length > 0 ? round.offers : [];
  const isHeld = !round.isSettled && game.rule.opening.squares;
  const labels = offers.map((point) => ({ point, text: '5' }));
  const notes = [
    ...describeBoard(game, coords, round.restrictions()),
    ...describeOpening(round, coords),
    ...(isHeld ? [`Colours for now: ${coloursHeld(live)}`] : []),
    ...(game.rule.points && live.toAct !== null ? pointsSoFar(live) : []),
    ...(clocks.control.gameMs ? [`Clocks: ${describeBoth(live, left)}`] : []),
  ];
  return arranged(renderBoard(game, { coords, threats: true, labels }).split('\n'), notes, screen);
}

function pointsSoFar(live: LiveGame): string[] {
  return [
    `Match to ${MATCH_POINTS}: ${describeBoth(live, live.standing.totals)}`,
    `This round so far: ${describeBoth(live, live.points)}`,
  ];
}

export function prompt(live: LiveGame, player: Player, coords?: Coords): string {
  const clock = live.isTimed ? ` [${formatClock(live.timeLeftMs(player))}]` : '';
  return `${live.nameOf(player)}, ${describeTask(live.round, coords)}${clock}> `;
}

/** What was done to get from one state of the game to a later one. */
export function account(before: LiveGame, after: LiveGame, coords?: Coords): string[] {
  const hasSettled = after.round.isSettled && !before.round.isSettled;
  return [
    ...describeActions(before, after, coords),
    ...(hasSettled ? [`Colours: ${coloursHeld(after)}`] : []),
  ];
}

export function ending(live: LiveGame): string[] {
  return [colours.bold(describeEnding(live)), ...(live.game.rule.points ? scoreLines(live) : [])];
}

function scoreLines(live: LiveGame): string[] {
  const { points, standingAfter, matchWinner } = live;
  return [
    `Points: ${describeBoth(live, points)}`,
    `Totals: ${describeBoth(live, standingAfter.totals)}`,
    ...(matchWinner === null ? [] : [colours.bold(`${does(live, matchWinner, 'win')} the match.`)]),
  ];
}

export function moveList({ game }: LiveGame, coords?: Coords): string[] {
  return game.moveCount > 0 ? [`Moves: ${formatMoves(game.moves, game.size, coords)}`] : [];
}
