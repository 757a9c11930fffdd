import { readCollection } from '../../formats/read.js';
import { FORMATS, formatOfFileName, type WritableFormat } from '../../formats/table.js';
import { writeCollection } from '../../formats/write.js';
import { atPlace, InputError } from '../../game/errors.js';
import { parseMoves, splitMoves } from '../../game/notation.js';
import { otherPlayer } from '../../game/players.js';
import { readBytes } from '../../hosts/files.js';
import { type GameInfo, type GameRecord, recordOf } from '../../record/record.js';
import type { MatchPlan, PlayedGame } from './plan.js';
import { readMatch } from './state.js';

/** The format that the name says, else SGF. One that cannot hold this match's games is refused. */
export function formatForGames(path: string, { rule, size }: MatchPlan): WritableFormat {
  // `.txt` says no format, and would lose the results.
  const format = (/\.txt$/i.test(path) ? undefined : formatOfFileName(path)) ?? 'sgf';
  if (!FORMATS[format].holdsMany) throw new InputError(`${path}: ${format} holds one game: use .sgf`);
  atPlace(path, () => writeCollection([recordOf({ rule, size, moves: [] })], format));
  return format;
}

/** In the order of the schedule. */
export function recordsOfGames(plan: MatchPlan, games: readonly PlayedGame[]): GameRecord[] {
  const { rule, size } = plan;
  return games
    .toSorted((one, other) => one.number - other.number)
    .map((game) => {
      const comments = splitMoves(game.opening).map(() => 'opening');
      for (const { move, score, timeMs } of game.turns ?? [])
        comments[move - 1] = `${score ? `score ${score}, ` : ''}${timeMs} ms`;
      return recordOf({ rule, size, moves: parseMoves(game.moves, size) }, infoOf(plan, game), comments);
    });
}

/** Whether the file is just what an earlier run of the match saved, so that to replace it loses nothing. */
export async function holdsGamesOf(statePath: string, path: string): Promise<boolean> {
  const [{ plan, played }, saved] = [await readMatch(statePath), await readBytes(path)];
  const earlier = played.slice(0, readCollection(saved, { rule: plan.rule, size: plan.size }).games.length);
  const content = writeCollection(recordsOfGames(plan, earlier), formatForGames(path, plan));
  return Buffer.from(content).equals(saved);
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
