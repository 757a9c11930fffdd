/** A live game in words, the same in the terminal and on the page. */

import type { Game } from '../game/game.js';
import { openingOf } from '../game/named-openings.js';
import { type Coords, formatMove, formatMoves } from '../game/notation.js';
import { type ByPlayer, byPlayer, type Player } from '../game/players.js';
import { type Action, isChoice, type Round, type SwapChoice } from '../game/round.js';
import { colourName } from '../game/sides.js';
import type { Move } from '../game/types.js';
import { describeStatus } from '../game/verdict.js';
import { winRate } from '../search/score.js';
import type { Decision } from './decision.js';
import type { LiveGame } from './live-game.js';

/** `You win`, `Tessera wins`. */
export function does(live: LiveGame, player: Player, verb: string): string {
  const name = live.nameOf(player);
  return `${name} ${verb}${name === 'You' ? '' : 's'}`;
}

/** `You 12, Tessera 9`. */
export function describeBoth(live: LiveGame, values: ByPlayer<number | string>): string {
  return byPlayer((player) => `${live.nameOf(player)} ${values[player]}`).join(', ');
}

function stones(count: number, kind: string): string {
  return `${count} ${kind} stone${count === 1 ? '' : 's'}`;
}

/** What a person types to make this choice. */
export function choiceWord({ rule }: Game, choice: SwapChoice): string {
  return choice === 'add' || choice === 'offer' ? choice : rule.colours[choice];
}

/** For a button. */
export function choiceLabel(round: Round, choice: SwapChoice): string {
  if (choice === 'add') return 'Add two stones';
  if (choice !== 'offer') return `Take ${colourName(round.game.rule, choice)}`;
  const { task } = round.choose(choice);
  return `Offer ${stones('stones' in task ? task.stones : 0, 'fifth')}`;
}

/** What a person types to do this. */
export function actionWord(game: Game, action: Action, coords: Coords | undefined = game.coords): string {
  if (typeof action === 'number') return String(action);
  return isChoice(action) ? choiceWord(game, action) : formatMove(action, game.size, coords);
}

/** What the player to act is asked for, to follow their name. */
export function describeTask({ task, game }: Round, coords: Coords | undefined = game.coords): string {
  const next = colourName(game.rule, game.toMove);
  switch (task.kind) {
    case 'place':
      return `place ${stones(task.stones, 'opening')}, ${next} next`;
    case 'choose':
      return `choose ${task.choices.map((choice) => choiceWord(game, choice)).join(' or ')} (${next} moves next)`;
    case 'declare':
      return `declare how many fifth stones Black must offer, from 1 to ${task.most}`;
    case 'offer':
      return `offer ${stones(task.stones, 'fifth')}`;
    case 'keep':
      return `keep one of ${formatMoves(task.offers, game.size, coords)}`;
    default:
      return describeStatus(game);
  }
}

/** How the opening stands while its steps last: its name, the count, and the offers made. */
export function describeOpening(round: Round, coords: Coords | undefined = round.game.coords): string[] {
  const { game, steps, declared, offers } = round;
  if (steps.length === 0) return [];
  const opening = game.rule.opening.squares && openingOf(game);
  return [
    ...(opening ? [`Opening: ${opening.name} (${opening.code})`] : []),
    ...(declared ? [`Declared: ${stones(declared, 'fifth')}`] : []),
    ...(offers.length > 0 ? [`Offered: ${formatMoves(offers, game.size, coords)}`] : []),
  ];
}

/** A sentence for each thing that was done between two states of a game, with a run of stones as one. */
export function describeActions(before: LiveGame, after: LiveGame, coords?: Coords): string[] {
  const rounds = after.round.history.slice(before.round.history.length - 1);
  const sentences: string[] = [];
  let run: Action[] = [];
  for (const [index, { task }] of rounds.slice(0, -1).entries()) {
    const done = rounds[index + 1];
    run.push(done.lastAction as Action);
    const goesOn = done !== after.round && done.task.kind === task.kind && done.toAct === rounds[index].toAct;
    if (goesOn || task.kind === 'over') continue;
    const [verb, object] = deed(task.kind, run, done, coords);
    sentences.push(`${does(after, task.player, verb)} ${object}.`);
    run = [];
  }
  return sentences;
}

function deed(kind: string, run: readonly Action[], { game }: Round, coords?: Coords): [string, string] {
  const [action] = run;
  if (typeof action === 'number') return ['declare', stones(action, 'fifth')];
  if (action === 'add') return ['add', 'two stones'];
  if (action === 'offer') return ['choose', 'to make offers'];
  if (isChoice(action)) return ['take', colourName(game.rule, action)];
  const names = (moves: readonly Move[]): string => formatMoves(moves, game.size, coords);
  const taken = game.removed.length > 0 ? `, which takes off ${names(game.removed)}` : '';
  return [kind === 'move' ? 'play' : kind, names(run as Move[]) + taken];
}

/** What to type, and for fifth stones what each is worth. */
export function describeHint(
  { game, task }: LiveGame,
  { actions, rated }: Decision,
  coords?: Coords,
): string[] {
  const rates = rated.map(
    ({ moves, score }) => `${formatMove(moves[0], game.size, coords)} ${Math.round(100 * winRate(score))}%`,
  );
  const isOfOffers = (task.kind === 'offer' || task.kind === 'keep') && rates.length > 0;
  return [
    `Hint: ${actions.map((action) => actionWord(game, action, coords)).join(' ')}`,
    ...(isOfOffers ? [`Black's win rate: ${rates.join(', ')}`] : []),
  ];
}

/** How a round that has ended did so, and who won it. */
export function describeEnding(live: LiveGame): string {
  const { game, forfeit, winner } = live;
  const who =
    winner === null ? '' : ` ${does(live, winner, 'win')} the ${game.rule.points ? 'round' : 'game'}.`;
  if (!forfeit) return `${describeStatus(game)}.${who}`;
  const { loser, by } = forfeit;
  return `${by === 'time' ? `${does(live, loser, 'run')} out of time` : does(live, loser, 'resign')}.${who}`;
}
