/** The games that a drill takes its puzzles from, and whose mistakes count in each. */

import { peopleIn } from '../../coach/setting.js';
import { folded } from '../../database/game-filter.js';
import { InputError, quoted } from '../../game/errors.js';
import { SIDES } from '../../game/sides.js';
import type { Side } from '../../game/types.js';
import { GameTree } from '../../record/tree.js';
import { note } from '../common/output.js';
import { locate, openSource, type Source, useGame } from '../common/position.js';
import { EXIT_BAD_INPUT } from '../common/program.js';
import { DEFAULT_GAMES, type DrillFlags } from './flags.js';

export interface DrilledGame {
  /** What messages call it. */
  readonly name: string;
  readonly tree: GameTree;
  readonly sides: readonly Side[];
}

/** Among several, a game that cannot be read costs a message, and the rest go on. */
export async function gamesToDrill(words: readonly string[], flags: DrillFlags): Promise<DrilledGame[]> {
  const source = flags.db === undefined ? await openSource(words, flags) : await latestGames(flags.db, flags);
  const numbers = flags.game === undefined ? source.games.map((_, index) => index + 1) : [flags.game];
  const games = numbers.flatMap((game): DrilledGame[] => {
    try {
      const tree = useGame(source, { ...flags, game }, ({ whole, route }) =>
        GameTree.open(whole, flags.coords).goTo(route),
      );
      return [{ name: nameOf(source, game), tree, sides: sidesIn(tree, flags) }];
    } catch (error) {
      if (!(error instanceof InputError) || numbers.length === 1) throw error;
      process.stderr.write(`error: ${error.message}\n`);
      process.exitCode = EXIT_BAD_INPUT;
      return [];
    }
  });
  const own = games.filter(({ sides }) => sides.length > 0);
  if (own.length === 0 && flags.player !== undefined)
    throw new InputError(
      `no game has a player named ${quoted(flags.player)}${flags.side ? ' on that side' : ''}`,
    );
  return own;
}

async function latestGames(path: string, { player, limit = DEFAULT_GAMES }: DrillFlags): Promise<Source> {
  const { findGames, gameRecord } = await import('../../database/games.js');
  const database = (await import('../db/open.js')).openToAsk(path);
  const { count, games } = findGames(database, { player, limit });
  if (count === 0 && player === undefined) throw new InputError(`${path} holds no games`);
  if (count > games.length)
    note(`these are the latest ${games.length} games of ${count}; --limit N takes more`);
  return {
    name: path,
    format: 'sgf',
    games: games.map(
      ({ id }) =>
        () =>
          gameRecord(database, id),
    ),
    warnings: [],
  };
}

function nameOf(source: Source, game: number): string {
  const { file, number } = locate(source, game);
  return [file.name ?? 'The game', file.games.length > 1 && `game ${number}`].filter(Boolean).join(', ');
}

function sidesIn({ record }: GameTree, { player, side }: DrillFlags): readonly Side[] {
  if (player === undefined && !side) return peopleIn(record);
  const { rule, info } = record;
  const nameOn = (each: Side): string => info.players?.[each] ?? '';

  const words = folded(player ?? '').split(/[\s,]+/);
  const fitting = SIDES.filter((each) => words.every((word) => folded(nameOn(each)).includes(word)));
  // A name that fits whole is not also the part of the opponent's that it may be.
  const exact = fitting.filter((each) => player !== undefined && folded(nameOn(each)) === folded(player));
  return (exact.length > 0 ? exact : fitting).filter(
    (each) => !side || side === each || side === rule.colours[each],
  );
}
