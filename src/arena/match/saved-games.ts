import { writeSgf } from '../../formats/sgf/write.js';
import { parseMoves, splitMoves } from '../../game/notation.js';
import { otherPlayer } from '../../game/players.js';
import { type GameInfo, recordOf } from '../../record/record.js';
import type { MatchPlan, PlayedGame } from './plan.js';

/** An SGF collection, in the order of the schedule. */
export function gamesAsSgf(plan: MatchPlan, games: readonly PlayedGame[]): string {
  const { rule, size } = plan;
  return games
    .toSorted((one, other) => one.number - other.number)
    .map((game) => {
      const comments = splitMoves(game.opening).map(() => 'opening');
      for (const { move, score, timeMs } of game.turns ?? [])
        comments[move - 1] = `${score ? `score ${score}, ` : ''}${timeMs} ms`;
      return writeSgf(
        recordOf({ rule, size, moves: parseMoves(game.moves, size) }, infoOf(plan, game), comments),
      );
    })
    .join('');
}

function infoOf({ engines }: MatchPlan, game: PlayedGame): GameInfo {
  const { number, seats, firstSeat, winner, reason, fault } = game;
  const side = winner === firstSeat ? 'first' : 'second';
  return {
    ...game.dialogue,
    players: { first: engines[seats[firstSeat]].name, second: engines[seats[otherPlayer(firstSeat)]].name },
    result: { winner: winner === null ? null : side, by: fault && (fault.kind === 'time' ? 'T' : 'F') },
    tags: { RO: String(number), GC: fault ? `${fault.kind}: ${fault.detail}` : reason },
  };
}
