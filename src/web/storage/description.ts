/** A game in the words of the list of recent games. */

import { openingName } from '../../game/named-openings.js';
import { formatSize } from '../../game/notation.js';
import { byPlayer } from '../../game/players.js';
import { colourName, SIDES } from '../../game/sides.js';
import type { LiveGame } from '../../play/live-game.js';
import { does } from '../../play/words.js';
import { mainLine, mainMoves } from '../../record/record.js';
import { resultAt, statusAt } from '../../record/result.js';
import type { GameTree } from '../../record/tree.js';
import type { OpenGame } from '../state/open-game.js';

export function describeGame({ tree, live, name }: OpenGame): { title: string; details: string } {
  const { record } = tree;
  const { rule, size, info, setup } = record;
  const players = live
    ? byPlayer((player) => live.nameOf(player))
    : info.players && SIDES.map((side) => info.players?.[side] || colourName(rule, side));
  const moves = mainMoves(record).length;
  const details = [
    live ? outcomeOf(live) : recordedOutcome(tree),
    players && name,
    `${rule.name} ${formatSize(size)}`,
    openingName((tree.line.at(-1) ?? tree.here).game),
    `${moves} ${moves === 1 ? 'move' : 'moves'}`,
    live && rule.points && `round ${live.standing.roundsPlayed + 1}`,
  ];
  const title = players?.join(' – ') ?? name ?? (setup ? 'A position' : 'Analysis');
  return { title, details: details.filter(Boolean).join(' · ') };
}

function outcomeOf(live: LiveGame): string {
  const { game, toAct, winner, matchWinner, forfeit } = live;
  if (game.rule.points) {
    const totals = (toAct === null ? live.standingAfter : live.standing).totals.join('–');
    return matchWinner === null
      ? `Match unfinished, at ${totals}`
      : `${does(live, matchWinner, 'win')} the match, ${totals}`;
  }
  if (toAct !== null) return 'Unfinished';
  if (winner === null) return 'Draw';
  return (
    does(live, winner, 'win') +
    (forfeit ? { time: ' on time', resignation: ' by resignation' }[forfeit.by] : '')
  );
}

function recordedOutcome(tree: GameTree): string | undefined {
  const end = tree.goTo(mainLine(tree.record).map(() => 0));
  return end.here.game.result || resultAt(end) ? statusAt(end) : undefined;
}
