/** The line of words beside the board. */

import { isOver } from '../../coach/attempt.js';
import { describeTask } from '../../coach/words.js';
import type { Coords } from '../../game/notation.js';
import { colourName } from '../../game/sides.js';
import { describeStatus } from '../../game/verdict.js';
import type { LiveGame } from '../../play/live-game.js';
import { describeOpening, does } from '../../play/words.js';
import { statusAt } from '../../record/result.js';
import type { App } from './app.js';

export function statusOf({ state, play, retry, mode }: App): string {
  const { live } = state;
  const attempt = retry.attempt.value;
  if (mode === retry && retry.isThinking.value)
    return attempt ? 'Tessera is thinking…' : 'Setting the puzzle…';
  if (mode === retry && attempt) return isOver(attempt) ? 'The puzzle is over' : describeTask(attempt);
  if (!live || state.tab.value !== 'play') return statusAt(mode.tree);
  if (live.isEnginesTurn) {
    if (state.thinker.failure.value || state.isElsewhere.value) return 'The game waits for Tessera';
    return play.isLoading ? 'Loading the engine…' : 'Tessera is thinking…';
  }
  const { forfeit, task } = live;
  if (forfeit?.by === 'time') return `${live.nameOf(forfeit.loser)} ran out of time`;
  if (forfeit) return does(live, forfeit.loser, 'resign');
  const prefix = task.kind !== 'over' && live.people.length > 1 ? `${live.nameOf(task.player)}: ` : '';
  return prefix + askedOf(live);
}

/** How the opening stands, after any colour that the other player took in their last turn. */
export function lastDeeds(live: LiveGame, coords: Coords): string[] {
  const { round } = live;
  if (live.toAct === null) return [];
  const turn = round.history.slice(1).reverse();
  const end = turn.findIndex(({ previous }) => previous?.toAct === round.toAct);
  const taken = turn.slice(0, end < 0 ? undefined : end).flatMap(({ previous, lastAction: side }) => {
    const player = previous?.toAct ?? null;
    if (player === null || (side !== 'first' && side !== 'second')) return [];
    return `${does(live, player, 'take')} ${colourName(round.game.rule, side)}`;
  });
  return [...taken, ...describeOpening(round, coords)];
}

function askedOf({ task, game }: LiveGame): string {
  switch (task.kind) {
    case 'place':
      return `Place a ${game.rule.colours[game.toMove]} stone (${task.stones} to place)`;
    case 'choose':
      return 'Choose a colour';
    case 'declare':
      return 'Declare the count of fifth stones';
    case 'offer':
      return `Offer fifth stones (${task.stones} to offer)`;
    case 'keep':
      return 'Keep one of the offers';
    default:
      return describeStatus(game);
  }
}
