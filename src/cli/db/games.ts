import { findGames, type ListedGame } from '../../database/games.js';
import { formatMove, formatMoves, formatSize } from '../../game/notation.js';
import { counted, print, printJson } from '../common/output.js';
import { table } from '../common/table.js';
import { readFilter } from './filter.js';
import type { FilterFlags } from './flags.js';
import { openToAsk } from './open.js';

const SCORES = { first: '1-0', second: '0-1', draw: '1/2' };
const MOVES_SHOWN = 6;

export async function runGames(words: readonly string[], flags: FilterFlags): Promise<void> {
  const { coords } = flags;
  const filter = await readFilter(words, flags);
  const database = openToAsk(flags.db);
  const { count, games } = findGames(database, filter);
  if (flags.json) {
    const named = games.map(({ size, moves, ...game }) => ({
      ...game,
      size: formatSize(size),
      moves: moves.map((move) => formatMove(move, size, coords)),
    }));
    return printJson({ count, games: named });
  }
  const rowOf = ({
    id,
    first,
    second,
    result,
    event,
    date,
    rule,
    opening,
    size,
    moves,
  }: ListedGame): string[] => [
    `${id}`,
    ...[first, second, result ? SCORES[result] : '', event, date, rule, opening ?? ''],
    `${moves.length}`,
    formatMoves(moves.slice(0, MOVES_SHOWN), size, coords),
  ];
  const head = ['Game', 'First', 'Second', 'Result', 'Event', 'Date', 'Rule', 'Opening', 'Moves', 'Start'];
  const more = count > games.length ? `, of which ${games.length} are listed; --limit N lists more` : '';
  print(
    ...(games.length > 0 ? table('rlllllllrl', [head, ...games.map(rowOf)]) : []),
    counted(count, 'game') + (filter.position ? ` of ${filter.position.rule.name}` : '') + more,
  );
}
